package main

import (
	"fmt"
	"strings"

	blst "github.com/supranational/blst/bindings/go"
)

// signer gives the public half of a key, and its signatures, for one choice of groups.
type signer struct {
	keys, signatures string
	public           func(*blst.SecretKey) []byte
	sign             func(key *blst.SecretKey, message []byte, dst string) []byte
}

var signers = []signer{
	{"g1", "G2", func(key *blst.SecretKey) []byte { return new(blst.P1Affine).From(key).Compress() },
		func(key *blst.SecretKey, message []byte, dst string) []byte {
			return new(blst.P2Affine).Sign(key, message, []byte(dst)).Compress()
		}},
	{"g2", "G1", func(key *blst.SecretKey) []byte { return new(blst.P2Affine).From(key).Compress() },
		func(key *blst.SecretKey, message []byte, dst string) []byte {
			return new(blst.P1Affine).Sign(key, message, []byte(dst)).Compress()
		}},
}

func writeSigning() {
	random := seeded("signing")
	var text strings.Builder
	for _, with := range signers {
		suite := "BLS12381" + with.signatures + "_XMD:SHA-256_SSWU_RO_"
		for _, scheme := range [][2]string{{"basic", "NUL_"}, {"aug", "AUG_"}, {"pop", "POP_"}} {
			for _, extra := range []int{0, 45} {
				seed, info, message := random.bytes(32+extra), random.bytes(extra), random.bytes(extra)
				key := blst.KeyGen(seed, info)
				public, signed := with.public(key), message
				if scheme[0] == "aug" {
					signed = append(with.public(key), message...)
				}
				for _, field := range [][]byte{seed, info, message, key.Serialize(), public,
					with.sign(key, signed, "BLS_SIG_"+suite+scheme[1]), with.sign(key, public, "BLS_POP_"+suite+"POP_")} {
					text.WriteString(token(field) + " ")
				}
				fmt.Fprintf(&text, "= true  # %s %s\n", with.keys, scheme[0])
			}
		}
	}
	write("bls/signing.txt", []byte(text.String()))
}
