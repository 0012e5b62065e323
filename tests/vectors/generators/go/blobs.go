package main

import (
	"crypto/sha256"
	"fmt"
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
	kzg "github.com/crate-crypto/go-eth-kzg"
)

// namedBlob is named_blob of tests/support/blobs.cpp.
func namedBlob(name string) *kzg.Blob {
	hashed := func(i int) *big.Int {
		digest := sha256.Sum256(fmt.Appendf(nil, "%s %d", name, i))
		digest[0] &= 0x3f
		return new(big.Int).SetBytes(digest[:])
	}
	return newBlob(func(i int) *big.Int {
		switch {
		case name == "zero", name == "sparse" && i != 1234:
			return new(big.Int)
		case name == "constant":
			return new(big.Int).Sub(ecc.BLS12_381.ScalarField(), big.NewInt(1))
		case name == "repeated":
			return hashed(i % 64)
		}
		return hashed(i)
	})
}

func writeBlobs() {
	context := must(kzg.NewContext4096Secure())
	random, r := seeded("blobs"), ecc.BLS12_381.ScalarField()
	root := new(big.Int).Exp(big.NewInt(7), new(big.Int).Div(r, big.NewInt(kzg.ScalarsPerBlob)), r)
	var out []byte
	for i, name := range []string{"random", "zero", "constant", "repeated", "sparse", "another"} {
		blob := namedBlob(name)
		commitment := must(context.BlobToKZGCommitment(blob, 1))
		z := random.below(r)
		if i%2 == 1 {
			z.Exp(root, z, r)
		}
		proofAtZ, y, err := context.ComputeKZGProof(blob, scalar(z), 1)
		check(err)
		cells, proofs, err := context.ComputeCellsAndKZGProofs(blob, 1)
		check(err)
		digest := sha256.New()
		for _, cell := range cells {
			digest.Write(cell[:])
		}
		for _, proof := range proofs {
			digest.Write(proof[:])
		}
		out = fmt.Appendf(out, "%x %x %x %x %x = %x  # %s\n", commitment,
			must(context.ComputeBlobKZGProof(blob, commitment, 1)), scalar(z), proofAtZ, y, digest.Sum(nil), name)
	}
	write("kzg/blobs.txt", out)
}
