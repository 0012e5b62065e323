// Writes known answers made by gnark, blst and go-eth-kzg into the folder named by its argument.
package main

import (
	"crypto/sha256"
	"encoding/hex"
	"log"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run . FOLDER")
	}
	check(os.Chdir(os.Args[1]))
	writeGroth16()
	writeCommitments()
	writeLikeSP1()
	writeHashesToBN254()
	writeSignaturesOnBN254()
	writePoints()
	writeSums()
	writeHashes()
	writeVariants()
	writeSigning()
	writeOpenings()
	writeBlobs()
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func write(name string, data []byte) {
	check(os.MkdirAll(filepath.Dir(name), 0o755))
	check(os.WriteFile(name, data, 0o644))
}

// token is lower-case hex, or "0x" for no bytes.
func token(data []byte) string {
	if len(data) == 0 {
		return "0x"
	}
	return hex.EncodeToString(data)
}

// stream is a reproducible source of bytes. Each job has its own, so that changing one leaves the others alone.
type stream struct{ *rand.ChaCha8 }

func seeded(name string) stream {
	return stream{rand.NewChaCha8(sha256.Sum256([]byte("pairlane " + name)))}
}

func (s stream) bytes(count int) []byte {
	data := make([]byte, count)
	must(s.Read(data))
	return data
}

func (s stream) below(bound *big.Int) *big.Int {
	n := new(big.Int).SetBytes(s.bytes(64))
	return n.Mod(n, bound)
}
