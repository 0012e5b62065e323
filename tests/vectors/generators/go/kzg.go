package main

import (
	"fmt"
	"log"
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
	kzg "github.com/crate-crypto/go-eth-kzg"
)

type opening struct {
	commitment kzg.KZGCommitment
	z, y       kzg.Scalar
	proof      kzg.KZGProof
}

func scalar(n *big.Int) (s kzg.Scalar) {
	n.FillBytes(s[:])
	return s
}

// newBlob takes a polynomial's values on the domain, in Ethereum's bit-reversed order.
func newBlob(value func(i int) *big.Int) *kzg.Blob {
	var blob kzg.Blob
	for i := range kzg.ScalarsPerBlob {
		value(i).FillBytes(blob[32*i : 32*(i+1)])
	}
	return &blob
}

func writeOpenings() {
	context := must(kzg.NewContext4096Secure())
	random, r := seeded("kzg"), ecc.BLS12_381.ScalarField()
	zero, one := big.NewInt(0), big.NewInt(1)
	last := new(big.Int).Sub(r, one)

	var out []byte
	line := func(label string, o opening, expected bool) {
		if (context.VerifyKZGProof(o.commitment, o.z, o.y, o.proof) == nil) != expected {
			log.Panicf("go-eth-kzg disagrees on %s", label)
		}
		out = fmt.Appendf(out, "%x %x %x %x = %t  # %s\n", o.commitment, o.z, o.y, o.proof, expected, label)
	}
	open := func(label string, blob *kzg.Blob, z *big.Int) opening {
		proof, y, err := context.ComputeKZGProof(blob, scalar(z), 1)
		check(err)
		o := opening{must(context.BlobToKZGCommitment(blob, 1)), scalar(z), y, proof}
		line(label, o, true)
		return o
	}
	randomBlob := func() *kzg.Blob { return newBlob(func(int) *big.Int { return random.below(r) }) }
	constant := func(c *big.Int) *kzg.Blob { return newBlob(func(int) *big.Int { return c }) }

	nothing := open("zero polynomial", constant(zero), random.below(r))
	open("zero polynomial, z = 0", constant(zero), zero)
	open("constant polynomial", constant(random.below(r)), random.below(r))
	open("constant polynomial 1", constant(one), random.below(r))
	open("constant polynomial r-1, z = r-1", constant(last), last)

	shared := randomBlob()
	open("shared polynomial, z = 0", shared, zero)
	open("shared polynomial, z = 1", shared, one)
	open("shared polynomial, z = r-1", shared, last)
	root := new(big.Int).Exp(big.NewInt(7), new(big.Int).Div(last, big.NewInt(kzg.ScalarsPerBlob)), r)
	open("shared polynomial, z = the domain's generator", shared, root)
	z := random.below(r)
	a := open("shared polynomial, shared z", shared, z)
	b := open("random polynomial, shared z", randomBlob(), z)
	vanishing := randomBlob()
	clear(vanishing[:32])
	open("random polynomial, z = 1, y = 0", vanishing, one)
	for i := range 8 {
		open(fmt.Sprintf("random %d", i+1), randomBlob(), random.below(r))
	}

	next := func(s kzg.Scalar) kzg.Scalar {
		n := new(big.Int).SetBytes(s[:])
		return scalar(n.Add(n, one).Mod(n, r))
	}
	line("y plus 1", opening{a.commitment, a.z, next(a.y), a.proof}, false)
	line("z plus 1", opening{a.commitment, next(a.z), a.y, a.proof}, false)
	line("commitment of another polynomial", opening{b.commitment, a.z, a.y, a.proof}, false)
	line("proof of another polynomial", opening{a.commitment, a.z, a.y, b.proof}, false)
	line("proof at infinity", opening{a.commitment, a.z, a.y, nothing.proof}, false)
	line("zero polynomial, y = 1", opening{nothing.commitment, nothing.z, scalar(one), nothing.proof}, false)
	write("kzg/openings.txt", out)
}
