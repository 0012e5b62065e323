//! Groth16 proofs on bn254 and bls12-381, as their tools write them.

use std::ffi::c_uint;
use std::slice;

use crate::request::{Jobs, Request};
use crate::{ffi, json, Batcher, Curve, Engine, Pending, Result, Verdict};

/// Whose files a key and its proofs are.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Format {
    /// The JSON of snarkjs, ZoKrates or gnark, or Solidity calldata, in UTF-8.
    Snarkjs,
    /// What `WriteTo` or `WriteRawTo` writes, and the public witness's `MarshalBinary`. Or their hex, or
    /// gnark's JSON.
    Gnark,
    /// What `serialize_compressed` or `serialize_uncompressed` writes, with the inputs as a `Vec`. Or their
    /// hex.
    Arkworks,
}

/// How gnark's prover hashed a commitment to a scalar. No file says which.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Hash {
    /// gnark's default.
    #[default]
    Rfc9380,
    /// The digest, modulo r.
    Sha256,
    /// The same, which gnark uses for Solidity.
    Keccak256,
}

/// What a key's file does not say.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct KeyOptions {
    /// For a key with commitments.
    pub hash: Hash,
    /// For trials: takes a key that anyone can forge proofs for.
    pub allow_forgeable: bool,
}

/// A verification key that is validated and prepared. Any number of threads may use it.
#[derive(Debug)]
pub struct Key(ffi::Handle);

impl Key {
    /// From the content of its file. It is refused if two of beta, gamma and delta are equal or opposite, as
    /// in a snarkjs key with no contribution to phase 2, since anyone can then forge proofs.
    pub fn read<C: Curve>(engine: &Engine, format: Format, content: &[u8]) -> Result<Self> {
        Self::read_with::<C>(engine, format, content, &KeyOptions::default())
    }

    /// The same, with options.
    pub fn read_with<C: Curve>(
        engine: &Engine,
        format: Format,
        content: &[u8],
        options: &KeyOptions,
    ) -> Result<Self> {
        json::install();
        let format = match format {
            Format::Snarkjs => c"snarkjs",
            Format::Gnark => c"gnark",
            Format::Arkworks => c"arkworks",
        };
        let hash = match options.hash {
            Hash::Rfc9380 => c"rfc9380",
            Hash::Sha256 => c"sha256",
            Hash::Keccak256 => c"keccak256",
        };
        // SAFETY: it makes a key, and the names are literals.
        unsafe {
            ffi::Handle::new(ffi::pairlane_groth16_key_free, |out| {
                ffi::pairlane_groth16_key_new_with(
                    engine.handle(),
                    format.as_ptr(),
                    C::NAME.as_ptr(),
                    hash.as_ptr(),
                    options.allow_forgeable.into(),
                    content.into(),
                    out,
                )
            })
        }
        .map(Self)
    }
}

/// The contents of two files, in the key's format.
#[derive(Clone, Copy, Debug)]
pub struct Proof<'a> {
    /// The points A, B and C, and any commitments.
    pub proof: &'a [u8],
    /// The public inputs, or `None` for those that the proof's file holds, which its sender chose.
    pub inputs: Option<&'a [u8]>,
}

fn request<'a>(proofs: &[Proof<'a>], key: &'a Key, weight_bits: c_uint) -> Request<'a> {
    let jobs = Jobs::of(proofs, |jobs, proof| {
        _ = jobs.bytes(proof.proof).list(proof.inputs, |jobs, inputs| _ = jobs.bytes(inputs))
    });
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
