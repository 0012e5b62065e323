use crate::{encode, Result, FORMS};
use ark_ec::{pairing::Pairing, AffineRepr};
use ark_ff::{BigInteger, Field, PrimeField, UniformRand};
use rand_chacha::{rand_core::SeedableRng, ChaCha20Rng};
use std::fs;

/// `infinity` is the first byte of the point at infinity in the curve's standard form.
pub fn write<E: Pairing>(curve: &str, infinity: u8) -> Result<()> {
    let rng = &mut ChaCha20Rng::seed_from_u64(2);
    let g1 = lines::<E::G1Affine>("g1", infinity, rng)?;
    let g2 = lines::<E::G2Affine>("g2", infinity, rng)?;
    Ok(fs::write(format!("{curve}.arkworks.txt"), g1 + &g2)?)
}

fn lines<G: AffineRepr>(group: &str, infinity: u8, rng: &mut ChaCha20Rng) -> Result<String> {
    let generator = G::generator();
    let mut random = || (generator * G::ScalarField::rand(rng)).into();
    let mut text = String::new();
    for (label, point) in [
        ("infinity", G::zero()),
        ("generator", generator),
        ("negated generator", (-generator.into_group()).into()),
        ("random 1", random()),
        ("random 2", random()),
    ] {
        let standard = hex(&standard(point, infinity));
        for (form, compress) in FORMS {
            let encoded = hex(&encode(&point, compress)?);
            text += &format!("{encoded} = {standard}  # {group} {form} {label}\n");
        }
    }
    Ok(text)
}

/// x then y, big-endian and imaginary part first, put together without arkworks' serialiser.
fn standard<G: AffineRepr>(point: G, infinity: u8) -> Vec<u8> {
    let (x, y) = point.xy().unwrap_or_default();
    let mut bytes = Vec::new();
    for coordinate in [x, y] {
        let parts: Vec<_> = coordinate.to_base_prime_field_elements().collect();
        for part in parts.iter().rev() {
            bytes.extend(part.into_bigint().to_bytes_be());
        }
    }
    if point.is_zero() {
        bytes[0] = infinity;
    }
    bytes
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
