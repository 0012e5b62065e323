// Writes keys and proofs in the layout of gnark 0.9 and 0.10 into the folder named by its argument.
package main

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"io"
	"log"
	seeded "math/rand/v2"
	"os"
	"path/filepath"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/r1cs"
	"github.com/consensys/gnark/logger"
)

// circuit states that X = W[0] W[1].
type circuit struct {
	X           frontend.Variable `gnark:",public"`
	W           [2]frontend.Variable
	commitments int
}

func (c *circuit) Define(api frontend.API) error {
	api.AssertIsEqual(c.X, api.Mul(c.W[0], c.W[1]))
	for _, wire := range c.W[:c.commitments] {
		api.AssertIsDifferent(must(api.(frontend.Committer).Commit(c.X, wire)), wire)
	}
	return nil
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run . FOLDER")
	}
	logger.Disable()
	rand.Reader = seeded.NewChaCha8([32]byte{})
	r := ecc.BN254.ScalarField()
	var out bytes.Buffer
	for commitments := range 3 {
		system := must(frontend.Compile(r, r1cs.NewBuilder, &circuit{commitments: commitments}))
		provingKey, key, err := groth16.Setup(system)
		check(err)
		full := must(frontend.NewWitness(&circuit{X: 35, W: [2]frontend.Variable{5, 7}}, r))
		proof := must(groth16.Prove(system, provingKey, full))
		check(groth16.Verify(proof, key, must(full.Public())))
		check(json.NewEncoder(&out).Encode(map[string]any{"key": inHex(key), "proof": inHex(proof), "publicSignals": []int{35}}))
	}
	check(os.WriteFile(filepath.Join(os.Args[1], "groth16/gnark-0.10.jsonl"), out.Bytes(), 0o644))
}

func inHex(value io.WriterTo) string {
	var buffer bytes.Buffer
	must(value.WriteTo(&buffer))
	return hex.EncodeToString(buffer.Bytes())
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
