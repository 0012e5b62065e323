package pairlane

// #include "pairlane/flat.h"
import "C"

import (
	"context"
	"encoding/hex"
	"strings"
)

// A Curve is one of the two that the package has.
type Curve string

// The curves.
const (
	BN254    Curve = "bn254"     // Ethereum's alt_bn128, of EIP-197
	BLS12381 Curve = "bls12-381" // that of ZCash, Ethereum's consensus and EIP-2537
)

// An Encoding says how points are written. Where it has both forms, a point's length says if it is compressed.
type Encoding string

// The encodings.
const (
	Standard Encoding = "standard" // EIP-197's on bn254, with no compressed form, and ZCash's on bls12-381
	EIP2537  Encoding = "eip2537"  // on bls12-381 only, with no compressed form
	Gnark    Encoding = "gnark"    // as gnark-crypto writes them
	Arkworks Encoding = "arkworks" // as arkworks does from version 0.4 on
)

// elementSize is the bytes of one element of the base field.
func elementSize(curve Curve, encoding Encoding) int {
	if encoding == EIP2537 {
		return 64
	}
	if curve == BN254 {
		return 32
	}
	return 48
}

// A Kind keeps points of different uses apart: [InG1], [InG2], [KeyOf] or [SignatureOf].
type Kind interface{ group() C.int }

// InG1 is the kind of a [G1].
type InG1 struct{}

// InG2 is the kind of a [G2].
type InG2 struct{}

func (InG1) group() C.int { return 1 }
func (InG2) group() C.int { return 2 }

func groupOf[K Kind]() C.int {
	var kind K
	return kind.group()
}

// pointSize is the bytes of an uncompressed point.
func pointSize[K Kind](curve Curve, encoding Encoding) int {
	return 2 * int(groupOf[K]()) * elementSize(curve, encoding)
}

// A Point has been validated, and so is never checked again. Compare points with ==. The zero value is no
// point: a job that has it is [ErrBadLength], and its methods fail or panic.
type Point[K Kind] struct {
	curve Curve
	valid string // uncompressed, in the standard encoding
}

// Encoded is the bytes of a point, which the call validates.
type Encoded[K Kind] []byte

// A Ref is a [Point] or an [Encoded] one.
type Ref[K Kind] interface{ write(*request, K) }

// The two groups, as points and as bytes.
type (
	G1        = Point[InG1]
	G2        = Point[InG2]
	EncodedG1 = Encoded[InG1]
	EncodedG2 = Encoded[InG2]
)

func (e Encoded[K]) write(r *request, _ K) { r.bytes(e) }

func (p Point[K]) write(r *request, _ K) {
	if p.valid == "" {
		r.length(0)
		return
	}
	r.number(uint64(len(p.valid)) | C.PAIRLANE_FLAT_VALID)
	r.buffer = append(r.buffer, p.valid...)
}

func writePoint[K Kind](r *request, point Ref[K]) {
	if point == nil {
		point = Point[K]{}
	}
	var kind K
	point.write(r, kind)
}

func pointReader[K Kind](curve Curve) func([]byte) Point[K] {
	return func(valid []byte) Point[K] { return Point[K]{curve, string(valid)} }
}

// A sum is points to add, and points to subtract.
type sum[R any] [2][]R

// thisThread runs sums with no engine.
var thisThread = &Engine{}

func sums[K Kind, R Ref[K]](curve Curve, from, to Encoding, jobs ...sum[R]) *request {
	r := requestOf(jobs, func(job sum[R], r *request) {
		for _, points := range job {
			r.length(len(points))
			for _, point := range points {
				writePoint(r, point)
			}
		}
	})
	r.function = func(call C.pairlane_flat, _ C.uint) C.pairlane_status {
		return C.pairlane_flat_sum(call, nameOf(curve), nameOf(from), groupOf[K](), nameOf(to))
	}
	return r
}

func addUp[K Kind](curve Curve, added, subtracted []Point[K]) (Point[K], error) {
	r := sums[K](curve, Standard, Standard, sum[Point[K]]{added, subtracted})
	return first(valuesOf(context.Background(), thisThread, r, pointSize[K](curve, Standard), pointReader[K](curve)))
}

// DecodeAll validates points once, to be kept and used in later calls. A BLS key may not be infinity.
func DecodeAll[K Kind](ctx context.Context, on *Engine, curve Curve, encoding Encoding, encoded [][]byte) ([]Point[K], []error) {
	jobs := make([]sum[Encoded[K]], len(encoded))
	for k, bytes := range encoded {
		jobs[k][0] = []Encoded[K]{bytes}
	}
	r := sums[K](curve, encoding, Standard, jobs...)
	points, errs := valuesOf(ctx, on, r, pointSize[K](curve, Standard), pointReader[K](curve))
	for k, err := range errs {
		if err == nil {
			points[k], errs[k] = accepted(points[k])
		}
	}
	return points, errs
}

// Decode checks one point's encoding, its curve equation and its subgroup, on the calling thread.
func Decode[K Kind](curve Curve, encoding Encoding, encoded []byte) (Point[K], error) {
	return first(DecodeAll[K](context.Background(), thisThread, curve, encoding, [][]byte{encoded}))
}

// Generator gives the group's standard generator. It panics for a curve that is none.
func Generator[K Kind](curve Curve) Point[K] {
	valid := make([]byte, pointSize[K](curve, Standard))
	err := checked(func() C.pairlane_status {
		return C.pairlane_flat_generator(nameOf(curve), groupOf[K](), bytesOf(valid).data, C.size_t(len(valid)))
	})
	return must(Point[K]{curve, string(valid)}, err)
}

// Sum adds points of that curve. The sum of none is infinity.
func Sum[K Kind](curve Curve, points []Point[K]) (Point[K], error) { return addUp(curve, points, nil) }

// Add panics for points of two curves. Each call ends with an inversion, which [Sum] shares among many points.
func (p Point[K]) Add(q Point[K]) Point[K] { return must(addUp(p.curve, []Point[K]{p, q}, nil)) }

// Sub panics for points of two curves.
func (p Point[K]) Sub(q Point[K]) Point[K] { return must(addUp(p.curve, []Point[K]{p}, []Point[K]{q})) }

// Neg gives -p.
func (p Point[K]) Neg() Point[K] { return must(addUp(p.curve, nil, []Point[K]{p})) }

// Curve gives the curve that it is on.
func (p Point[K]) Curve() Curve { return p.curve }

// IsInfinity reports whether it is the identity. No other point has y = 0.
func (p Point[K]) IsInfinity() bool {
	return p.valid != "" && strings.Trim(p.valid[len(p.valid)/2:], "\x00") == ""
}

// Encode gives its bytes, uncompressed. It fails if the curve lacks the encoding.
func (p Point[K]) Encode(encoding Encoding) ([]byte, error) {
	return p.encode(encoding, pointSize[K](p.curve, encoding))
}

// Compress gives its bytes, compressed. It fails if the encoding has no such form on this curve.
func (p Point[K]) Compress(encoding Encoding) ([]byte, error) {
	return p.encode(encoding, pointSize[K](p.curve, encoding)/2)
}

// Bytes gives its shortest form in the standard encoding: compressed on bls12-381, as BLS has its points.
func (p Point[K]) Bytes() []byte {
	if p.curve == BN254 {
		return []byte(p.valid)
	}
	return must(p.Compress(Standard))
}

// String gives its uncompressed bytes in hex.
func (p Point[K]) String() string { return hex.EncodeToString([]byte(p.valid)) }

func (p Point[K]) encode(encoding Encoding, size int) ([]byte, error) {
	r := sums[K](p.curve, Standard, encoding, sum[Point[K]]{{p}})
	return first(valuesOf(context.Background(), thisThread, r, size, same))
}
