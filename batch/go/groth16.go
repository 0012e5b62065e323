package pairlane

// #include "pairlane/flat.h"
import "C"

import (
	"context"
	"runtime"
	"unsafe"
)

// A Format says whose files a Groth16 key and its proofs are.
type Format string

// The formats.
const (
	SnarkjsFormat  Format = "snarkjs"  // JSON, in UTF-8
	GnarkFormat    Format = "gnark"    // what WriteTo or WriteRawTo writes, and the public witness's MarshalBinary
	ArkworksFormat Format = "arkworks" // compressed or not, with the inputs as a Vec
)

// A Groth16Key is a verification key that is validated and prepared. Any number of goroutines may use it.
type Groth16Key struct{ handle *handle }

// ReadGroth16Key takes the content of a key's file. The curve may be empty for snarkjs, which names its own.
// A key is refused if two of beta, gamma and delta are equal or opposite, as in a snarkjs key with no
// contribution to phase 2, since anyone can then forge proofs.
func ReadGroth16Key(on *Engine, format Format, curve Curve, content []byte) (*Groth16Key, error) {
	return newGroth16Key(on, func(out **C.pairlane_groth16_key) C.pairlane_status {
		return C.pairlane_groth16_key_new(on.get(), nameOf(format), nameOf(curve), bytesOf(content), out)
	})
}

// ReadForgeableGroth16Key is the same, but it takes such a key too.
func ReadForgeableGroth16Key(on *Engine, format Format, curve Curve, content []byte) (*Groth16Key, error) {
	return newGroth16Key(on, func(out **C.pairlane_groth16_key) C.pairlane_status {
		return C.pairlane_groth16_key_new_allow_forgeable(on.get(), nameOf(format), nameOf(curve), bytesOf(content), out)
	})
}

func newGroth16Key(on *Engine, create func(**C.pairlane_groth16_key) C.pairlane_status) (*Groth16Key, error) {
	defer runtime.KeepAlive(on.handle)
	made, err := newHandle(
		func(out unsafe.Pointer) C.pairlane_status { return create((**C.pairlane_groth16_key)(out)) },
		func(key unsafe.Pointer) { C.pairlane_groth16_key_free((*C.pairlane_groth16_key)(key)) })
	if err != nil {
		return nil, err
	}
	return &Groth16Key{made}, nil
}

// A Groth16Proof is the contents of two files, in the key's format.
type Groth16Proof struct{ Proof, Inputs []byte }

// VerifyGroth16 gives a verdict for each proof.
func VerifyGroth16(ctx context.Context, on Runner, key *Groth16Key, proofs []Groth16Proof) []error {
	r := requestOf(proofs, func(proof Groth16Proof, r *request) { r.bytes(proof.Proof, proof.Inputs) })
	r.function = func(call C.pairlane_flat, weightBits C.uint) C.pairlane_status {
		defer runtime.KeepAlive(key.handle)
		return C.pairlane_flat_verify_groth16(call, (*C.pairlane_groth16_key)(key.handle.get()), weightBits)
	}
	return r.verdicts(ctx, on)
}

// Verify is [VerifyGroth16] for one proof.
func (p Groth16Proof) Verify(ctx context.Context, on Runner, key *Groth16Key) error {
	return VerifyGroth16(ctx, on, key, []Groth16Proof{p})[0]
}
