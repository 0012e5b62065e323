//! BLS signatures on bls12-381 and bn254, by draft-irtf-cfrg-bls-signature-07.
//!
//! [`min_pk`] has the keys in G1, as Ethereum does, and [`min_sig`] has them in G2. So has [`bn254`],
//! which only verifies. Their types do not mix:
//!
//! ```compile_fail
//! use pairlane::bls::{min_pk, min_sig, Item};
//!
//! fn mix(key: &min_pk::PublicKey, signature: &min_sig::Signature) {
//!     Item::new(key, b"", signature);
//! }
//! ```

use std::ffi::{c_int, c_uint};
use std::fmt::Debug;
use std::hash::Hash as StdHash;
use std::{ptr, slice};

use crate::bls12_381::Bls12381;
use crate::bn254::Bn254;
use crate::curve::{Array, Sizes};
use crate::point::{self, infallible, Seal, Valid};
use crate::request::{only, Jobs, Request};
pub use crate::signing::SecretKey;
use crate::{
    ffi, Batcher, Curve, Encoding, Engine, Error, ErrorKind, Pending, Point, PointRef, Result, Verdict,
};

/// The curve, and which group holds the keys: [`min_pk::MinPk`], [`min_sig::MinSig`] or [`bn254::OnBn254`].
pub trait Variant: sealed::Sealed + Copy + Debug + Eq + StdHash + Send + Sync + 'static {
    /// The curve.
    type Curve: Curve;
    /// The group of the keys.
    type Key: Point<Curve = Self::Curve> + Debug + StdHash;
    /// That of the signatures.
    type Signature: Point<Curve = Self::Curve> + Debug + StdHash;
    /// A key in the shortest form that the standard encoding has.
    type KeyBytes: Array;
    /// A signature in that form.
    type SignatureBytes: Array;
}

/// A variant that has secret keys, and proofs of possession.
pub trait Signing: Variant<Curve = Bls12381> {}
impl<V: Variant<Curve = Bls12381>> Signing for V {}

mod sealed {
    pub trait Sealed {}
}

macro_rules! variant {
    ($(#[$doc:meta])* $module:ident, $variant:ident, $curve:ident, $key:ident: $key_bytes:literal, $signature:ident: $signature_bytes:literal $(, $secret:ident)?) => {
        $(#[$doc])*
        pub mod $module {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
            pub enum $variant {}

            impl super::sealed::Sealed for $variant {}
            impl super::Variant for $variant {
                type Curve = super::$curve;
                type Key = crate::$key<super::$curve>;
                type Signature = crate::$signature<super::$curve>;
                type KeyBytes = [u8; $key_bytes];
                type SignatureBytes = [u8; $signature_bytes];
            }

            $(
                /// A secret key of this variant.
                pub type $secret = super::SecretKey<$variant>;
            )?
            /// A public key of this variant.
            pub type PublicKey = super::PublicKey<$variant>;
            /// A signature of this variant.
            pub type Signature = super::Signature<$variant>;
            /// A signature of this variant, with what it covers.
            pub type Item<'a> = super::Item<'a, $variant>;
        }
    };
}

variant!(
    /// Keys of 48 bytes in G1, and signatures of 96 in G2.
    min_pk, MinPk, Bls12381, G1: 48, G2: 96, SecretKey
);
variant!(
    /// Keys of 96 bytes in G2, and signatures of 48 in G1.
    min_sig, MinSig, Bls12381, G2: 96, G1: 48, SecretKey
);
variant!(
    /// On bn254: keys of 128 bytes in G2, and signatures of 64 in G1, as drand's evmnet and EVM contracts have.
    bn254, OnBn254, Bn254, G2: 128, G1: 64
);

/// The draft's defences against a rogue key, which is one chosen to cancel the keys of others.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Scheme {
    /// The messages of an item must differ.
    Basic,
    /// Each message is hashed with its key before it.
    Aug,
    /// The caller has verified a proof of possession for each key. Only this scheme sums keys.
    Pop,
}

/// How a message becomes a point. bls12-381 has only the first.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Hash {
    /// By RFC 9380, with SHA-256.
    Sha256,
    /// By RFC 9380, with Ethereum's Keccak-256.
    Keccak256,
    /// It is an encoded point of G1, which the caller has hashed it to.
    None,
}

/// The rules of signing and verifying. The default is the proof-of-possession suite, as in Ethereum.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Suite<'a> {
    /// The domain separation tag. Empty means the scheme's standard one.
    pub dst: &'a [u8],
    /// By default the one that the tag's end names: basic for `_NUL_`, aug for `_AUG_`, and otherwise pop.
    pub scheme: Option<Scheme>,
    /// Takes the bytes of signatures in either form. The draft's are compressed.
    pub uncompressed_signatures: bool,
    /// Of the points that are given as bytes. Only on bn254 does it matter.
    pub encoding: Encoding,
    /// By default SHA-256, or on bn254 Keccak-256 if the tag has `XMD:KECCAK-256` in it.
    pub hash: Option<Hash>,
}

impl<'a> Suite<'a> {
    /// The suite that the tag names.
    pub const fn new(dst: &'a [u8]) -> Self {
        Self { dst, scheme: None, uncompressed_signatures: false, encoding: Encoding::Standard, hash: None }
    }

    /// It points into the tag.
    pub(crate) fn to_ffi<V: Variant>(self) -> ffi::Suite {
        let name = |scheme| match scheme {
            Scheme::Basic => c"basic".as_ptr(),
            Scheme::Aug => c"aug".as_ptr(),
            Scheme::Pop => c"pop".as_ptr(),
        };
        ffi::Suite {
            dst: self.dst.into(),
            scheme: self.scheme.map_or(ptr::null(), name),
            keys: V::Key::GROUP,
            uncompressed_signatures: self.uncompressed_signatures.into(),
            curve: V::Curve::NAME.as_ptr(),
            encoding: self.encoding.name(),
            hash: self.hash.map_or(ptr::null(), |hash| match hash {
                Hash::Sha256 => c"sha256".as_ptr(),
                Hash::Keccak256 => c"keccak256".as_ptr(),
                Hash::None => c"none".as_ptr(),
            }),
        }
    }
}

pub(crate) fn possession_suite<V: Signing>() -> ffi::Suite {
    // SAFETY: it takes any number, and gives pointers to literals.
    unsafe { ffi::pairlane_bls_possession_suite(V::Key::GROUP) }
}

macro_rules! wrapper {
    ($(#[$doc:meta])* $name:ident, $point:ident, $compressed:ident, $accept:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        pub struct $name<V: Variant>(V::$point);

        impl<V: Variant> Point for $name<V> {}
        impl<V: Variant> Valid for $name<V> {
            type Curve = V::Curve;
            type Bytes = <V::$point as Valid>::Bytes;
            const GROUP: c_int = V::$point::GROUP;

            fn from_valid(bytes: Self::Bytes, seal: Seal) -> Self {
                Self(Valid::from_valid(bytes, seal))
            }

            fn bytes(&self) -> &[u8] {
                self.0.bytes()
            }

            fn accept(self) -> Result<Self> {
                $accept(self)
            }
        }

        impl<V: Variant> $name<V> {
            /// Validates either form. [`Engine::decode`] does many at once.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
                point::decode(bytes, Encoding::Standard)
            }

            /// Its bytes: compressed on bls12-381, and as in EIP-197 on bn254.
            pub fn to_bytes(&self) -> V::$compressed {
                let is_compressed = V::$compressed::SIZE < self.bytes().len();
                Array::copy_of(&infallible(point::encode(self, Encoding::Standard, is_compressed)))
            }

            /// The sum of one or more.
            pub fn aggregate<'a>(all: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
                let mut all = all.into_iter().peekable();
                all.peek().ok_or_else(|| Error::new(ErrorKind::BadInput, "there is nothing to aggregate"))?;
                point::sum(all, None).accept()
            }

            /// The same point, for its arithmetic and its other encodings.
            pub fn point(&self) -> &V::$point {
                &self.0
            }
        }
    };
}

fn refuse_infinity<P: Point>(key: P) -> Result<P> {
    if point::is_infinity(&key) {
        return Err(Error::new(ErrorKind::BadInput, "the key is infinity"));
    }
    Ok(key)
}

wrapper!(
    /// A valid point of the keys' group. Infinity is refused when it is decoded, aggregated or used.
    PublicKey, Key, KeyBytes, refuse_infinity
);
wrapper!(
    /// A valid point of the signatures' group. Infinity is false.
    Signature, Signature, SignatureBytes, Ok
);

impl<V: Variant> Signature<V> {
    /// One verification, on [`Engine::shared`].
    pub fn verify(&self, key: &PublicKey<V>, message: &[u8], suite: &Suite<'_>) -> Verdict {
        only(Engine::shared().verify_bls(&[Item::new(key, message, self)], suite))
    }
}

type KeyRef<'a, V> = PointRef<'a, PublicKey<V>>;
type SignatureRef<'a, V> = PointRef<'a, Signature<V>>;

/// A signature and what it covers: up to 131,072 keys. On bls12-381, keys that are given as bytes are
/// compressed.
#[derive(Clone, Debug)]
pub struct Item<'a, V: Variant> {
    parts: Vec<(Vec<KeyRef<'a, V>>, &'a [u8])>,
    signature: SignatureRef<'a, V>,
}

impl<'a, V: Variant> Item<'a, V> {
    /// The draft's Verify: one key signed the message.
    pub fn new(
        key: impl Into<KeyRef<'a, V>>,
        message: &'a [u8],
        signature: impl Into<SignatureRef<'a, V>>,
    ) -> Self {
        Self::fast_aggregate([key], message, signature)
    }

    /// FastAggregateVerify: all of the keys signed the message. It needs [`Scheme::Pop`].
    pub fn fast_aggregate(
        keys: impl IntoIterator<Item = impl Into<KeyRef<'a, V>>>,
        message: &'a [u8],
        signature: impl Into<SignatureRef<'a, V>>,
    ) -> Self {
        Self {
            parts: vec![(keys.into_iter().map(Into::into).collect(), message)],
            signature: signature.into(),
        }
    }

    /// AggregateVerify: each key signed its own message.
    pub fn aggregate(
        parts: impl IntoIterator<Item = (impl Into<KeyRef<'a, V>>, &'a [u8])>,
        signature: impl Into<SignatureRef<'a, V>>,
    ) -> Self {
        let parts = parts.into_iter().map(|(key, message)| (vec![key.into()], message)).collect();
        Self { parts, signature: signature.into() }
    }
}

/// What the suite points to must live for `'a`.
fn signatures<'a, V: Variant>(items: &[Item<'a, V>], suite: ffi::Suite, weight_bits: c_uint) -> Request<'a> {
    let jobs = Jobs::of(items, |jobs, item| {
        jobs.list(&item.parts, |jobs, (keys, message)| {
            jobs.list(keys, |jobs, &key| _ = jobs.point(key)).bytes(message);
        })
        .point(item.signature);
    });
    // SAFETY: the suite's pointers are valid.
    Request::new(jobs, move |call| unsafe { ffi::pairlane_flat_verify_bls(call, suite, weight_bits) })
}

impl Engine {
    /// One verdict for each item.
    #[must_use = "the verdicts are in it"]
    pub fn verify_bls<V: Variant>(&self, items: &[Item<'_, V>], suite: &Suite<'_>) -> Vec<Verdict> {
        signatures(items, suite.to_ffi::<V>(), self.weight_bits()).verdicts(self)
    }

    /// The draft's PopVerify, for each key and its proof. A key that passes is safe under [`Scheme::Pop`].
    #[must_use = "the verdicts are in it"]
    pub fn verify_possession<'a, V: Signing>(
        &self,
        proofs: impl IntoIterator<Item = (impl Into<KeyRef<'a, V>>, impl Into<SignatureRef<'a, V>>)>,
    ) -> Vec<Verdict> {
        let items: Vec<_> = proofs.into_iter().map(|(key, proof)| Item::new(key, &[], proof)).collect();
        signatures(&items, possession_suite::<V>(), self.weight_bits()).verdicts(self)
    }
}

impl Batcher {
    /// As [`Engine::verify_bls`].
    pub fn verify_bls<V: Variant>(&self, item: &Item<'_, V>, suite: &Suite<'_>) -> Pending {
        self.submit(&signatures(slice::from_ref(item), suite.to_ffi::<V>(), self.weight_bits()))
    }
}
