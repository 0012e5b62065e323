//! Runs revm's own precompiles with our provider and without, on good input and on bad.

use std::cell::Cell;

use pairlane::revm::Provider;
use revm_precompile::bls12_381::{g1_msm, g2_msm, pairing, G1Point, G1PointScalar, G2Point, G2PointScalar};
use revm_precompile::{
    bn254, kzg_point_evaluation, Crypto, DefaultCrypto, EthPrecompileResult, PrecompileHalt,
};

use crate::vectors::rows;

type Halting<T> = Result<T, PrecompileHalt>;

thread_local! {
    static USES_OURS: Cell<bool> = const { Cell::new(false) };
}

/// A process installs one provider, so this one stands for both.
#[derive(Debug)]
struct Either(Provider);

macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        fn $name(&self, $($argument: $type),*) -> Halting<$output> {
            if USES_OURS.get() { self.0.$name($($argument),*) } else { DefaultCrypto.$name($($argument),*) }
        }
    )*};
}

impl Crypto for Either {
    forward! {
        bn254_g1_mul(point: &[u8], scalar: &[u8]) -> [u8; 64];
        bn254_pairing_check(pairs: &[(&[u8], &[u8])]) -> bool;
        verify_kzg_proof(z: &[u8; 32], y: &[u8; 32], commitment: &[u8; 48], proof: &[u8; 48]) -> ();
        bls12_381_g1_msm(terms: &mut dyn Iterator<Item = Halting<G1PointScalar>>) -> [u8; 96];
        bls12_381_g2_msm(terms: &mut dyn Iterator<Item = Halting<G2PointScalar>>) -> [u8; 192];
        bls12_381_pairing_check(pairs: &[(G1Point, G2Point)]) -> bool;
    }
}

/// Each input is tried as it is, and with a bit changed at each of a few places.
fn compare(run: fn(&[u8]) -> EthPrecompileResult, inputs: impl Iterator<Item = Vec<u8>>) {
    revm_precompile::install_crypto(Either(Provider::default()));
    let (mut answered, mut halted) = (0, 0);
    for (k, input) in inputs.enumerate() {
        let changed =
            |at: usize| input.iter().enumerate().map(|(i, byte)| byte ^ u8::from(i == at) << 7).collect();
        for input in
            [input.clone(), changed(k * 37 % input.len().max(1)), changed(k * 64 % input.len().max(1))]
        {
            let [theirs, ours] = [false, true].map(|uses_ours| {
                USES_OURS.set(uses_ours);
                run(&input)
            });
            assert_eq!(ours, theirs, "{}", hex::encode(&input));
            *if ours.is_ok() { &mut answered } else { &mut halted } += 1;
        }
    }
    assert!(answered > 3 && halted > 3);
}

/// From ZCash's form to EIP-2537's, whether the point is valid or not.
fn padded(field: &[u8]) -> Vec<u8> {
    let mut field = field.to_vec();
    if field.len() == 32 {
        return field;
    }
    if field[0] == 0x40 {
        field[0] = 0;
    }
    let mut elements: Vec<_> = field.chunks(48).collect();
    if elements.len() == 4 {
        elements = vec![elements[1], elements[0], elements[3], elements[2]];
    }
    elements.iter().flat_map(|element| [&[0; 16], *element].concat()).collect()
}

fn calldata(fields: &[Vec<u8>]) -> Vec<u8> {
    fields.iter().flat_map(|field| padded(field)).collect()
}

/// Those of a group's multiplications, and each bad point of the checks with a scalar of 0 and then of 1.
fn terms(curve: &str, group: usize) -> impl Iterator<Item = Vec<Vec<u8>>> {
    let good = rows(&format!("{curve}.msm.txt"))
        .into_iter()
        .filter(move |row| row.label.starts_with(&format!("g{group}")));
    let bad = rows(&format!("{curve}.check.txt"))
        .into_iter()
        .filter(move |row| row.label.starts_with(&format!("G{group}")));
    let twice = move |point: Vec<u8>| vec![point.clone(), vec![0; 32], point, vec![1; 32]];
    good.map(|row| row.fields).chain(bad.map(move |row| twice(row.fields[group - 1].clone())))
}

#[test]
fn bn254_is_the_same() {
    let checks = rows("bn254.check.txt").into_iter().map(|row| row.fields.concat());
    compare(|input| bn254::run_pair(input, 0, 0, 0), checks.chain([vec![]]));
    compare(|input| bn254::run_mul(input, 0, 0), terms("bn254", 1).map(|fields| fields.concat()));
}

#[test]
fn bls12_381_is_the_same() {
    let checks = rows("bls12-381.check.txt").into_iter().map(|row| calldata(&row.fields));
    compare(|input| pairing::pairing(input, u64::MAX), checks);
    compare(|input| g1_msm::g1_msm(input, u64::MAX), terms("bls12-381", 1).map(|fields| calldata(&fields)));
    compare(|input| g2_msm::g2_msm(input, u64::MAX), terms("bls12-381", 2).map(|fields| calldata(&fields)));
}

#[test]
fn point_evaluation_is_the_same() {
    let inputs = rows("kzg/openings.txt").into_iter().map(|row| {
        let [commitment, z, y, proof] = &row.fields[..] else { panic!() };
        [&kzg_point_evaluation::kzg_to_versioned_hash(commitment)[..], z, y, commitment, proof].concat()
    });
    compare(|input| kzg_point_evaluation::run(input, u64::MAX), inputs);
}
