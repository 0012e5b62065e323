package main

import (
	"bytes"
	"crypto/rand"
	"math/big"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	blst "github.com/supranational/blst/bindings/go"
)

// Both peers get the same method, which is faster than blst's own MultipleAggregateVerify: one multi-scalar
// multiplication for the signatures, one for the keys of each message, and one Miller loop for all.

const weightBytes = 8

var (
	dst       = []byte("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_")
	oneThread = ecc.MultiExpConfig{NbTasks: 1}
)

// A signed message has keys that were validated before.
type signed[Key any] struct {
	keys               []Key
	message, signature []byte
}

// eachMessage gives the bounds of each run of items that have the same message.
func eachMessage[Key any](items []signed[Key], visit func(first, end int)) {
	for first, end := 0, 0; first < len(items); first = end {
		for end < len(items) && bytes.Equal(items[end].message, items[first].message) {
			end++
		}
		visit(first, end)
	}
}

func randomWeights(count int) []byte {
	weights := make([]byte, count*weightBytes)
	must(rand.Read(weights))
	return weights
}

func blstKey(compressed []byte) *blst.P1Affine {
	key := new(blst.P1Affine).Uncompress(compressed)
	require(key != nil && key.KeyValidate(), "a bad key")
	return key
}

var blstMinusGenerator = *new(blst.P1).Sub(blst.P1Generator()).ToAffine()

func blstVerify(items []signed[*blst.P1Affine]) bool {
	keys, signatures := make([]*blst.P1Affine, len(items)), make([]*blst.P2Affine, len(items))
	for i, item := range items {
		keys[i], signatures[i] = item.keys[0], new(blst.P2Affine).Uncompress(item.signature)
		require(signatures[i] != nil && signatures[i].SigValidate(false), "a bad signature")
		if len(item.keys) > 1 {
			keys[i] = blst.P1AffinesAdd(item.keys).ToAffine()
		}
	}
	p, q := []blst.P1Affine{blstMinusGenerator}, []blst.P2Affine{*signatures[0]}
	if len(items) == 1 {
		p, q = append(p, *keys[0]), append(q, *blst.HashToG2(items[0].message, dst).ToAffine())
	} else {
		weights := randomWeights(len(items))
		q[0] = *blst.P2AffinesMult(signatures, weights, 8*weightBytes).ToAffine()
		var sums blst.P1s
		var hashes blst.P2s
		eachMessage(items, func(first, end int) {
			sums = append(sums, *blst.P1AffinesMult(keys[first:end], weights[first*weightBytes:], 8*weightBytes))
			hashes = append(hashes, *blst.HashToG2(items[first].message, dst))
		})
		p, q = append(p, sums.ToAffine()...), append(q, hashes.ToAffine()...)
	}
	value, one := blst.Fp12MillerLoopN(q, p), blst.Fp12One()
	value.FinalExp()
	return value.Equals(&one)
}

// gnarkDecode tests the subgroup of all the points at once, where that is faster.
func gnarkDecode[Point any](encoded [][]byte, allInGroup func([]Point) bool) []Point {
	points := make([]Point, len(encoded))
	decoder := bls12381.NewDecoder(bytes.NewReader(slices.Concat(encoded...)), bls12381.NoSubgroupChecks())
	for i := range points {
		require(decoder.Decode(&points[i]) == nil, "a bad point")
	}
	require(allInGroup(points), "a point is outside its subgroup")
	return points
}

func gnarkKey(compressed []byte) (key bls12381.G1Affine) {
	must(key.SetBytes(compressed))
	return key
}

func gnarkVerify(items []signed[bls12381.G1Affine]) bool {
	keys, encoded := make([]bls12381.G1Affine, len(items)), make([][]byte, len(items))
	for i, item := range items {
		keys[i], encoded[i] = item.keys[0], item.signature
		if len(item.keys) > 1 {
			var sum bls12381.G1Jac
			for k := range item.keys {
				sum.AddMixed(&item.keys[k])
			}
			keys[i].FromJacobian(&sum)
		}
	}
	signatures := gnarkDecode(encoded, bls12381.IsInSubGroupBatchG2)
	_, _, generator, _ := bls12381.Generators()
	p, q := []bls12381.G1Affine{*generator.Neg(&generator)}, []bls12381.G2Affine{signatures[0]}
	weights := make([]fr.Element, len(items))
	if len(items) > 1 {
		for i, random := range slices.Collect(slices.Chunk(randomWeights(len(items)), weightBytes)) {
			weights[i].SetBytes(random)
		}
		must(q[0].MultiExp(signatures, weights, oneThread))
	}
	eachMessage(items, func(first, end int) {
		key := keys[first]
		if end > first+1 {
			must(key.MultiExp(keys[first:end], weights[first:end], oneThread))
		} else if len(items) > 1 {
			key.ScalarMultiplication(&key, weights[first].BigInt(new(big.Int)))
		}
		p, q = append(p, key), append(q, must(bls12381.HashToG2(items[first].message, dst)))
	})
	return must(bls12381.PairingCheck(p, q))
}

// signatureContestant takes rows of MESSAGE SIGNATURE KEY..., and validates the keys off the clock.
func signatureContestant[Key any](rows []row, batch int, decode func([]byte) Key, verify func([]signed[Key]) bool) contestant {
	items := make([]signed[Key], len(rows))
	for i, r := range rows {
		items[i].message, items[i].signature = r[0], r[1]
		for _, key := range r[2:] {
			items[i].keys = append(items[i].keys, decode(key))
		}
	}
	return batchContestant(items, batch, verify)
}

func keyContestant(rows []row, peer string) contestant {
	return batchContestant(rows, 1, func(rows []row) bool {
		if peer == "blst" {
			return !slices.ContainsFunc(rows[0], func(key []byte) bool { return blstKey(key) == nil })
		}
		keys := gnarkDecode(rows[0], bls12381.IsInSubGroupBatchG1)
		return !slices.ContainsFunc(keys, func(key bls12381.G1Affine) bool { return key.IsInfinity() })
	})
}
