// Package pairlane computes cryptographic pairings in batches, across SIMD lanes and cores, on bn254 and
// bls12-381. It verifies BLS signatures, Groth16 proofs, KZG openings and Ethereum's blobs.
//
// Each function takes a [Runner] and a batch, and gives one error for each job, in order. A bad job changes no
// other result. A verdict is nil only if the item holds, and [ErrFalse] if it is well formed and does not. If
// a call fails as a whole, or its context ends, every job has that error.
//
// An [Engine] is for callers that have a batch. A [Batcher] is for goroutines that have one item each, such as
// [Item.Verify] takes.
//
// The daemon's generated client is the module pairlane/batch/go/pb.
package pairlane

/*
#cgo CPPFLAGS: -I${SRCDIR}/../include
*/
import "C"

import _ "pairlane/batch/bundle" // the library itself
