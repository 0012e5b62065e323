package main

import (
	"bytes"
	"fmt"
	"log"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	ckzg "github.com/ethereum/c-kzg-4844/v2/bindings/go"
)

const cellsPerBlob = 128

// loadSetup takes the copy that comes with c-kzg-4844, so pairlane's own is tested too.
func loadSetup() {
	folder := must(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/ethereum/c-kzg-4844/v2").Output())
	if err := ckzg.LoadTrustedSetupFile(strings.TrimSpace(string(folder))+"/src/trusted_setup.txt", 8); err != nil {
		log.Fatal(err)
	}
}

// element is random, small, just below r, or a root of unity of the blobs' or the cells' order.
func element(random *rand.Rand, kind int) ckzg.Bytes32 {
	var x fr.Element
	switch kind {
	case 0:
		var wide [48]byte
		for i := range wide {
			wide[i] = byte(random.Uint32())
		}
		x.SetBytes(wide[:])
	case 1:
		x.SetInt64(random.Int64N(3))
	case 2:
		x.SetInt64(-1 - random.Int64N(3))
	default:
		root := must(fr.Generator(8192))
		x.SetOne()
		for range random.IntN(8192) {
			x.Mul(&x, &root)
		}
	}
	return x.Bytes()
}

// randomBlob is often zero, constant, periodic or padded with zeros, and now and then has an element of r or more.
func randomBlob(random *rand.Rand) *ckzg.Blob {
	var blob ckzg.Blob
	period := []int{1, 2, 64, 4096, 4096, 4096}[random.IntN(6)]
	length := []int{0, 1, random.IntN(4096), 4096, 4096, 4096, 4096, 4096}[random.IntN(8)]
	kind := max(0, random.IntN(6)-3)
	for i := range min(period, length) {
		value := element(random, kind)
		for at := i; at < length; at += period {
			copy(blob[32*at:], value[:])
		}
	}
	if random.IntN(30) == 0 {
		fr.Modulus().FillBytes(blob[32*random.IntN(4096):][:32])
	}
	return &blob
}

// A blobRound holds, for each command, the lines of its jobs and c-kzg-4844's answers.
type blobRound map[string][][2]string

func (r blobRound) add(command, job, answer string, err error) {
	if err != nil {
		answer = "error"
	}
	r[command] = append(r[command], [2]string{job, answer})
}

func (r blobRound) addCells(command, job string, cells [cellsPerBlob]ckzg.Cell, proofs [cellsPerBlob]ckzg.KZGProof, err error) {
	var answer strings.Builder
	for i := range cells {
		fmt.Fprintf(&answer, "%x ", cells[i][:])
	}
	for i := range proofs {
		fmt.Fprintf(&answer, "%x ", proofs[i][:])
	}
	r.add(command, job, strings.TrimSpace(answer.String()), err)
}

// spoil flips a bit one time in `odds`.
func spoil(random *rand.Rand, odds int, parts ...[]byte) {
	if random.IntN(odds) == 0 {
		part := parts[random.IntN(len(parts))]
		part[random.IntN(len(part))] ^= 1 << random.IntN(8)
	}
}

func (r blobRound) addBlob(random *rand.Rand, blob ckzg.Blob) {
	commitment, err := ckzg.BlobToKZGCommitment(&blob)
	r.add("blob commit", fmt.Sprintf("%x", blob[:]), fmt.Sprintf("%x", commitment[:]), err)
	z := element(random, random.IntN(4))
	opening, y, err := ckzg.ComputeKZGProof(&blob, z)
	r.add("blob open", fmt.Sprintf("%x %x", blob[:], z[:]), fmt.Sprintf("%x %x", opening[:], y[:]), err)
	proof, err := ckzg.ComputeBlobKZGProof(&blob, ckzg.Bytes48(commitment))
	r.add("blob prove", fmt.Sprintf("%x %x", blob[:], commitment[:]), fmt.Sprintf("%x", proof[:]), err)
	cells, proofs, err := ckzg.ComputeCellsAndKZGProofs(&blob)
	r.addCells("blob cells", fmt.Sprintf("%x", blob[:]), cells, proofs, err)
	if err == nil {
		r.addCellsOfBlob(random, commitment, cells, proofs)
	}
	spoil(random, 4, blob[:], commitment[:], proof[:])
	holds, err := ckzg.VerifyBlobKZGProof(&blob, ckzg.Bytes48(commitment), ckzg.Bytes48(proof))
	r.add("verify blob", fmt.Sprintf("%x %x %x", blob[:], commitment[:], proof[:]), strconv.FormatBool(holds), err)
}

func (r blobRound) addCellsOfBlob(random *rand.Rand, commitment ckzg.KZGCommitment,
	cells [cellsPerBlob]ckzg.Cell, proofs [cellsPerBlob]ckzg.KZGProof) {
	for range 24 {
		k := random.IntN(1 + random.IntN(cellsPerBlob))
		own, cell, proof := ckzg.Bytes48(commitment), cells[k], ckzg.Bytes48(proofs[k])
		spoil(random, 30, own[:], cell[:], cell[:], proof[:])
		holds, err := ckzg.VerifyCellKZGProofBatch([]ckzg.Bytes48{own}, []uint64{uint64(k)}, []ckzg.Cell{cell}, []ckzg.Bytes48{proof})
		r.add("verify cell", fmt.Sprintf("%x %d %x %x", own[:], k, cell[:], proof[:]), strconv.FormatBool(holds), err)
	}

	// Any 64 cells are some blob's. c-kzg-4844 does not compare more than that, and needs them in order.
	chosen := random.Perm(cellsPerBlob)[:[]int{63, 64, 64, 64, 65 + random.IntN(64)}[random.IntN(5)]]
	if len(chosen) == 64 {
		spoil(random, 3, cells[chosen[0]][:])
	}
	var job strings.Builder
	for _, k := range chosen {
		fmt.Fprintf(&job, "%d %x ", k, cells[k][:])
	}
	var indices []uint64
	var kept []ckzg.Cell
	for _, k := range slices.Sorted(slices.Values(chosen)) {
		indices, kept = append(indices, uint64(k)), append(kept, cells[k])
	}
	cells, proofs, err := ckzg.RecoverCellsAndKZGProofs(indices, kept)
	r.addCells("blob recover", job.String(), cells, proofs, err)
}

// compareBlobs gives every command a batch made from `count` blobs, some of them twice, and returns the kind of each answer.
func compareBlobs(command, name string, random *rand.Rand, count int) (outcomes []string) {
	flags := []string{"--threads", strconv.Itoa(1 + random.IntN(2))}
	if random.IntN(2) == 0 {
		flags = append(flags, "--backend", randomBackend(command, "bls12-381", random))
	}
	round := blobRound{}
	blob := randomBlob(random)
	for range count {
		round.addBlob(random, *blob)
		if random.IntN(6) != 0 {
			blob = randomBlob(random)
		}
	}
	for verb, jobs := range round {
		var input bytes.Buffer
		for _, job := range jobs {
			input.WriteString(job[0] + "\n")
		}
		for i, answer := range run(command, name, append(strings.Fields(verb), flags...), &input, len(jobs)) {
			expected := jobs[i][1]
			if got, _, _ := strings.Cut(answer, ":"); got != expected {
				log.Fatalf("%s, %s %v, job %d:\ngave %.200s\nnot  %.200s", name, verb, flags, i+1, answer, expected)
			}
			if len(expected) > len("error") {
				expected = "value"
			}
			outcomes = append(outcomes, verb+" "+expected)
		}
	}
	return outcomes
}
