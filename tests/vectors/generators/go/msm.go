package main

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/consensys/gnark-crypto/ecc"
)

func writeSums() {
	writeSumsOn("bn254", ecc.BN254, bn254G1, bn254G2)
	writeSumsOn("bls12-381", ecc.BLS12_381, bls12381G1, bls12381G2)
}

// Each point is a known multiple of the generator, and so is the sum.
func writeSumsOn(name string, curve ecc.ID, groups ...func(*big.Int) forms) {
	random, r := seeded(name+" msm"), curve.ScalarField()
	limit := new(big.Int).Lsh(big.NewInt(1), 256)
	a, k := random.below(r), random.below(limit)
	many := make([]*big.Int, 2*30)
	for i := range many {
		many[i] = random.below(limit)
	}
	var out []byte
	for i, multiply := range groups {
		line := func(label string, logarithmsAndScalars ...*big.Int) {
			var tokens []string
			sum := new(big.Int)
			for at := 0; at < len(logarithmsAndScalars); at += 2 {
				logarithm, scalar := logarithmsAndScalars[at], logarithmsAndScalars[at+1]
				tokens = append(tokens, fmt.Sprintf("%x %064x", multiply(new(big.Int).Mod(logarithm, r)).standard, scalar))
				sum.Add(sum, new(big.Int).Mul(logarithm, scalar))
			}
			out = fmt.Appendf(out, "%s = %x  # g%d %s\n", strings.Join(tokens, " "), multiply(sum.Mod(sum, r)).standard, i+1, label)
		}
		line("one term", a, k)
		line("scalar 0", a, new(big.Int))
		line("scalar r", a, r)
		line("largest scalar", a, new(big.Int).Sub(limit, big.NewInt(1)))
		line("infinity", new(big.Int), k, a, big.NewInt(1))
		line("equal points", a, k, a, k)
		line("opposite points", a, k, new(big.Int).Neg(a), k)
		line("30 terms", many...)
	}
	write(name+".msm.txt", out)
}
