//! revm's `Crypto`, for the precompiles that pair, multiply or open a commitment.
//!
//! ```
//! assert!(revm_precompile::install_crypto(pairlane::revm::Provider::default()));
//! ```

use revm_precompile::bls12_381::{G1Point, G1PointScalar, G2Point, G2PointScalar};
use revm_precompile::{Crypto, DefaultCrypto, PrecompileHalt};

use crate::kzg::{Opening, Setup};
use crate::request::only;
use crate::{bls12_381, bn254, Encoding, Engine, Error, ErrorKind, Msm, Point, Verdict};

type Halting<T> = Result<T, PrecompileHalt>;
type Terms<'a, T> = &'a mut dyn Iterator<Item = Halting<T>>;

/// Gives the outputs and the halts of revm's `DefaultCrypto`. Every check is exact.
///
/// Additions and maps to the curve stay with revm, since EIP-2537 has them take points outside the subgroup.
#[derive(Clone, Copy, Debug)]
pub struct Provider(pub &'static Engine);

impl Default for Provider {
    fn default() -> Self {
        Self(Engine::shared())
    }
}

// These give no halt for a fault that is not the input's, such as a lack of memory. To halt then would split
// this node from the others, so revm's own code answers instead.

fn bn254_halt(error: &Error) -> Option<PrecompileHalt> {
    match error.kind() {
        ErrorKind::BadEncoding => Some(PrecompileHalt::Bn254FieldPointNotAMember),
        ErrorKind::NotOnCurve | ErrorKind::NotInSubgroup => Some(PrecompileHalt::Bn254AffineGFailedToCreate),
        _ => None,
    }
}

fn bls12_381_halt(error: &Error) -> Option<PrecompileHalt> {
    match (error.kind(), error.group()?) {
        (ErrorKind::BadEncoding, _) => Some(PrecompileHalt::NonCanonicalFp),
        (ErrorKind::NotOnCurve, 1) => Some(PrecompileHalt::Bls12381G1NotOnCurve),
        (ErrorKind::NotOnCurve, _) => Some(PrecompileHalt::Bls12381G2NotOnCurve),
        (ErrorKind::NotInSubgroup, 1) => Some(PrecompileHalt::Bls12381G1NotInSubgroup),
        (ErrorKind::NotInSubgroup, _) => Some(PrecompileHalt::Bls12381G2NotInSubgroup),
        _ => None,
    }
}

fn outcome<T>(result: crate::Result<T>, halt: fn(&Error) -> Option<PrecompileHalt>) -> Option<Halting<T>> {
    result.map_or_else(|error| halt(&error).map(Err), |value| Some(Ok(value)))
}

fn truth(verdict: Verdict) -> crate::Result<bool> {
    verdict
        .map(|()| true)
        .or_else(|error| if error.kind() == ErrorKind::False { Ok(false) } else { Err(error) })
}

// revm has taken EIP-2537's padding off each coordinate, and wants none on the sum.
const PADDING: [u8; 16] = [0; 16];

fn pad<const N: usize>(calldata: &mut Vec<u8>, coordinates: [&[u8; 48]; N]) {
    for coordinate in coordinates {
        calldata.extend(PADDING);
        calldata.extend(coordinate);
    }
}

fn pad_g1(calldata: &mut Vec<u8>, (x, y): &G1Point) {
    pad(calldata, [x, y]);
}

fn pad_g2(calldata: &mut Vec<u8>, (x0, x1, y0, y1): &G2Point) {
    pad(calldata, [x0, x1, y0, y1]);
}

impl Provider {
    // The terms end at the first that revm could not read. A bad point before that one halts first.
    fn msm<P: Point, Theirs, const N: usize>(
        &self,
        terms: Terms<'_, (Theirs, [u8; 32])>,
        pad: fn(&mut Vec<u8>, &Theirs),
        default: impl FnOnce(Terms<'_, (Theirs, [u8; 32])>) -> Halting<[u8; N]>,
    ) -> Halting<[u8; N]> {
        let terms: Vec<_> = terms.collect();
        let mut calldata = Vec::new();
        for (point, scalar) in terms.iter().map_while(|term| term.as_ref().ok()) {
            pad(&mut calldata, point);
            calldata.extend(scalar);
        }
        let sum = only(self.0.msm_encoded(&[Msm::<P>::packed(&calldata)], Encoding::Eip2537));
        let Some(sum) = outcome(sum, bls12_381_halt) else { return default(&mut terms.into_iter()) };
        let sum = sum?;
        terms.into_iter().try_for_each(|term| term.map(drop))?;
        Ok(std::array::from_fn(|at| sum[at / 48 * 64 + PADDING.len() + at % 48]))
    }
}

impl Crypto for Provider {
    fn bn254_g1_mul(&self, point: &[u8], scalar: &[u8]) -> Halting<[u8; 64]> {
        let product = only(self.0.msm(&[Msm::<bn254::G1>::packed(&[point, scalar].concat())]));
        outcome(product.map(|product| std::array::from_fn(|at| product.as_bytes()[at])), bn254_halt)
            .unwrap_or_else(|| DefaultCrypto.bn254_g1_mul(point, scalar))
    }

    fn bn254_pairing_check(&self, pairs: &[(&[u8], &[u8])]) -> Halting<bool> {
        let verdict = only(self.0.check(&[bn254::Job::pairs(pairs.iter().copied())], Encoding::Standard));
        outcome(truth(verdict), bn254_halt).unwrap_or_else(|| DefaultCrypto.bn254_pairing_check(pairs))
    }

    fn verify_kzg_proof(
        &self,
        z: &[u8; 32],
        y: &[u8; 32],
        commitment: &[u8; 48],
        proof: &[u8; 48],
    ) -> Halting<()> {
        let halt = |error: &Error| match error.kind() {
            ErrorKind::InvalidArgument | ErrorKind::OutOfMemory | ErrorKind::Failed => None,
            _ => Some(PrecompileHalt::BlobVerifyKzgProofFailed),
        };
        let verdict =
            only(self.0.verify_kzg_proof_batch(&[Opening { commitment, z, y, proof }], &Setup::ethereum()));
        outcome(verdict, halt).unwrap_or_else(|| DefaultCrypto.verify_kzg_proof(z, y, commitment, proof))
    }

    fn bls12_381_g1_msm(&self, terms: Terms<'_, G1PointScalar>) -> Halting<[u8; 96]> {
        self.msm::<bls12_381::G1, _, 96>(terms, pad_g1, |terms| DefaultCrypto.bls12_381_g1_msm(terms))
    }

    fn bls12_381_g2_msm(&self, terms: Terms<'_, G2PointScalar>) -> Halting<[u8; 192]> {
        self.msm::<bls12_381::G2, _, 192>(terms, pad_g2, |terms| DefaultCrypto.bls12_381_g2_msm(terms))
    }

    fn bls12_381_pairing_check(&self, pairs: &[(G1Point, G2Point)]) -> Halting<bool> {
        let mut calldata = Vec::new();
        for (p, q) in pairs {
            pad_g1(&mut calldata, p);
            pad_g2(&mut calldata, q);
        }
        let verdict = only(self.0.check(&[bls12_381::Job::packed(&calldata)], Encoding::Eip2537));
        outcome(truth(verdict), bls12_381_halt)
            .unwrap_or_else(|| DefaultCrypto.bls12_381_pairing_check(pairs))
    }
}
