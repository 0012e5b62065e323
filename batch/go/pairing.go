package pairlane

// #include "pairlane/flat.h"
import "C"

import "context"

// A Pair is the arguments of one pairing.
type Pair struct {
	P Ref[InG1]
	Q Ref[InG2]
}

// A Job is the pairs of one product, up to 131,072: either Pairs, or uncompressed pairs one after another, as
// in the calldata of Ethereum's precompiles. With none, the product is 1, except under [EIP2537].
type Job struct {
	Pairs  []Pair
	Packed []byte
}

func (j Job) write(r *request) {
	r.length(len(j.Pairs))
	for _, pair := range j.Pairs {
		writePoint(r, pair.P)
		writePoint(r, pair.Q)
	}
	r.bytes(j.Packed)
}

// Product gives, for each job, the product of its pairings. A value is twelve coefficients, big-endian,
// highest first, as gnark-crypto writes them.
func Product(ctx context.Context, on Runner, curve Curve, encoding Encoding, jobs []Job) ([][]byte, []error) {
	r := requestOf(jobs, Job.write)
	r.function = func(call C.pairlane_flat, _ C.uint) C.pairlane_status {
		return C.pairlane_flat_product(call, nameOf(curve), nameOf(encoding))
	}
	return valuesOf(ctx, on, r, 12*elementSize(curve, Standard), same)
}

// Check gives, for each job, nil if the product of its pairings is 1. Each is checked exactly.
func Check(ctx context.Context, on Runner, curve Curve, encoding Encoding, jobs []Job) []error {
	r := requestOf(jobs, Job.write)
	r.function = func(call C.pairlane_flat, _ C.uint) C.pairlane_status {
		return C.pairlane_flat_check(call, nameOf(curve), nameOf(encoding), 0)
	}
	return r.verdicts(ctx, on)
}

// CheckRandomized gives the same from one product with random [Weights], which is faster if most are true.
func CheckRandomized(ctx context.Context, on Runner, curve Curve, encoding Encoding, jobs []Job) []error {
	r := requestOf(jobs, Job.write)
	r.function = func(call C.pairlane_flat, weightBits C.uint) C.pairlane_status {
		return C.pairlane_flat_check(call, nameOf(curve), nameOf(encoding), weightBits)
	}
	return r.verdicts(ctx, on)
}

// Check is the function of that name, for one job.
func (j Job) Check(ctx context.Context, on Runner, curve Curve, encoding Encoding) error {
	return Check(ctx, on, curve, encoding, []Job{j})[0]
}

// A Term is a point with its scalar, which is any 32 bytes, big-endian.
type Term[K Kind] struct {
	Point  Ref[K]
	Scalar [32]byte
}

// An MSMJob is the terms of one multi-scalar multiplication, up to 131,072: either Terms, or uncompressed
// points each followed by its scalar, as in the calldata of EIP-2537.
type MSMJob[K Kind] struct {
	Terms  []Term[K]
	Packed []byte
}

func multiplications[K Kind](curve Curve, encoding Encoding, jobs []MSMJob[K]) *request {
	r := requestOf(jobs, func(job MSMJob[K], r *request) {
		r.length(len(job.Terms))
		for k := range job.Terms {
			writePoint(r, job.Terms[k].Point)
			r.bytes(job.Terms[k].Scalar[:])
		}
		r.bytes(job.Packed)
	})
	r.function = func(call C.pairlane_flat, _ C.uint) C.pairlane_status {
		return C.pairlane_flat_msm(call, nameOf(curve), nameOf(encoding), groupOf[K]())
	}
	return r
}

// MSM gives, for each job, the sum of its points times their scalars. Bytes are in the standard encoding.
func MSM[K Kind](ctx context.Context, on Runner, curve Curve, jobs []MSMJob[K]) ([]Point[K], []error) {
	r := multiplications(curve, Standard, jobs)
	return valuesOf(ctx, on, r, pointSize[K](curve, Standard), pointReader[K](curve))
}

// MSMEncoded is the same in any encoding, in which the sums come back uncompressed.
func MSMEncoded[K Kind](ctx context.Context, on Runner, curve Curve, encoding Encoding, jobs []MSMJob[K]) ([][]byte, []error) {
	return valuesOf(ctx, on, multiplications(curve, encoding, jobs), pointSize[K](curve, encoding), same)
}
