package main

import (
	"bytes"
	"math/big"
	"slices"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr/pedersen"
	groth16 "github.com/consensys/gnark/backend/groth16/bn254"
	"github.com/consensys/gnark/logger"
)

var bn254Tag = []byte("BLS_SIG_BN254G1_XMD:SHA-256_SVDW_RO_POP_")

// gnarkVerifier is gnark's own Verify, for one commitment that covers the first input. It makes the subgroup tests.
func gnarkVerifier(head row) verifier {
	logger.Disable()
	key := groth16.VerifyingKey{
		CommitmentKeys:               []pedersen.VerifyingKey{{G: g2(head[8]), GSigmaNeg: g2(head[9])}},
		PublicAndCommitmentCommitted: [][]int{{1}},
	}
	key.G1.Alpha, key.G1.K = g1(head[0]), []bn254.G1Affine{g1(head[4]), g1(head[5]), g1(head[6]), g1(head[7])}
	key.G2.Beta, key.G2.Gamma, key.G2.Delta = g2(head[1]), g2(head[2]), g2(head[3])
	require(key.Precompute() == nil, "a bad key")
	return func(rows []row) bool {
		for _, r := range rows {
			proof := groth16.Proof{
				Ar: g1(r[0]), Bs: onTwist(r[1]), Krs: g1(r[2]), Commitments: []bn254.G1Affine{g1(r[5])}, CommitmentPok: g1(r[6]),
			}
			inputs := make(fr.Vector, 2)
			require(inputs[0].SetBytesCanonical(r[3]) == nil && inputs[1].SetBytesCanonical(r[4]) == nil, "a bad scalar")
			if groth16.Verify(&proof, &key, inputs) != nil {
				return false
			}
		}
		return true
	}
}

// onTwist leaves the subgroup test to its caller.
func onTwist(encoded []byte) (q bn254.G2Affine) {
	decoder := bn254.NewDecoder(bytes.NewReader(encoded), bn254.NoSubgroupChecks())
	require(decoder.Decode(&q) == nil && q.IsOnCurve(), "a bad point")
	return q
}

// bn254SignatureVerifier checks one signature at a time. The generator's lines are prepared, and so are
// those of a key that comes twice in a row.
func bn254SignatureVerifier() verifier {
	type lines = [2][len(bn254.LoopCounter)]bn254.LineEvaluationAff
	_, _, _, generator := bn254.Generators()
	generatorLines := bn254.PrecomputeLines(*generator.Neg(&generator))
	var last []byte
	var keyLines *lines
	return func(rows []row) bool {
		r := rows[0]
		hash, signature := must(bn254.HashToG1(r[1], bn254Tag)), g1(r[2])
		if !bytes.Equal(r[0], last) {
			last, keyLines = r[0], nil
			return must(bn254.PairingCheck([]bn254.G1Affine{hash, signature}, []bn254.G2Affine{g2(r[0]), generator}))
		}
		if keyLines == nil {
			prepared := bn254.PrecomputeLines(g2(r[0]))
			keyLines = &prepared
		}
		return must(bn254.PairingCheckFixedQ([]bn254.G1Affine{hash, signature}, []lines{*keyLines, generatorLines}))
	}
}

// foldSignaturesOnBN254 uses random weights, and merges the pairs if all have one key. gnark-crypto has no such call.
func foldSignaturesOnBN254(rows []row) bool {
	hashes, signatures := make([]bn254.G1Affine, len(rows)), make([]bn254.G1Affine, len(rows))
	random, weights := slices.Collect(slices.Chunk(randomWeights(len(rows)), weightBytes)), make([]fr.Element, len(rows))
	for i, r := range rows {
		hashes[i], signatures[i] = must(bn254.HashToG1(r[1], bn254Tag)), g1(r[2])
		weights[i].SetBytes(random[i])
	}
	_, _, _, generator := bn254.Generators()
	ps := []bn254.G1Affine{*must(new(bn254.G1Affine).MultiExp(signatures, weights, oneThread))}
	qs := []bn254.G2Affine{*generator.Neg(&generator)}
	if !slices.ContainsFunc(rows, func(r row) bool { return !bytes.Equal(r[0], rows[0][0]) }) {
		sum := must(new(bn254.G1Affine).MultiExp(hashes, weights, oneThread))
		return must(bn254.PairingCheck(append(ps, *sum), append(qs, g2(rows[0][0]))))
	}
	weighted := make([]bn254.G1Jac, len(rows))
	for i, r := range rows {
		weighted[i].ScalarMultiplication(weighted[i].FromAffine(&hashes[i]), new(big.Int).SetBytes(random[i]))
		qs = append(qs, onTwist(r[0]))
	}
	require(bn254.IsInSubGroupBatchG2(qs[1:]), "a point is outside its subgroup")
	return must(bn254.PairingCheck(append(ps, bn254.BatchJacobianToAffineG1(weighted)...), qs))
}
