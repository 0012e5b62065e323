package main

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bn254"
)

// forms holds gnark's two encodings of a point, and the standard one, which is put together from the coordinates.
type forms struct{ compressed, uncompressed, standard []byte }

func writePoints() {
	writeMultiples("bn254", ecc.BN254, bn254G1, bn254G2)
	writeMultiples("bls12-381", ecc.BLS12_381, bls12381G1, bls12381G2)
}

func writeMultiples(name string, curve ecc.ID, groups ...func(*big.Int) forms) {
	random, r := seeded(name+" points"), curve.ScalarField()
	var out []byte
	for i, multiply := range groups {
		line := func(label string, scalar *big.Int) {
			p := multiply(scalar)
			out = fmt.Appendf(out, "%x = %x  # g%d compressed %s\n", p.compressed, p.standard, i+1, label)
			out = fmt.Appendf(out, "%x = %x  # g%d uncompressed %s\n", p.uncompressed, p.standard, i+1, label)
		}
		line("infinity", big.NewInt(0))
		line("generator", big.NewInt(1))
		line("negated generator", new(big.Int).Sub(r, big.NewInt(1)))
		line("random 1", random.below(r))
		line("random 2", random.below(r))
	}
	write(name+".gnark.txt", out)
}

func bn254G1(scalar *big.Int) forms {
	p := new(bn254.G1Affine).ScalarMultiplicationBase(scalar)
	compressed, raw := p.Bytes(), p.RawBytes()
	return forms{compressed[:], raw[:], slices.Concat(p.X.Marshal(), p.Y.Marshal())}
}

func bn254G2(scalar *big.Int) forms {
	p := new(bn254.G2Affine).ScalarMultiplicationBase(scalar)
	compressed, raw := p.Bytes(), p.RawBytes()
	standard := slices.Concat(p.X.A1.Marshal(), p.X.A0.Marshal(), p.Y.A1.Marshal(), p.Y.A0.Marshal())
	return forms{compressed[:], raw[:], standard}
}

func bls12381G1(scalar *big.Int) forms {
	p := new(bls12381.G1Affine).ScalarMultiplicationBase(scalar)
	compressed, raw := p.Bytes(), p.RawBytes()
	return forms{compressed[:], raw[:], zcash(p.IsInfinity(), p.X.Marshal(), p.Y.Marshal())}
}

func bls12381G2(scalar *big.Int) forms {
	p := new(bls12381.G2Affine).ScalarMultiplicationBase(scalar)
	compressed, raw := p.Bytes(), p.RawBytes()
	standard := zcash(p.IsInfinity(), p.X.A1.Marshal(), p.X.A0.Marshal(), p.Y.A1.Marshal(), p.Y.A0.Marshal())
	return forms{compressed[:], raw[:], standard}
}

func zcash(infinity bool, coordinates ...[]byte) []byte {
	data := slices.Concat(coordinates...)
	if infinity {
		data[0] |= 0x40
	}
	return data
}
