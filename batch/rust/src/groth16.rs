//! Groth16 proofs on bn254 and bls12-381, as snarkjs, gnark and arkworks write them.

use std::ffi::c_uint;
use std::slice;

use crate::request::{Jobs, Request};
use crate::{ffi, json, Batcher, Curve, Engine, Pending, Result, Verdict};

/// Whose files a key and its proofs are.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Format {
    /// JSON, in UTF-8.
    Snarkjs,
    /// What `WriteTo` or `WriteRawTo` writes, and the public witness's `MarshalBinary`.
    Gnark,
    /// What `serialize_compressed` or `serialize_uncompressed` writes, with the inputs as a `Vec`.
    Arkworks,
}

/// A verification key that is validated and prepared. Any number of threads may use it.
#[derive(Debug)]
pub struct Key(ffi::Handle);

type Reader =
    unsafe extern "C" fn(ffi::Pointer, ffi::Name, ffi::Name, ffi::Bytes, *mut ffi::Pointer) -> ffi::Status;

impl Key {
    /// From the content of its file. It is refused if two of beta, gamma and delta are equal or opposite, as
    /// in a snarkjs key with no contribution to phase 2, since anyone can then forge proofs.
    pub fn read<C: Curve>(engine: &Engine, format: Format, content: &[u8]) -> Result<Self> {
        Self::read_with::<C>(ffi::pairlane_groth16_key_new, engine, format, content)
    }

    /// The same, but it takes such a key too.
    pub fn read_forgeable<C: Curve>(engine: &Engine, format: Format, content: &[u8]) -> Result<Self> {
        Self::read_with::<C>(ffi::pairlane_groth16_key_new_allow_forgeable, engine, format, content)
    }

    fn read_with<C: Curve>(read: Reader, engine: &Engine, format: Format, content: &[u8]) -> Result<Self> {
        json::install();
        let format = match format {
            Format::Snarkjs => c"snarkjs",
            Format::Gnark => c"gnark",
            Format::Arkworks => c"arkworks",
        };
        // SAFETY: both readers make a key, and the names are literals.
        unsafe {
            ffi::Handle::new(ffi::pairlane_groth16_key_free, |out| {
                read(engine.handle(), format.as_ptr(), C::NAME.as_ptr(), content.into(), out)
            })
        }
        .map(Self)
    }
}

/// The contents of two files, in the key's format.
#[derive(Clone, Copy, Debug)]
pub struct Proof<'a> {
    /// The points A, B and C.
    pub proof: &'a [u8],
    /// The public inputs.
    pub inputs: &'a [u8],
}

fn request<'a>(proofs: &[Proof<'a>], key: &'a Key, weight_bits: c_uint) -> Request<'a> {
    let jobs = Jobs::of(proofs, |jobs, proof| _ = jobs.bytes(proof.proof).bytes(proof.inputs));
    // SAFETY: the handle is a key's.
    Request::new(jobs, move |call| unsafe {
        ffi::pairlane_flat_verify_groth16(call, key.0.get(), weight_bits)
    })
}

impl Engine {
    /// One verdict for each proof.
    #[must_use = "the verdicts are in it"]
    pub fn verify_groth16(&self, proofs: &[Proof<'_>], key: &Key) -> Vec<Verdict> {
        request(proofs, key, self.weight_bits()).verdicts(self)
    }
}

impl Batcher {
    /// As [`Engine::verify_groth16`].
    pub fn verify_groth16(&self, proof: &Proof<'_>, key: &Key) -> Pending {
        self.submit(&request(slice::from_ref(proof), key, self.weight_bits()))
    }
}
