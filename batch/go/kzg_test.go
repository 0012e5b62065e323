package pairlane_test

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"
	"testing"

	pairlane "pairlane/batch/go"
)

// As tests/support/blobs.hpp makes it.
func namedBlob(name string) (blob []byte) {
	for i := range 4096 {
		element := sha256.Sum256(fmt.Append(nil, name, " ", i))
		element[0] &= 0x3f
		blob = append(blob, element[:]...)
	}
	return blob
}

func TestOpeningsGetTheirVerdicts(t *testing.T) {
	rows := rowsOf("kzg/openings.txt", "")
	items := mapped(rows, func(r row) pairlane.Opening {
		return pairlane.Opening{Commitment: r.fields[0], Z: r.fields[1], Y: r.fields[2], Proof: r.fields[3]}
	})
	expect(t, pairlane.VerifyKZGProofBatch(ctx, engine, nil, items), expectedOf(rows)...)
	expect(t, mapped(items, func(item pairlane.Opening) error { return item.Verify(ctx, batcher, nil) }), expectedOf(rows)...)
}

func TestBlobsAndCellsAreGoEthKzgs(t *testing.T) {
	r := rowsOf("kzg/blobs.txt", "random")[0]
	blob, commitment, proof, z := namedBlob(r.label), r.fields[0], r.fields[1], r.fields[2]
	onBoth(t, func(t *testing.T, on pairlane.Runner) {
		same := func(what string, found, expected any) {
			if !reflect.DeepEqual(found, expected) {
				t.Errorf("the wrong %s", what)
			}
		}
		commitments, errs := pairlane.BlobToKZGCommitment(t.Context(), on, nil, [][]byte{blob[1:], blob})
		expectError(t, errs[0], pairlane.ErrBadLength)
		same("commitments", commitments, [][]byte{nil, commitment})
		same("proof", only(pairlane.ComputeBlobKZGProof(ctx, on, nil, []pairlane.CommittedBlob{{Blob: blob, Commitment: commitment}})), proof)
		same("opening", only(pairlane.ComputeKZGProof(ctx, on, nil, []pairlane.BlobAndPoint{{Blob: blob, Z: z}})),
			pairlane.ProofAndValue{Proof: r.fields[3], Y: r.fields[4]})

		all := only(pairlane.ComputeCellsAndKZGProofs(ctx, on, nil, [][]byte{blob}))
		digest := sha256.Sum256(slices.Concat(slices.Concat(all.Cells, all.Proofs)...))
		same("cells and proofs", hex.EncodeToString(digest[:]), r.expected)
		same("cells", only(pairlane.ComputeCells(ctx, on, [][]byte{blob})), all.Cells)
		var half []pairlane.IndexedCell
		for k := uint64(1); k < pairlane.CellsPerExtBlob; k += 2 {
			half = append(half, pairlane.IndexedCell{Index: k, Cell: all.Cells[k]})
		}
		same("recovery", only(pairlane.RecoverCellsAndKZGProofs(ctx, on, nil, [][]pairlane.IndexedCell{half})), all)

		expect(t, mapped([][]byte{proof, r.fields[3]}, func(proof []byte) error {
			return pairlane.BlobProof{Blob: blob, Commitment: commitment, Proof: proof}.Verify(ctx, on, nil)
		}), "true", "false")
		expect(t, mapped([]uint64{9, 8, 1 << 63}, func(index uint64) error {
			return pairlane.CellProof{Commitment: commitment, Index: index, Cell: all.Cells[9], Proof: all.Proofs[9]}.Verify(ctx, on, nil)
		}), "true", "false", "error:bad_input")
	})
}

func TestABadSetupSaysWhy(t *testing.T) {
	_, err := pairlane.ReadSetup(engine, []byte(`{"g1_lagrange": []}`))
	if err == nil || err.Error() != `the setup's "g1_lagrange" must be a list of 4096 points` {
		t.Error(err)
	}
}
