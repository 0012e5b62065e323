package main

import (
	"log"
	"math/big"
	"slices"
	"strings"

	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/kzg"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bnfr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	blst "github.com/supranational/blst/bindings/go"
)

// A verifier says whether all of the rows of a call are true.
type verifier func([]row) bool

// verifyContestant takes the rows of runner-verify, which must all be true.
func verifyContestant(rows []row, workload string, batch int) contestant {
	switch {
	case workload == "bls" || workload == "bls-same-message":
		return batchContestant(rows, batch, blstVerifier)
	case workload == "groth16-bn254" && batch == 1:
		return batchContestant(rows[1:], batch, groth16Verifier(rows[0]))
	case workload == "groth16-bn254":
		return batchContestant(rows[1:], batch, groth16BatchVerifier(rows[0]))
	case workload == "groth16-commitment":
		return batchContestant(rows[1:], batch, gnarkVerifier(rows[0]))
	case strings.HasPrefix(workload, "bls-bn254") && batch == 1:
		return batchContestant(rows, batch, bn254SignatureVerifier())
	case strings.HasPrefix(workload, "bls-bn254"):
		return batchContestant(rows, batch, foldSignaturesOnBN254)
	case workload == "kzg":
		return batchContestant(rows[1:], batch, kzgVerifier(rows[0]))
	}
	log.Fatalf("no workload %s", workload)
	return contestant{}
}

func batchContestant[Item any](items []Item, batch int, verify func([]Item) bool) contestant {
	require(batch > 0 && len(items)%batch == 0, "the items are not a whole number of calls")
	verdicts := make([]bool, len(items)/batch)
	return contestant{
		jobs: len(items),
		pass: func() {
			for call := range verdicts {
				verdicts[call] = verify(items[call*batch:][:batch])
			}
		},
		isOne: func(job int) bool { return verdicts[job/batch] },
	}
}

func blstVerifier(rows []row) bool {
	items := make([]signed[*blst.P1Affine], len(rows))
	for i, r := range rows {
		items[i] = signed[*blst.P1Affine]{[]*blst.P1Affine{blstKey(r[0])}, r[1], r[2]}
	}
	return blstVerify(items)
}

func g1(bytes []byte) (p bn254.G1Affine) { must(p.SetBytes(bytes)); return p }
func g2(bytes []byte) (q bn254.G2Affine) { must(q.SetBytes(bytes)); return q }

// groth16BatchVerifier folds the proofs with random weights, as gnark itself does not.
func groth16BatchVerifier(key row) verifier {
	alpha, ic := g1(key[0]), []bn254.G1Affine{g1(key[4]), g1(key[5]), g1(key[6])}
	fixed := []bn254.G2Affine{g2(key[1]), g2(key[2]), g2(key[3])}
	for i := range fixed {
		fixed[i].Neg(&fixed[i])
	}
	return func(rows []row) bool {
		a, b, c := make([]bn254.G1Jac, len(rows)), make([]bn254.G2Affine, len(rows)), make([]bn254.G1Affine, len(rows))
		weights, inputs := make([]bnfr.Element, len(rows)), make([]bnfr.Element, len(ic))
		for i, random := range slices.Collect(slices.Chunk(randomWeights(len(rows)), weightBytes)) {
			point := g1(rows[i][0])
			a[i].ScalarMultiplication(a[i].FromAffine(&point), new(big.Int).SetBytes(random))
			b[i], c[i] = onTwist(rows[i][1]), g1(rows[i][2])
			inputs[0].Add(&inputs[0], weights[i].SetBytes(random))
			for k, encoded := range rows[i][3:] {
				var input bnfr.Element
				require(input.SetBytesCanonical(encoded) == nil, "a bad scalar")
				inputs[k+1].Add(&inputs[k+1], input.Mul(&input, &weights[i]))
			}
		}
		require(bn254.IsInSubGroupBatchG2(b), "a point is outside its subgroup")
		sums := make([]bn254.G1Affine, len(fixed))
		sums[0].ScalarMultiplication(&alpha, inputs[0].BigInt(new(big.Int)))
		must(sums[1].MultiExp(ic, inputs, oneThread))
		must(sums[2].MultiExp(c, weights, oneThread))
		return must(bn254.PairingCheck(append(bn254.BatchJacobianToAffineG1(a), sums...), append(b, fixed...)))
	}
}

// groth16Verifier checks one proof at a time, as gnark does, with gamma's and delta's lines prepared.
func groth16Verifier(key row) verifier {
	target := must(bn254.Pair([]bn254.G1Affine{g1(key[0])}, []bn254.G2Affine{g2(key[1])}))
	gamma, delta := g2(key[2]), g2(key[3])
	gammaLines, deltaLines := bn254.PrecomputeLines(*gamma.Neg(&gamma)), bn254.PrecomputeLines(*delta.Neg(&delta))
	constant, first, second := g1(key[4]), g1(key[5]), g1(key[6])
	return func(rows []row) bool {
		for _, r := range rows {
			var sum bn254.G1Jac
			sum.JointScalarMultiplication(&first, &second, new(big.Int).SetBytes(r[3]), new(big.Int).SetBytes(r[4]))
			inputs := *new(bn254.G1Affine).FromJacobian(sum.AddMixed(&constant))
			lines := [][2][len(bn254.LoopCounter)]bn254.LineEvaluationAff{gammaLines, deltaLines}
			fixed := must(bn254.MillerLoopFixedQ([]bn254.G1Affine{inputs, g1(r[2])}, lines))
			own := must(bn254.MillerLoop([]bn254.G1Affine{g1(r[0])}, []bn254.G2Affine{g2(r[1])}))
			if value := bn254.FinalExponentiation(&own, &fixed); !value.Equal(&target) {
				return false
			}
		}
		return true
	}
}

func kzgVerifier(setup row) verifier {
	var key kzg.VerifyingKey
	_, _, key.G1, key.G2[0] = bls12381.Generators()
	must(key.G2[1].SetBytes(setup[0]))
	for i, point := range key.G2 {
		key.Lines[i] = bls12381.PrecomputeLines(point)
	}
	return func(rows []row) bool {
		encoded := make([][]byte, 2*len(rows))
		for i, r := range rows {
			encoded[i], encoded[len(rows)+i] = r[0], r[3]
		}
		decoded := gnarkDecode(encoded, bls12381.IsInSubGroupBatchG1)
		commitments, proofs, points := decoded[:len(rows)], make([]kzg.OpeningProof, len(rows)), make([]fr.Element, len(rows))
		for i, r := range rows {
			proofs[i].H = decoded[len(rows)+i]
			require(points[i].SetBytesCanonical(r[1]) == nil && proofs[i].ClaimedValue.SetBytesCanonical(r[2]) == nil, "a bad scalar")
		}
		return kzg.BatchVerifyMultiPoints(commitments, proofs, points, key) == nil
	}
}
