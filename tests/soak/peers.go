package main

import (
	"math/big"
	"math/rand/v2"
	"slices"

	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	blst "github.com/supranational/blst/bindings/go"
)

type peer struct {
	curve string
	// points returns a source of true checks of two pairs.
	points func(*rand.Rand) func() job
	// product gives nil if a point is not valid.
	product func(job) []byte
	// For G1 and G2: infinity, and a random point of the curve, which is seldom in the subgroup.
	infinity [2][]byte
	ofCurve  [2]func(*rand.Rand) []byte
}

var peers = []peer{{
	curve: "bn254",
	points: func(random *rand.Rand) func() job {
		_, _, p, q := bn254.Generators()
		return trueChecks(random, &p, &q)
	},
	product:  gnarkProduct,
	infinity: [2][]byte{make([]byte, 64), make([]byte, 128)},
	ofCurve: [2]func(*rand.Rand) []byte{
		func(random *rand.Rand) []byte {
			return new(bn254.G1Affine).ScalarMultiplicationBase(scalar(random)).Marshal()
		},
		func(random *rand.Rand) []byte {
			var u bn254.E2
			u.A1.SetUint64(random.Uint64())
			point := bn254.MapToCurve2(&u)
			return point.Marshal()
		},
	},
}, {
	curve: "bls12-381",
	points: func(random *rand.Rand) func() job {
		_, _, p, q := bls12381.Generators()
		return trueChecks(random, &p, &q)
	},
	product:  blstProduct,
	infinity: [2][]byte{new(blst.P1Affine).Serialize(), new(blst.P2Affine).Serialize()},
	ofCurve: [2]func(*rand.Rand) []byte{
		func(random *rand.Rand) []byte {
			for {
				if point := new(blst.P1Affine).Uncompress(compressed(random, 48)); point != nil {
					return point.Serialize()
				}
			}
		},
		func(random *rand.Rand) []byte {
			for {
				if point := new(blst.P2Affine).Uncompress(compressed(random, 96)); point != nil {
					return point.Serialize()
				}
			}
		},
	},
}}

// oddPoint gives infinity, any point of the curve, or the point with one bit flipped. It spares the first
// byte, whose flags the peers read more laxly.
func (p peer) oddPoint(random *rand.Rand, group int, point []byte) []byte {
	switch random.IntN(3) {
	case 0:
		return p.infinity[group]
	case 1:
		return p.ofCurve[group](random)
	}
	point[1+random.IntN(len(point)-1)] ^= 1 << random.IntN(8)
	return point
}

func randomBytes(random *rand.Rand, count int) []byte {
	bytes := make([]byte, count)
	for i := range bytes {
		bytes[i] = byte(random.Uint32())
	}
	return bytes
}

func scalar(random *rand.Rand) *big.Int { return new(big.Int).SetBytes(randomBytes(random, 31)) }

func compressed(random *rand.Rand, size int) []byte {
	bytes := randomBytes(random, size)
	bytes[0] = bytes[0]&0x3f | 0x80
	return bytes
}

type point[T any] interface {
	*T
	Add(a, b *T) *T
	Neg(a *T) *T
	ScalarMultiplication(a *T, k *big.Int) *T
	Marshal() []byte
}

// walk gives a new point P each time, and kP, for two additions.
func walk[T any, P point[T]](random *rand.Rand, generator P, k *big.Int) func() (P, P) {
	times := func(base *T, factor *big.Int) P { return P(new(T)).ScalarMultiplication(base, factor) }
	p, step := times(generator, scalar(random)), times(generator, scalar(random))
	kP, kStep := times(p, k), times(step, k)
	return func() (P, P) { return p.Add(p, step), kP.Add(kP, kStep) }
}

// trueChecks gives (kP, Q) and (-P, kQ).
func trueChecks[T1, T2 any, P1 point[T1], P2 point[T2]](random *rand.Rand, g1 P1, g2 P2) func() job {
	k := scalar(random)
	nextP, nextQ := walk(random, g1, k), walk(random, g2, k)
	return func() job {
		p, kP := nextP()
		q, kQ := nextQ()
		return job{kP.Marshal(), q.Marshal(), P1(P1(new(T1)).Neg(p)).Marshal(), kQ.Marshal()}
	}
}

func gnarkProduct(points job) []byte {
	ps, qs := make([]bn254.G1Affine, len(points)/2), make([]bn254.G2Affine, len(points)/2)
	for k := range ps {
		if ps[k].Unmarshal(points[2*k]) != nil || qs[k].Unmarshal(points[2*k+1]) != nil {
			return nil
		}
	}
	value := must(bn254.Pair(ps, qs))
	return value.Marshal()
}

func blstProduct(points job) []byte {
	value := blst.Fp12One()
	for pair := range slices.Chunk(points, 2) {
		p, q := new(blst.P1Affine).Deserialize(pair[0]), new(blst.P2Affine).Deserialize(pair[1])
		if p == nil || q == nil || !p.InG1() || !q.InG2() {
			return nil
		}
		if pair[0][0]&0x40 == 0 && pair[1][0]&0x40 == 0 {
			value.MulAssign(blst.Fp12MillerLoop(q, p))
		}
	}
	value.FinalExp()
	// blst writes the coefficients of w^0 to w^5, each with its real part first.
	parts := slices.Collect(slices.Chunk(value.ToBendian(), 48))
	var bytes []byte
	for _, power := range []int{5, 3, 1, 4, 2, 0} {
		bytes = slices.Concat(bytes, parts[2*power+1], parts[2*power])
	}
	return bytes
}
