package main

import (
	"crypto/rand"
	"encoding/hex"
	"math/big"
	"os"
	"strconv"
	"strings"

	"github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/kzg"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	blst "github.com/supranational/blst/bindings/go"
)

// A row is the tokens of one line of runner-verify's file.
type row [][]byte

// A verifier says whether all of the rows of a call are true.
type verifier func([]row) bool

// verifyContestant takes WORKLOAD BATCH FILE. The file must hold only true items.
func verifyContestant(args []string) contestant {
	require(len(args) == 3, "expected verify WORKLOAD BATCH FILE")
	batch := must(strconv.Atoi(args[1]))
	var rows []row
	for line := range strings.Lines(string(must(os.ReadFile(args[2])))) {
		var tokens row
		for token := range strings.FieldsSeq(line) {
			tokens = append(tokens, must(hex.DecodeString(token)))
		}
		rows = append(rows, tokens)
	}

	var verify verifier
	switch args[0] {
	case "bls", "bls-same-message":
		verify = blstVerifier(args[0] != "bls")
	case "groth16-bn254":
		verify, rows = groth16Verifier(rows[0]), rows[1:]
	case "kzg":
		verify, rows = kzgVerifier(rows[0]), rows[1:]
	}
	require(verify != nil && batch > 0 && len(rows)%batch == 0, "no such workload, or a call cut short")
	verdicts := make([]bool, len(rows)/batch)
	return contestant{
		jobs: len(rows),
		pass: func() {
			for call := range verdicts {
				verdicts[call] = verify(rows[call*batch:][:batch])
			}
		},
		isOne: func(job int) bool { return verdicts[job/batch] },
	}
}

func blstVerifier(sameMessage bool) verifier {
	const bits = 64
	dst := []byte("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_")
	blst.SetMaxProcs(1)
	return func(rows []row) bool {
		keys, signatures := make([]*blst.P1Affine, len(rows)), make([]*blst.P2Affine, len(rows))
		messages := make([]blst.Message, len(rows))
		for i, r := range rows {
			keys[i], messages[i] = new(blst.P1Affine).Uncompress(r[0]), r[1]
			signatures[i] = new(blst.P2Affine).Uncompress(r[2])
			require(keys[i].KeyValidate() && signatures[i].SigValidate(false), "a bad point")
		}
		key, signature := keys[0], signatures[0]
		if len(rows) > 1 {
			random := make([]byte, 32*len(rows))
			must(rand.Read(random))
			if !sameMessage {
				next := func(weight *blst.Scalar) {
					weight.FromBEndian(random[:32])
					random = random[32:]
				}
				return signature.MultipleAggregateVerify(signatures, false, keys, false, messages, dst, next, bits)
			}
			random = random[:len(rows)*bits/8]
			key = blst.P1AffinesMult(keys, random, bits).ToAffine()
			signature = blst.P2AffinesMult(signatures, random, bits).ToAffine()
		}
		return signature.Verify(false, key, false, messages[0], dst)
	}
}

// groth16Verifier checks one proof at a time, since gnark has no batch check, with gamma's and delta's lines prepared.
func groth16Verifier(key row) verifier {
	g1 := func(bytes []byte) (p bn254.G1Affine) { must(p.SetBytes(bytes)); return p }
	g2 := func(bytes []byte) (q bn254.G2Affine) { must(q.SetBytes(bytes)); return q }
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
		commitments, proofs, points := make([]kzg.Digest, len(rows)), make([]kzg.OpeningProof, len(rows)), make([]fr.Element, len(rows))
		for i, r := range rows {
			must(commitments[i].SetBytes(r[0]))
			must(proofs[i].H.SetBytes(r[3]))
			require(points[i].SetBytesCanonical(r[1]) == nil && proofs[i].ClaimedValue.SetBytesCanonical(r[2]) == nil, "a bad scalar")
		}
		return kzg.BatchVerifyMultiPoints(commitments, proofs, points, key) == nil
	}
}
