package main

import (
	"fmt"

	blst "github.com/supranational/blst/bindings/go"
)

func writeHashes() {
	random := seeded("hash")
	var out []byte
	for i, hash := range []func(message, dst []byte) []byte{
		func(message, dst []byte) []byte { return blst.HashToG1(message, dst).Serialize() },
		func(message, dst []byte) []byte { return blst.HashToG2(message, dst).Serialize() },
	} {
		line := func(dst []byte, size int) {
			message := random.bytes(size)
			out = fmt.Appendf(out, "%x %s = %x  # g%d %d-byte DST, %d-byte message\n",
				dst, token(message), hash(message, dst), i+1, len(dst), size)
		}
		usual := fmt.Appendf(nil, "PAIRLANE-V01-CS01-with-BLS12381G%d_XMD:SHA-256_SSWU_RO_", i+1)
		for _, size := range []int{0, 1, 55, 64, 200} {
			line(usual, size)
		}
		line(random.bytes(1), 1)
		line(random.bytes(255), 55)
		line(random.bytes(256), 64)
		line(random.bytes(300), 200)
		line(random.bytes(300), 0)
	}
	write("bls/hash.txt", out)
}
