use std::ffi::c_int;
use std::{fmt, ops};

use crate::curve::{Array, Sizes};
use crate::request::{only, Jobs, Request};
use crate::{ffi, Curve, Encoding, Engine, Error, Result};

/// A point that has been validated, and so is never checked again: [`G1`], [`G2`], or a BLS key or signature.
///
/// Only this crate can make one without validating it:
///
/// ```compile_fail
/// fn forge<P: pairlane::Point>(bytes: P::Bytes) -> P {
///     P::from_valid(bytes, Default::default())
/// }
/// ```
pub trait Point: Valid + Copy + Eq {}

// No other crate can name `Valid`, but a bound on `Point` reaches its items. So making a point takes this.
pub struct Seal(pub(crate) ());

pub trait Valid: Sized {
    type Curve: Curve;
    type Bytes: Array;
    const GROUP: c_int;

    /// Takes what the library gave: a point, uncompressed in the standard encoding.
    fn from_valid(bytes: Self::Bytes, seal: Seal) -> Self;
    fn bytes(&self) -> &[u8];

    /// What a decoded point must be beyond valid.
    fn accept(self) -> Result<Self> {
        Ok(self)
    }
}

/// Encoded bytes, which the call validates, or a point that was validated before. Make it with `into`.
#[derive(Clone, Copy, Debug)]
pub struct PointRef<'a, P>(pub(crate) Given<'a, P>);

#[derive(Clone, Copy, Debug)]
pub enum Given<'a, P> {
    Encoded(&'a [u8]),
    Valid(&'a P),
}

impl<'a, P: Point> From<&'a P> for PointRef<'a, P> {
    fn from(point: &'a P) -> Self {
        Self(Given::Valid(point))
    }
}

impl<'a, P> From<&'a [u8]> for PointRef<'a, P> {
    fn from(bytes: &'a [u8]) -> Self {
        Self(Given::Encoded(bytes))
    }
}

impl<'a, P, const N: usize> From<&'a [u8; N]> for PointRef<'a, P> {
    fn from(bytes: &'a [u8; N]) -> Self {
        Self(Given::Encoded(bytes))
    }
}

impl<'a, P> From<&'a Vec<u8>> for PointRef<'a, P> {
    fn from(bytes: &'a Vec<u8>) -> Self {
        Self(Given::Encoded(bytes))
    }
}

pub fn read<P: Point>(valid: &[u8]) -> P {
    P::from_valid(Array::copy_of(valid), Seal(()))
}

fn sums<P: Point>(jobs: Jobs<'_>, from: Encoding, to: Encoding) -> Request<'_> {
    // SAFETY: the names are literals.
    Request::new(jobs, move |call| unsafe {
        ffi::pairlane_flat_sum(call, P::Curve::NAME.as_ptr(), from.name(), P::GROUP, to.name())
    })
}

fn decode_all<'a, P: Point>(
    engine: Option<&Engine>,
    points: impl IntoIterator<Item = &'a [u8]>,
    encoding: Encoding,
) -> Vec<Result<P>> {
    let jobs = Jobs::of(points, |jobs, point| _ = jobs.number(1).bytes(point).number(0));
    let decoded = sums::<P>(jobs, encoding, Encoding::Standard).values(engine, P::Bytes::SIZE, read::<P>);
    decoded.into_iter().map(|point| point?.accept()).collect()
}

pub fn decode<P: Point>(bytes: &[u8], encoding: Encoding) -> Result<P> {
    only(decode_all(None, [bytes], encoding))
}

pub fn encode<P: Point>(point: &P, encoding: Encoding, is_compressed: bool) -> Result<Vec<u8>> {
    let jobs = Jobs::of([point], |jobs, point| _ = jobs.number(1).valid(point).number(0));
    let size = encoding.size(P::Bytes::SIZE) / if is_compressed { 2 } else { 1 };
    only(sums::<P>(jobs, Encoding::Standard, encoding).values(None, size, <[u8]>::to_vec))
}

/// For a call that only a lack of memory or a faulty CPU can fail.
pub fn infallible<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| panic!("pairlane: {error}"))
}

pub fn sum<'a, P: Point + 'a>(added: impl IntoIterator<Item = &'a P>, subtracted: Option<&P>) -> P {
    let write = |jobs: &mut Jobs, point: &P| _ = jobs.valid(point);
    let jobs = Jobs::of([added], |jobs, added| _ = jobs.list(added, write).list(subtracted, write));
    infallible(only(sums::<P>(jobs, Encoding::Standard, Encoding::Standard).values(
        None,
        P::Bytes::SIZE,
        read,
    )))
}

// ZCash's encoding has a flag for it, and EIP-197's has zeros. No other point has y = 0.
pub fn is_infinity<P: Point>(point: &P) -> bool {
    point.bytes()[P::Bytes::SIZE / 2..].iter().all(|&byte| byte == 0)
}

pub fn write_hex(f: &mut fmt::Formatter<'_>, name: &str, bytes: &[u8]) -> fmt::Result {
    write!(f, "{name}(")?;
    bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
    f.write_str(")")
}

impl Engine {
    /// Validates points once, to be kept and used in later calls.
    pub fn decode<P: Point>(&self, points: &[impl AsRef<[u8]>], encoding: Encoding) -> Vec<Result<P>> {
        decode_all(Some(self), points.iter().map(AsRef::as_ref), encoding)
    }
}

macro_rules! group {
    ($point:ident, $number:literal) => {
        #[doc = concat!("A valid point of ", stringify!($point), ". Its own operations run on the calling thread.")]
        #[derive(Clone, Copy, Eq, Hash, PartialEq)]
        pub struct $point<C: Curve>(C::$point);

        impl<C: Curve> Point for $point<C> {}
        impl<C: Curve> Valid for $point<C> {
            type Curve = C;
            type Bytes = C::$point;
            const GROUP: c_int = $number;

            fn from_valid(bytes: Self::Bytes, _: Seal) -> Self {
                Self(bytes)
            }

            fn bytes(&self) -> &[u8] {
                self.0.as_ref()
            }
        }

        impl<C: Curve> $point<C> {
            /// The group's standard generator.
            pub fn generator() -> Self {
                let mut bytes = C::$point::ZERO;
                let out = bytes.as_mut();
                // SAFETY: the name is a literal, and the size is that of the array.
                let status = unsafe { ffi::pairlane_flat_generator(C::NAME.as_ptr(), $number, out.as_mut_ptr(), out.len()) };
                infallible(Error::check(status));
                Self(bytes)
            }

            /// The sum of no points.
            pub fn infinity() -> Self {
                sum([], None)
            }

            /// Checks the encoding, the curve equation and the subgroup. [`Engine::decode`] does many at once.
            pub fn decode(bytes: &[u8], encoding: Encoding) -> Result<Self> {
                decode(bytes, encoding)
            }

            /// Its bytes, uncompressed. Fails if the curve lacks the encoding.
            pub fn encode(&self, encoding: Encoding) -> Result<Vec<u8>> {
                encode(self, encoding, false)
            }

            /// Its bytes, compressed. Fails if the encoding has no such form on this curve.
            pub fn compress(&self, encoding: Encoding) -> Result<Vec<u8>> {
                encode(self, encoding, true)
            }

            /// Its bytes, uncompressed in the standard encoding.
            pub fn as_bytes(&self) -> &[u8] {
                self.bytes()
            }

            /// Whether it is the identity.
            pub fn is_infinity(&self) -> bool {
                is_infinity(self)
            }
        }

        /// Each addition ends with an inversion, which `sum` shares among many points.
        impl<C: Curve> ops::Add for $point<C> {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                sum([&self, &other], None)
            }
        }

        impl<C: Curve> ops::Sub for $point<C> {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                sum([&self], Some(&other))
            }
        }

        impl<C: Curve> ops::Neg for $point<C> {
            type Output = Self;
            fn neg(self) -> Self {
                sum([], Some(&self))
            }
        }

        impl<'a, C: Curve> std::iter::Sum<&'a Self> for $point<C> {
            fn sum<I: Iterator<Item = &'a Self>>(points: I) -> Self {
                sum(points, None)
            }
        }

        impl<C: Curve> fmt::Debug for $point<C> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_hex(f, stringify!($point), self.bytes())
            }
        }
    };
}

group!(G1, 1);
group!(G2, 2);
