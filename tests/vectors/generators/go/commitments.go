package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"log"
	"math/big"
	"reflect"
	"slices"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/r1cs"
	"github.com/consensys/gnark/std/rangecheck"
	"golang.org/x/crypto/sha3"
)

// committing states that Z = X[0] X[1] W[0] W[1]. Its names are not in alphabetical order.
type committing struct {
	Z     frontend.Variable `gnark:",public"`
	W     [2]frontend.Variable
	X     [2]frontend.Variable `gnark:",public"`
	wires string
}

func (c *committing) Define(api frontend.API) error {
	api.AssertIsEqual(c.Z, api.Mul(c.X[0], c.X[1], c.W[0], c.W[1]))
	commit := func(wires ...frontend.Variable) frontend.Variable {
		challenge := must(api.(frontend.Committer).Commit(wires...))
		api.AssertIsDifferent(challenge, c.W[0])
		return challenge
	}
	switch c.wires {
	case "private":
		commit(c.W[0], c.W[1])
	case "public":
		commit(c.X[1], c.Z)
	case "several":
		first := commit(c.X[0], c.W[0])
		second := commit(first, c.W[1])
		commit(c.Z, c.X[1], second, first, c.W[0])
	case "range check":
		rangecheck.New(api).Check(c.W[0], 16)
	}
	return nil
}

type job struct {
	Note     string `json:"note"`
	Expected string `json:"expected"`
	Proof    string `json:"proof"`
	Inputs   any    `json:"publicSignals"`
}

var hashes = map[string]func() hash.Hash{"sha256": sha256.New, "keccak256": sha3.NewLegacyKeccak256}

func writeCommitments() {
	for curve, name := range map[ecc.ID]string{ecc.BN254: "bn254", ecc.BLS12_381: "bls12-381"} {
		var out bytes.Buffer
		for _, c := range [][2]string{
			{"none", "rfc9380"}, {"private", "sha256"}, {"public", "rfc9380"}, {"range check", "keccak256"}, {"several", "keccak256"},
		} {
			check(json.NewEncoder(&out).Encode(proveCommitting(curve, c[0], c[1])))
		}
		write("groth16/gnark-"+name+".circuits.jsonl", out.Bytes())
	}
}

func proveCommitting(curve ecc.ID, wires, hashName string) map[string]any {
	defer useForRandomness(seeded(curve.String() + wires))()
	r := curve.ScalarField()
	system := must(frontend.Compile(r, r1cs.NewBuilder, &committing{wires: wires}))
	provingKey, key, err := groth16.Setup(system)
	check(err)
	var proverOptions []backend.ProverOption
	var options []backend.VerifierOption
	if newHash, isNamed := hashes[hashName]; isNamed {
		proverOptions = append(proverOptions, backend.WithProverHashToFieldFunction(newHash()))
		options = append(options, backend.WithVerifierHashToFieldFunction(newHash()))
	}
	// gnark's JSON writes an X[0] of r - 3 as -3.
	statement := func(w int64) *committing {
		return &committing{Z: -3 * 100003 * w * 7, W: [2]frontend.Variable{w, 7}, X: [2]frontend.Variable{-3, 100003}}
	}
	full := must(frontend.NewWitness(statement(5), r))
	proof := must(groth16.Prove(system, provingKey, full, proverOptions...))
	other := must(groth16.Prove(system, provingKey, must(frontend.NewWitness(statement(6), r)), proverOptions...))

	var jobs []job
	add := func(note string, expected bool, proof groth16.Proof, w int64) {
		public := must(frontend.NewWitness(statement(w), r, frontend.PublicOnly()))
		if (groth16.Verify(proof, key, public, options...) == nil) != expected {
			log.Panicf("%s, %s: gnark disagrees", wires, note)
		}
		writeTo := proof.WriteTo
		if len(jobs)%2 == 1 {
			writeTo = proof.WriteRawTo
		}
		jobs = append(jobs, job{note, fmt.Sprint(expected), token(encode(writeTo)), public.Vector()})
	}
	// tampered gives a copy of the proof, after a change to one of its fields.
	tampered := func(field string, change func(own, others reflect.Value)) groth16.Proof {
		copied := groth16.NewProof(curve)
		must(copied.ReadFrom(bytes.NewReader(encode(proof.WriteTo))))
		change(reflect.ValueOf(copied).Elem().FieldByName(field), reflect.ValueOf(other).Elem().FieldByName(field))
		return copied
	}
	add("valid", true, proof, 5)
	add("valid", true, other, 6)
	add("other inputs", false, proof, 6)
	if wires != "none" {
		add("tampered commitment", false, tampered("Commitments", func(own, others reflect.Value) {
			own.Index(own.Len() - 1).Set(others.Index(own.Len() - 1))
		}), 5)
		add("tampered proof of knowledge", false, tampered("CommitmentPok", reflect.Value.Set), 5)
	}
	if wires == "several" {
		add("exchanged commitments", false, tampered("Commitments", func(own, _ reflect.Value) {
			reflect.Swapper(own.Interface())(0, 1)
		}), 5)
	}
	witness := must(must(full.Public()).ToJSON(must(frontend.NewSchema(r, &committing{}))))
	return map[string]any{
		"note": wires, "hash": hashName, "key": token(encode(key.WriteTo)), "jobs": jobs,
		"json": map[string]any{"key": key, "proof": proof, "witness": json.RawMessage(witness)},
	}
}

// wrapping has the public inputs of SP1's circuit, and says nothing of them but that W is their product.
type wrapping struct {
	Program, Digest frontend.Variable `gnark:",public"`
	W               frontend.Variable
}

func (c *wrapping) Define(api frontend.API) error {
	api.AssertIsEqual(c.W, api.Mul(c.Program, c.Digest))
	return nil
}

// writeLikeSP1 writes the fixture that SP1's project template does, for a key of our own.
func writeLikeSP1() {
	random := seeded("like SP1")
	defer useForRandomness(random)()
	program, values := slices.Concat([]byte{0}, random.bytes(31)), random.bytes(96)
	digest := sha256.Sum256(values)
	for digest[0] < 0xe0 { // so that the mask matters
		values = random.bytes(96)
		digest = sha256.Sum256(values)
	}
	digest[0] &= 0x1f
	x, y, r := new(big.Int).SetBytes(program), new(big.Int).SetBytes(digest[:]), ecc.BN254.ScalarField()
	system := must(frontend.Compile(r, r1cs.NewBuilder, &wrapping{}))
	provingKey, key, err := groth16.Setup(system)
	check(err)
	full := must(frontend.NewWitness(&wrapping{x, y, new(big.Int).Mul(x, y)}, r))
	proof := must(groth16.Prove(system, provingKey, full))
	check(groth16.Verify(proof, key, must(full.Public())))

	keyBytes := encode(key.WriteTo)
	selector := sha256.Sum256(keyBytes)
	write("groth16/like-sp1.key", keyBytes)
	write("groth16/like-sp1.json", append(must(json.MarshalIndent(map[string]string{
		"vkey": "0x" + token(program), "publicValues": "0x" + token(values),
		"proof": "0x" + token(selector[:4]) + token(encode(proof.WriteRawTo)[:256]),
	}, "", "  ")), '\n'))
}
