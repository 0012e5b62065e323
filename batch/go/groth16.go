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

// The formats. A binary file may be saved as hex.
const (
	SnarkjsFormat  Format = "snarkjs"  // the JSON of snarkjs, ZoKrates or gnark, or Solidity calldata, in UTF-8
	GnarkFormat    Format = "gnark"    // what WriteTo or WriteRawTo writes, and the public witness's MarshalBinary; or JSON
	ArkworksFormat Format = "arkworks" // compressed or not, with the inputs as a Vec
)

// A Groth16Key is a verification key that is validated and prepared. Any number of goroutines may use it.
type Groth16Key struct{ handle *handle }

// ReadGroth16Key takes the content of a key's file. The curve may be empty if the key names its own.
// A key is refused if two of beta, gamma and delta are equal or opposite, as in a snarkjs key with no
// contribution to phase 2, since anyone can then forge proofs.
func ReadGroth16Key(on *Engine, format Format, curve Curve, content []byte) (*Groth16Key, error) {
	return Groth16Options{}.ReadKey(on, format, curve, content)
}

// Groth16Options are what a key's file does not say.
type Groth16Options struct {
	// Hash is for a key with commitments. Empty means gnark's default.
	Hash Hash
	// AllowForgeable is for trials. It takes a key that anyone can forge proofs for.
	AllowForgeable bool
}

// ReadKey is [ReadGroth16Key] with these options.
func (o Groth16Options) ReadKey(on *Engine, format Format, curve Curve, content []byte) (*Groth16Key, error) {
	defer runtime.KeepAlive(on.handle)
	var allowForgeable C.int
	if o.AllowForgeable {
		allowForgeable = 1
	}
	made, err := newHandle(
		func(out unsafe.Pointer) C.pairlane_status {
			return C.pairlane_groth16_key_new_with(on.get(), nameOf(format), nameOf(curve), nameOf(o.Hash),
				allowForgeable, bytesOf(content), (**C.pairlane_groth16_key)(out))
		},
		func(key unsafe.Pointer) { C.pairlane_groth16_key_free((*C.pairlane_groth16_key)(key)) })
	if err != nil {
		return nil, err
	}
	return &Groth16Key{made}, nil
}

// A Groth16Proof is the contents of two files, in the key's format.
type Groth16Proof struct {
	Proof, Inputs []byte
	// HoldsInputs takes the inputs that the proof's file holds, which its sender chose, in place of Inputs.
	HoldsInputs bool
}

func (p Groth16Proof) write(r *request) {
	r.bytes(p.Proof)
	if p.HoldsInputs {
		r.length(0)
		return
	}
	r.length(1)
	r.bytes(p.Inputs)
}

// VerifyGroth16 gives a verdict for each proof.
func VerifyGroth16(ctx context.Context, on Runner, key *Groth16Key, proofs []Groth16Proof) []error {
	r := requestOf(proofs, Groth16Proof.write)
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
