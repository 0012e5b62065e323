package main

import (
	"fmt"
	"hash"
	"log"
	"math/big"
	"slices"
	"strings"

	"github.com/consensys/gnark-crypto/ecc/bn254"
	"github.com/consensys/gnark-crypto/ecc/bn254/fp"
	"github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

// expand is expand_message_xmd of RFC 9380, for 96 bytes. gnark-crypto has it only with SHA-256.
func expand(newHash func() hash.Hash, message, dst []byte) (out []byte) {
	digest := func(parts ...[]byte) []byte {
		h := newHash()
		must(h.Write(slices.Concat(parts...)))
		return h.Sum(nil)
	}
	if len(dst) > 255 {
		dst = digest([]byte("H2C-OVERSIZE-DST-"), dst)
	}
	dst = append(slices.Clone(dst), byte(len(dst)))
	seed := digest(make([]byte, newHash().BlockSize()), message, []byte{0, 96, 0}, dst)
	for block, number := make([]byte, len(seed)), byte(1); number <= 3; number++ {
		for i := range block {
			block[i] ^= seed[i]
		}
		block = digest(block, []byte{number}, dst)
		out = append(out, block...)
	}
	return out
}

func hashToBN254(hashName string, message, dst []byte) (point bn254.G1Affine) {
	for uniform := range slices.Chunk(expand(hashes[hashName], message, dst), 48) {
		image := bn254.MapToCurve1(new(fp.Element).SetBytes(uniform))
		point.Add(&point, &image)
	}
	if hashName == "sha256" && len(dst) <= 255 && point != must(bn254.HashToG1(message, dst)) {
		log.Panic("gnark-crypto hashes otherwise")
	}
	return point
}

func writeHashesToBN254() {
	random := seeded("bn254 hash")
	var out []byte
	for _, hashName := range []string{"sha256", "keccak256"} {
		// With a tag of 43 bytes, a message of 88 leaves one byte of Keccak's block for both ends of its padding.
		for _, sizes := range [][2]int{{43, 0}, {43, 32}, {43, 87}, {43, 88}, {43, 89}, {43, 500}, {1, 1}, {255, 55}, {256, 64}} {
			dst, message := random.bytes(sizes[0]), random.bytes(sizes[1])
			point := hashToBN254(hashName, message, dst)
			out = fmt.Appendf(out, "%x %s = %x  # %s\n", dst, token(message), point.Marshal(), hashName)
		}
	}
	var half fp.Element
	half.SetOne().Halve()
	elements := []fp.Element{{}, half, *new(fp.Element).Neg(&half)}
	for n := range uint64(16) {
		elements = append(elements, fp.NewElement(n+1))
	}
	for _, u := range elements {
		point := bn254.MapToCurve1(&u)
		out = fmt.Appendf(out, "%x = %x  # map\n", u.Marshal(), point.Marshal())
	}
	write("bls/bn254.hash.txt", out)
}

func writeSignaturesOnBN254() {
	random := seeded("bn254 signatures")
	_, _, g1, g2 := bn254.Generators()
	type part struct {
		signers int
		message []byte
	}
	var out []byte
	for _, hashName := range []string{"sha256", "keccak256", "none", "compressed"} {
		dst := "BLS_SIG_BN254G1_XMD:SHA-256_SVDW_RO_POP_"
		function := "sha256"
		if hashName == "keccak256" {
			dst, function = strings.Replace(dst, "SHA", "KECCAK", 1), hashName
		}
		line := func(note string, offset int64, parts ...part) {
			var signature bn254.G1Affine
			var ps []bn254.G1Affine
			var qs []bn254.G2Affine
			signature.ScalarMultiplication(&g1, big.NewInt(offset))
			for _, p := range parts {
				point := hashToBN254(function, p.message, []byte(dst))
				var keys []string
				for range p.signers {
					secret := random.below(fr.Modulus())
					key := new(bn254.G2Affine).ScalarMultiplication(&g2, secret)
					signature.Add(&signature, new(bn254.G1Affine).ScalarMultiplication(&point, secret))
					ps, qs = append(ps, point), append(qs, *key)
					if compressed := key.Bytes(); hashName == "compressed" {
						keys = append(keys, token(compressed[:]))
					} else {
						keys = append(keys, token(key.Marshal()))
					}
				}
				if hashName == "none" {
					p.message = point.Marshal()
				}
				out = fmt.Appendf(out, "%s %s ", strings.Join(keys, "+"), token(p.message))
			}
			encoded := signature.Marshal()
			if compressed := signature.Bytes(); hashName == "compressed" {
				encoded = compressed[:]
			}
			verdict := must(bn254.PairingCheck(append(ps, *signature.Neg(&signature)), append(qs, g2)))
			out = fmt.Appendf(out, "%x = %t  # %s, %s\n", encoded, verdict, hashName, note)
		}
		line("one key", 0, part{1, random.bytes(32)})
		line("the empty message", 0, part{1, nil})
		line("plus the generator", 1, part{1, random.bytes(32)})
		line("minus the generator", -1, part{1, random.bytes(32)})
		line("summed keys", 0, part{3, random.bytes(32)})
		line("two messages", 0, part{1, random.bytes(8)}, part{2, random.bytes(200)})
	}
	write("bls/bn254.txt", out)
}
