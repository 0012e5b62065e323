package main

import (
	"log"
	"math/big"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	blsfr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bnfr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	blst "github.com/supranational/blst/bindings/go"
)

// msmContestant takes rows of POINT SCALAR [POINT SCALAR ...]. A sum is made affine off the clock.
func msmContestant(rows []row, peer, curve, group string) contestant {
	switch peer + " " + curve + " " + group {
	case "blst bls12-381 g1":
		return blstMSM(rows, (*blst.P1Affine).Deserialize, blst.P1AffinesMult, (*blst.P1).Serialize)
	case "blst bls12-381 g2":
		return blstMSM(rows, (*blst.P2Affine).Deserialize, blst.P2AffinesMult, (*blst.P2).Serialize)
	case "gnark bls12-381 g1":
		return gnarkMSM[bls12381.G1Affine, bls12381.G1Jac, blsfr.Element](rows)
	case "gnark bls12-381 g2":
		return gnarkMSM[bls12381.G2Affine, bls12381.G2Jac, blsfr.Element](rows)
	case "gnark bn254 g1":
		return gnarkMSM[bn254.G1Affine, bn254.G1Jac, bnfr.Element](rows)
	case "gnark bn254 g2":
		return gnarkMSM[bn254.G2Affine, bn254.G2Jac, bnfr.Element](rows)
	}
	log.Fatalf("no %s in %s of %s", peer, group, curve)
	return contestant{}
}

// For one point, blst's multi-scalar multiplication calls its single one.
func blstMSM[Affine, Jacobian any](rows []row, decode func(*Affine, []byte) *Affine,
	multiply func(points, scalars any, bits int) *Jacobian, encode func(*Jacobian) []byte) contestant {
	points, scalars, sums := make([][]Affine, len(rows)), make([][]byte, len(rows)), make([]*Jacobian, len(rows))
	for job, r := range rows {
		for term := range slices.Chunk(r, 2) {
			slices.Reverse(term[1])
			points[job], scalars[job] = append(points[job], *decode(new(Affine), term[0])), append(scalars[job], term[1]...)
		}
	}
	return contestant{
		jobs: len(rows),
		pass: func() {
			for job := range sums {
				sums[job] = multiply(points[job], scalars[job], 255)
			}
		},
		value: func(job int) []byte { return encode(sums[job]) },
	}
}

func gnarkMSM[Affine, Jacobian, Scalar any, A interface {
	*Affine
	SetBytes([]byte) (int, error)
	FromJacobian(*Jacobian) *Affine
	Marshal() []byte
}, J interface {
	*Jacobian
	FromAffine(*Affine) *Jacobian
	ScalarMultiplication(*Jacobian, *big.Int) *Jacobian
	MultiExp([]Affine, []Scalar, ecc.MultiExpConfig) (*Jacobian, error)
}, S interface {
	*Scalar
	SetBytes([]byte) *Scalar
}](rows []row) contestant {
	points, scalars, sums := make([][]Affine, len(rows)), make([][]Scalar, len(rows)), make([]Jacobian, len(rows))
	for job, r := range rows {
		points[job], scalars[job] = make([]Affine, len(r)/2), make([]Scalar, len(r)/2)
		for k := range points[job] {
			must(A(&points[job][k]).SetBytes(r[2*k]))
			S(&scalars[job][k]).SetBytes(r[2*k+1])
		}
	}
	return contestant{
		jobs: len(rows),
		pass: func() {
			for job := range sums {
				if sum := J(&sums[job]); len(points[job]) > 1 {
					must(sum.MultiExp(points[job], scalars[job], oneThread))
				} else {
					sum.ScalarMultiplication(sum.FromAffine(&points[job][0]), new(big.Int).SetBytes(rows[job][1]))
				}
			}
		},
		value: func(job int) []byte { return A(A(new(Affine)).FromJacobian(&sums[job])).Marshal() },
	}
}
