use std::ffi::CStr;
use std::fmt::Debug;
use std::hash::Hash;

use crate::ffi;

/// [`bn254::Bn254`] or [`bls12_381::Bls12381`].
pub trait Curve: Sizes + Copy + Debug + Eq + Hash + Send + Sync + 'static {}

// These two are public in a private module, so no other crate can name or implement them.
pub trait Sizes {
    const NAME: &'static CStr;
    type G1: Array;
    type G2: Array;
    type Gt: Array;
}

pub trait Array: AsRef<[u8]> + AsMut<[u8]> + Copy + Debug + Eq + Hash + Send + Sync {
    const ZERO: Self;
    const SIZE: usize;

    fn copy_of(bytes: &[u8]) -> Self {
        let mut array = Self::ZERO;
        array.as_mut().copy_from_slice(bytes);
        array
    }
}

impl<const N: usize> Array for [u8; N] {
    const ZERO: Self = [0; N];
    const SIZE: usize = N;
}

macro_rules! curve {
    ($(#[$doc:meta])* $module:ident, $curve:ident, $name:literal, $element_bytes:literal) => {
        $(#[$doc])*
        pub mod $module {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
            pub enum $curve {}

            impl super::Curve for $curve {}
            impl super::Sizes for $curve {
                const NAME: &'static std::ffi::CStr = $name;
                type G1 = [u8; 2 * $element_bytes];
                type G2 = [u8; 4 * $element_bytes];
                type Gt = [u8; 12 * $element_bytes];
            }

            /// A point of this curve's G1.
            pub type G1 = crate::G1<$curve>;
            /// A point of this curve's G2.
            pub type G2 = crate::G2<$curve>;
            /// The pairs of one product on this curve.
            pub type Job<'a> = crate::Job<'a, $curve>;
        }
    };
}

curve!(
    /// Ethereum's alt_bn128, of EIP-197.
    bn254, Bn254, c"bn254", 32
);
curve!(
    /// The curve of ZCash, Ethereum's consensus and EIP-2537.
    bls12_381, Bls12381, c"bls12-381", 48
);

/// How points are written. Where an encoding has both forms, a point's length says if it is compressed.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Encoding {
    /// EIP-197's on bn254, which has no compressed form, and ZCash's on bls12-381.
    #[default]
    Standard,
    /// On bls12-381 only, with no compressed form.
    Eip2537,
    /// As gnark-crypto writes them.
    Gnark,
    /// As arkworks does from version 0.4 on.
    Arkworks,
}

impl Encoding {
    pub(crate) fn name(self) -> ffi::Name {
        match self {
            Self::Standard => c"standard",
            Self::Eip2537 => c"eip2537",
            Self::Gnark => c"gnark",
            Self::Arkworks => c"arkworks",
        }
        .as_ptr()
    }

    /// That of an uncompressed point, from its size in the standard encoding. EIP-2537 pads 48 bytes to 64.
    pub(crate) fn size(self, standard: usize) -> usize {
        if self == Self::Eip2537 {
            standard / 48 * 64
        } else {
            standard
        }
    }
}
