package main

import (
	"slices"
	"strings"

	gokzg "github.com/crate-crypto/go-eth-kzg"
	ckzg "github.com/ethereum/c-kzg-4844/v2/bindings/go"
)

// A blobLibrary gives one verdict for a batch of a kind, or one job's value. An index is a token of one byte.
type blobLibrary interface {
	holds(kind string, rows []row) bool
	compute(kind string, job row) []byte
}

// serveBlobs needs the path of a trusted_setup.txt for c-kzg-4844.
func serveBlobs(rows []row, kind string, batch int, peer, setup string) {
	var library blobLibrary = cKZG{}
	switch {
	case peer == "go-eth-kzg":
		library = goEthKZG{must(gokzg.NewContext4096Secure())}
	case kind == "blob-cells" || kind == "blob-recover":
		// Its makers advise a width of 8 for cell proofs, and nothing else uses the tables.
		require(ckzg.LoadTrustedSetupFile(setup, 8) == nil, "cannot load the setup")
	default:
		require(ckzg.LoadTrustedSetupFile(setup, 0) == nil, "cannot load the setup")
	}
	if strings.HasPrefix(kind, "blob-") {
		var values [][]byte
		pass := func() { values = each(rows, func(job row) []byte { return library.compute(kind, job) }) }
		serve(kind, contestant{jobs: len(rows), pass: pass, value: func(job int) []byte { return values[job] }})
		return
	}
	batches := slices.Collect(slices.Chunk(rows, batch))
	var verdicts []bool
	pass := func() { verdicts = each(batches, func(some []row) bool { return library.holds(kind, some) }) }
	serve("check", contestant{jobs: len(rows), pass: pass, isOne: func(job int) bool { return verdicts[job/batch] }})
}

func each[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i := range from {
		to[i] = convert(from[i])
	}
	return to
}

func points[T ~[48]byte](rows []row, place int) []T {
	return each(rows, func(job row) T { return T(job[place]) })
}

func indices(rows []row, place int) []uint64 {
	return each(rows, func(job row) uint64 { return uint64(job[place][0]) })
}

type cKZG struct{}

func (cKZG) cells(rows []row, place int) []ckzg.Cell {
	return each(rows, func(job row) ckzg.Cell { return ckzg.Cell(job[place]) })
}

func (c cKZG) holds(kind string, rows []row) bool {
	if kind == "cell" {
		return must(ckzg.VerifyCellKZGProofBatch(
			points[ckzg.Bytes48](rows, 0), indices(rows, 1), c.cells(rows, 2), points[ckzg.Bytes48](rows, 3)))
	}
	blobs := make([]ckzg.Blob, len(rows))
	for i, job := range rows {
		copy(blobs[i][:], job[0])
	}
	return must(ckzg.VerifyBlobKZGProofBatch(blobs, points[ckzg.Bytes48](rows, 1), points[ckzg.Bytes48](rows, 2)))
}

func (c cKZG) compute(kind string, job row) []byte {
	switch kind {
	case "blob-commit":
		commitment := must(ckzg.BlobToKZGCommitment((*ckzg.Blob)(job[0])))
		return commitment[:]
	case "blob-prove":
		proof := must(ckzg.ComputeBlobKZGProof((*ckzg.Blob)(job[0]), ckzg.Bytes48(job[1])))
		return proof[:]
	case "blob-cells":
		return c.joined(ckzg.ComputeCellsAndKZGProofs((*ckzg.Blob)(job[0])))
	}
	pairs := slices.Collect(slices.Chunk(job, 2))
	return c.joined(ckzg.RecoverCellsAndKZGProofs(indices(pairs, 0), c.cells(pairs, 1)))
}

func (cKZG) joined(cells [128]ckzg.Cell, proofs [128]ckzg.KZGProof, err error) (value []byte) {
	require(err == nil, "c-kzg-4844 refused a job")
	for i := range cells {
		value = append(value, cells[i][:]...)
	}
	for i := range proofs {
		value = append(value, proofs[i][:]...)
	}
	return value
}

type goEthKZG struct{ *gokzg.Context }

func (goEthKZG) cells(rows []row, place int) []*gokzg.Cell {
	return each(rows, func(job row) *gokzg.Cell { return (*gokzg.Cell)(job[place]) })
}

func (g goEthKZG) holds(kind string, rows []row) bool {
	if kind == "cell" {
		return g.VerifyCellKZGProofBatch(
			points[gokzg.KZGCommitment](rows, 0), indices(rows, 1), g.cells(rows, 2), points[gokzg.KZGProof](rows, 3)) == nil
	}
	blobs := each(rows, func(job row) *gokzg.Blob { return (*gokzg.Blob)(job[0]) })
	return g.VerifyBlobKZGProofBatch(blobs, points[gokzg.KZGCommitment](rows, 1), points[gokzg.KZGProof](rows, 2)) == nil
}

func (g goEthKZG) compute(kind string, job row) []byte {
	switch kind {
	case "blob-commit":
		commitment := must(g.BlobToKZGCommitment((*gokzg.Blob)(job[0]), 1))
		return commitment[:]
	case "blob-prove":
		proof := must(g.ComputeBlobKZGProof((*gokzg.Blob)(job[0]), gokzg.KZGCommitment(job[1]), 1))
		return proof[:]
	case "blob-cells":
		return g.joined(g.ComputeCellsAndKZGProofs((*gokzg.Blob)(job[0]), 1))
	}
	pairs := slices.Collect(slices.Chunk(job, 2))
	return g.joined(g.RecoverCellsAndComputeKZGProofs(indices(pairs, 0), g.cells(pairs, 1), 1))
}

func (goEthKZG) joined(cells [128]*gokzg.Cell, proofs [128]gokzg.KZGProof, err error) (value []byte) {
	require(err == nil, "go-eth-kzg refused a job")
	for _, cell := range cells {
		value = append(value, cell[:]...)
	}
	for i := range proofs {
		value = append(value, proofs[i][:]...)
	}
	return value
}
