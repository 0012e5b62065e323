//! Products of pairings, their checks, and multi-scalar multiplications.

use std::ffi::c_uint;
use std::{fmt, slice};

use crate::curve::{Array, Sizes};
use crate::point::{read, write_hex};
use crate::request::{Jobs, Request};
use crate::{ffi, Batcher, Curve, Encoding, Engine, Pending, Point, PointRef, Result, Verdict, G1, G2};

type Pair<'a, C> = (PointRef<'a, G1<C>>, PointRef<'a, G2<C>>);

/// The pairs of one product: up to 131,072. With none, the product is 1, except under [`Encoding::Eip2537`].
#[derive(Clone, Debug)]
pub struct Job<'a, C: Curve> {
    pairs: Vec<Pair<'a, C>>,
    packed: &'a [u8],
}

impl<'a, C: Curve> Job<'a, C> {
    /// From points or their bytes.
    pub fn pairs(
        pairs: impl IntoIterator<Item = (impl Into<PointRef<'a, G1<C>>>, impl Into<PointRef<'a, G2<C>>>)>,
    ) -> Self {
        Self { pairs: pairs.into_iter().map(|(p, q)| (p.into(), q.into())).collect(), packed: &[] }
    }

    /// Uncompressed pairs one after another, as in the calldata of Ethereum's precompiles.
    pub fn packed(calldata: &'a [u8]) -> Self {
        Self { pairs: Vec::new(), packed: calldata }
    }

    fn write(jobs: &mut Jobs<'a>, job: &Self) {
        jobs.list(&job.pairs, |jobs, &(p, q)| _ = jobs.point(p).point(q)).bytes(job.packed);
    }
}

/// A value of the pairing.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct Gt<C: Curve>(C::Gt);

impl<C: Curve> Gt<C> {
    /// Its twelve coefficients, big-endian, highest first, as gnark-crypto writes them.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<C: Curve> fmt::Debug for Gt<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex(f, "Gt", self.as_bytes())
    }
}

/// The terms of one multi-scalar multiplication: up to 131,072. A scalar is any 32 bytes, big-endian.
#[derive(Clone, Debug)]
pub struct Msm<'a, P> {
    terms: Vec<(PointRef<'a, P>, &'a [u8; 32])>,
    packed: &'a [u8],
}

impl<'a, P: Point> Msm<'a, P> {
    /// From points or their bytes, each with its scalar.
    pub fn terms(terms: impl IntoIterator<Item = (impl Into<PointRef<'a, P>>, &'a [u8; 32])>) -> Self {
        Self { terms: terms.into_iter().map(|(point, scalar)| (point.into(), scalar)).collect(), packed: &[] }
    }

    /// Uncompressed points, each followed by its scalar, as in the calldata of EIP-2537.
    pub fn packed(calldata: &'a [u8]) -> Self {
        Self { terms: Vec::new(), packed: calldata }
    }
}

fn checks<'a, C: Curve>(jobs: &[Job<'a, C>], encoding: Encoding, weight_bits: c_uint) -> Request<'a> {
    // SAFETY: the names are literals.
    Request::new(Jobs::of(jobs, Job::write), move |call| unsafe {
        ffi::pairlane_flat_check(call, C::NAME.as_ptr(), encoding.name(), weight_bits)
    })
}

fn multiplications<'a, P: Point>(jobs: &[Msm<'a, P>], encoding: Encoding) -> Request<'a> {
    let jobs = Jobs::of(jobs, |jobs, job| {
        jobs.list(&job.terms, |jobs, &(point, scalar)| _ = jobs.point(point).bytes(scalar)).bytes(job.packed);
    });
    // SAFETY: the names are literals.
    Request::new(jobs, move |call| unsafe {
        ffi::pairlane_flat_msm(call, P::Curve::NAME.as_ptr(), encoding.name(), P::GROUP)
    })
}

impl Engine {
    /// For each job, the product of its pairings. That of one pair is its pairing.
    pub fn product<C: Curve>(&self, jobs: &[Job<'_, C>], encoding: Encoding) -> Vec<Result<Gt<C>>> {
        // SAFETY: the names are literals.
        let request = Request::new(Jobs::of(jobs, Job::write), |call| unsafe {
            ffi::pairlane_flat_product(call, C::NAME.as_ptr(), encoding.name())
        });
        request.values(Some(self), C::Gt::SIZE, |value| Gt(Array::copy_of(value)))
    }

    /// For each job, whether the product of its pairings is 1. Each is checked exactly.
    #[must_use = "the verdicts are in it"]
    pub fn check<C: Curve>(&self, jobs: &[Job<'_, C>], encoding: Encoding) -> Vec<Verdict> {
        checks(jobs, encoding, 0).verdicts(self)
    }

    /// The same from one product with random [`Weights`](crate::Weights), which is faster if most are true.
    #[must_use = "the verdicts are in it"]
    pub fn check_randomized<C: Curve>(&self, jobs: &[Job<'_, C>], encoding: Encoding) -> Vec<Verdict> {
        checks(jobs, encoding, self.weight_bits()).verdicts(self)
    }

    /// For each job, the sum of its points times their scalars. Bytes are in the standard encoding.
    pub fn msm<P: Point>(&self, jobs: &[Msm<'_, P>]) -> Vec<Result<P>> {
        multiplications(jobs, Encoding::Standard).values(Some(self), P::Bytes::SIZE, read)
    }

    /// The same in any encoding, in which the sums come back uncompressed.
    pub fn msm_encoded<P: Point>(&self, jobs: &[Msm<'_, P>], encoding: Encoding) -> Vec<Result<Vec<u8>>> {
        multiplications(jobs, encoding).values(Some(self), encoding.size(P::Bytes::SIZE), <[u8]>::to_vec)
    }
}

impl Batcher {
    /// As [`Engine::check`].
    pub fn check<C: Curve>(&self, job: &Job<'_, C>, encoding: Encoding) -> Pending {
        self.submit(&checks(slice::from_ref(job), encoding, 0))
    }

    /// As [`Engine::check_randomized`].
    pub fn check_randomized<C: Curve>(&self, job: &Job<'_, C>, encoding: Encoding) -> Pending {
        self.submit(&checks(slice::from_ref(job), encoding, self.weight_bits()))
    }
}
