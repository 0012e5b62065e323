//! Writes known answers made by arkworks into the folder named by its argument.

mod groth16;
mod points;

use ark_bls12_381::Bls12_381;
use ark_bn254::Bn254;
use ark_serialize::{CanonicalSerialize, Compress};
use std::{env, error::Error, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FORMS: [(&str, Compress); 2] = [
    ("compressed", Compress::Yes),
    ("uncompressed", Compress::No),
];

fn encode(value: &impl CanonicalSerialize, compress: Compress) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match compress {
        Compress::Yes => value.serialize_compressed(&mut bytes)?,
        Compress::No => value.serialize_uncompressed(&mut bytes)?,
    }
    Ok(bytes)
}

fn main() -> Result<()> {
    env::set_current_dir(env::args().nth(1).ok_or("usage: cargo run FOLDER")?)?;
    fs::create_dir_all("groth16")?;
    groth16::write::<Bn254>("bn254")?;
    groth16::write::<Bls12_381>("bls12-381")?;
    points::write::<Bn254>("bn254", 0)?;
    points::write::<Bls12_381>("bls12-381", 0x40)
}
