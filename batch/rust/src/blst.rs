//! Conversions to and from blst's keys and signatures. blst's points may not have been validated, so they are.

use crate::bls::{min_pk, min_sig};
use crate::point::Valid;
use crate::{Error, Result};

macro_rules! points {
    ($($variant:ident::$name:ident),*) => {$(
        impl TryFrom<&blst::$variant::$name> for $variant::$name {
            type Error = Error;
            fn try_from(theirs: &blst::$variant::$name) -> Result<Self> {
                Self::from_bytes(&theirs.serialize())
            }
        }

        impl From<&$variant::$name> for blst::$variant::$name {
            fn from(ours: &$variant::$name) -> Self {
                Self::deserialize(ours.bytes()).expect("a valid point in ZCash's encoding is one to blst")
            }
        }
    )*};
}

points!(min_pk::PublicKey, min_pk::Signature, min_sig::PublicKey, min_sig::Signature);

macro_rules! secret_keys {
    ($($variant:ident),*) => {$(
        impl TryFrom<&blst::$variant::SecretKey> for $variant::SecretKey {
            type Error = Error;
            fn try_from(theirs: &blst::$variant::SecretKey) -> Result<Self> {
                // A scalar of blst's is little-endian, and wipes itself.
                let mut scalar = <&blst::blst_scalar>::from(theirs).clone();
                scalar.b.reverse();
                Self::from_bytes(&scalar.b)
            }
        }
    )*};
}

secret_keys!(min_pk, min_sig);
