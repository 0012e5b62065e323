package pairlane

// #include "pairlane/flat.h"
import "C"

import (
	"context"
	"runtime"
	"slices"
	"unsafe"
)

// The sizes of EIP-4844 and EIP-7594.
const (
	BytesPerBlob    = 131072
	BytesPerCell    = 2048
	CellsPerExtBlob = 128

	bytesOfCells  = CellsPerExtBlob * BytesPerCell
	bytesPerProof = 48
)

// A Setup is a trusted setup for KZG. Nil stands for that of Ethereum's ceremony, which is built in. Any number
// of goroutines may use it. Its tables are built when they are first needed.
//
// The functions that take one have the names of the consensus specification. Points are compressed and may be
// infinity. A field element is 32 bytes, big-endian, below r.
type Setup struct{ handle *handle }

// ReadSetup validates the content of a trusted_setup.txt, or of the specification's JSON.
func ReadSetup(on *Engine, content []byte) (*Setup, error) {
	defer runtime.KeepAlive(on.handle)
	made, err := newHandle(func(out unsafe.Pointer) C.pairlane_status {
		return C.pairlane_kzg_setup_new(on.get(), bytesOf(content), (**C.pairlane_kzg_setup)(out))
	}, func(setup unsafe.Pointer) { C.pairlane_kzg_setup_free((*C.pairlane_kzg_setup)(setup)) })
	if err != nil {
		return nil, err
	}
	return &Setup{made}, nil
}

type setupFunction = func(C.pairlane_flat, *C.pairlane_kzg_setup, C.uint) C.pairlane_status

func requestUnder[T any](setup *Setup, jobs []T, write func(T, *request), function setupFunction) *request {
	r := requestOf(jobs, write)
	r.function = func(call C.pairlane_flat, weightBits C.uint) C.pairlane_status {
		if setup == nil {
			return function(call, nil, weightBits)
		}
		defer runtime.KeepAlive(setup.handle)
		return function(call, (*C.pairlane_kzg_setup)(setup.handle.get()), weightBits)
	}
	return r
}

// An Opening is the claim that the committed polynomial has the value Y at Z.
type Opening struct{ Commitment, Z, Y, Proof []byte }

// A BlobProof is the claim that the commitment is the blob's.
type BlobProof struct{ Blob, Commitment, Proof []byte }

// A CellProof is the claim that the committed blob has that cell at that index, which is its column.
type CellProof struct {
	Commitment  []byte
	Index       uint64
	Cell, Proof []byte
}

// VerifyKZGProofBatch gives a verdict for each opening.
func VerifyKZGProofBatch(ctx context.Context, on Runner, setup *Setup, items []Opening) []error {
	write := func(item Opening, r *request) { r.bytes(item.Commitment, item.Z, item.Y, item.Proof) }
	return requestUnder(setup, items, write, func(call C.pairlane_flat, s *C.pairlane_kzg_setup, bits C.uint) C.pairlane_status {
		return C.pairlane_flat_verify_kzg(call, s, bits)
	}).verdicts(ctx, on)
}

// VerifyBlobKZGProofBatch gives a verdict for each blob.
func VerifyBlobKZGProofBatch(ctx context.Context, on Runner, setup *Setup, items []BlobProof) []error {
	write := func(item BlobProof, r *request) { r.bytes(item.Blob, item.Commitment, item.Proof) }
	return requestUnder(setup, items, write, func(call C.pairlane_flat, s *C.pairlane_kzg_setup, bits C.uint) C.pairlane_status {
		return C.pairlane_flat_verify_blobs(call, s, bits)
	}).verdicts(ctx, on)
}

// VerifyCellKZGProofBatch gives a verdict for each cell. They may be of any blobs and columns, in any order.
func VerifyCellKZGProofBatch(ctx context.Context, on Runner, setup *Setup, items []CellProof) []error {
	write := func(item CellProof, r *request) {
		r.bytes(item.Commitment)
		r.number(item.Index)
		r.bytes(item.Cell, item.Proof)
	}
	return requestUnder(setup, items, write, func(call C.pairlane_flat, s *C.pairlane_kzg_setup, bits C.uint) C.pairlane_status {
		return C.pairlane_flat_verify_cells(call, s, bits)
	}).verdicts(ctx, on)
}

// Verify is [VerifyKZGProofBatch] for one opening.
func (o Opening) Verify(ctx context.Context, on Runner, setup *Setup) error {
	return VerifyKZGProofBatch(ctx, on, setup, []Opening{o})[0]
}

// Verify is [VerifyBlobKZGProofBatch] for one blob.
func (p BlobProof) Verify(ctx context.Context, on Runner, setup *Setup) error {
	return VerifyBlobKZGProofBatch(ctx, on, setup, []BlobProof{p})[0]
}

// Verify is [VerifyCellKZGProofBatch] for one cell.
func (p CellProof) Verify(ctx context.Context, on Runner, setup *Setup) error {
	return VerifyCellKZGProofBatch(ctx, on, setup, []CellProof{p})[0]
}

func writeBlob(blob []byte, r *request) { r.bytes(blob) }

// BlobToKZGCommitment gives the commitment of each blob.
func BlobToKZGCommitment(ctx context.Context, on Runner, setup *Setup, blobs [][]byte) ([][]byte, []error) {
	r := requestUnder(setup, blobs, writeBlob, func(call C.pairlane_flat, s *C.pairlane_kzg_setup, _ C.uint) C.pairlane_status {
		return C.pairlane_flat_blob_to_kzg_commitment(call, s)
	})
	return valuesOf(ctx, on, r, bytesPerProof, same)
}

// A CommittedBlob is a job of [ComputeBlobKZGProof].
type CommittedBlob struct{ Blob, Commitment []byte }

// ComputeBlobKZGProof gives the proof for each blob. The commitment is validated, but not compared with the blob.
func ComputeBlobKZGProof(ctx context.Context, on Runner, setup *Setup, jobs []CommittedBlob) ([][]byte, []error) {
	write := func(job CommittedBlob, r *request) { r.bytes(job.Blob, job.Commitment) }
	r := requestUnder(setup, jobs, write, func(call C.pairlane_flat, s *C.pairlane_kzg_setup, _ C.uint) C.pairlane_status {
		return C.pairlane_flat_compute_blob_kzg_proof(call, s)
	})
	return valuesOf(ctx, on, r, bytesPerProof, same)
}

// A BlobAndPoint is a job of [ComputeKZGProof].
type BlobAndPoint struct{ Blob, Z []byte }

// A ProofAndValue is a result of [ComputeKZGProof].
type ProofAndValue struct{ Proof, Y []byte }

// ComputeKZGProof opens each blob at its point.
func ComputeKZGProof(ctx context.Context, on Runner, setup *Setup, jobs []BlobAndPoint) ([]ProofAndValue, []error) {
	write := func(job BlobAndPoint, r *request) { r.bytes(job.Blob, job.Z) }
	r := requestUnder(setup, jobs, write, func(call C.pairlane_flat, s *C.pairlane_kzg_setup, _ C.uint) C.pairlane_status {
		return C.pairlane_flat_compute_kzg_proof(call, s)
	})
	return valuesOf(ctx, on, r, bytesPerProof+32, func(value []byte) ProofAndValue {
		return ProofAndValue{value[:bytesPerProof:bytesPerProof], value[bytesPerProof:]}
	})
}

// CellsAndProofs has all 128 of each, in order.
type CellsAndProofs struct{ Cells, Proofs [][]byte }

func readCells(value []byte) [][]byte {
	return slices.Collect(slices.Chunk(value[:bytesOfCells], BytesPerCell))
}

func cellsAndProofs(ctx context.Context, on Runner, r *request) ([]CellsAndProofs, []error) {
	return valuesOf(ctx, on, r, bytesOfCells+CellsPerExtBlob*bytesPerProof, func(value []byte) CellsAndProofs {
		return CellsAndProofs{readCells(value), slices.Collect(slices.Chunk(value[bytesOfCells:], bytesPerProof))}
	})
}

func computeCells(call C.pairlane_flat, setup *C.pairlane_kzg_setup, _ C.uint) C.pairlane_status {
	return C.pairlane_flat_compute_cells(call, setup)
}

// ComputeCells gives the 128 cells of each blob.
func ComputeCells(ctx context.Context, on Runner, blobs [][]byte) ([][][]byte, []error) {
	return valuesOf(ctx, on, requestUnder(nil, blobs, writeBlob, computeCells), bytesOfCells, readCells)
}

// ComputeCellsAndKZGProofs gives the same, with their proofs.
func ComputeCellsAndKZGProofs(ctx context.Context, on Runner, setup *Setup, blobs [][]byte) ([]CellsAndProofs, []error) {
	return cellsAndProofs(ctx, on, requestUnder(setup, blobs, writeBlob, computeCells))
}

// An IndexedCell is a cell with its column.
type IndexedCell struct {
	Index uint64
	Cell  []byte
}

// RecoverCellsAndKZGProofs gives the same from 64 or more cells of each blob, in any order. More than 64 that
// no one blob has are [ErrBadInput]. Any 64 are those of some blob, so verify them first.
func RecoverCellsAndKZGProofs(ctx context.Context, on Runner, setup *Setup, jobs [][]IndexedCell) ([]CellsAndProofs, []error) {
	write := func(cells []IndexedCell, r *request) {
		r.length(len(cells))
		for _, one := range cells {
			r.number(one.Index)
			r.bytes(one.Cell)
		}
	}
	r := requestUnder(setup, jobs, write, func(call C.pairlane_flat, s *C.pairlane_kzg_setup, _ C.uint) C.pairlane_status {
		return C.pairlane_flat_recover_cells(call, s)
	})
	return cellsAndProofs(ctx, on, r)
}
