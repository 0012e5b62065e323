package pairlane

// #include "pairlane/flat.h"
import "C"

import (
	"cmp"
	"context"
)

// A Variant of BLS signatures says the curve, and which group holds the keys: [MinPk], [MinSig] or [OnBN254].
// Their types do not mix.
type Variant interface {
	keyGroup() C.int
	curve() Curve
}

// A SigningVariant has secret keys, and proofs of possession.
type SigningVariant interface {
	Variant
	MinPk | MinSig
}

// MinPk has keys of 48 bytes in G1, and signatures of 96 in G2, as Ethereum does.
type MinPk struct{}

// MinSig has keys of 96 bytes in G2, and signatures of 48 in G1.
type MinSig struct{}

// OnBN254 has keys of 128 bytes in G2, and signatures of 64 in G1, as drand's evmnet and EVM contracts do.
type OnBN254 struct{}

func (MinPk) keyGroup() C.int   { return 1 }
func (MinSig) keyGroup() C.int  { return 2 }
func (OnBN254) keyGroup() C.int { return 2 }
func (MinPk) curve() Curve      { return BLS12381 }
func (MinSig) curve() Curve     { return BLS12381 }
func (OnBN254) curve() Curve    { return BN254 }

func curveOf[V Variant]() Curve {
	var variant V
	return variant.curve()
}

// KeyOf is the kind of a [PublicKey].
type KeyOf[V Variant] struct{ variant V }

// SignatureOf is the kind of a [Signature].
type SignatureOf[V Variant] struct{ variant V }

func (k KeyOf[V]) group() C.int       { return k.variant.keyGroup() }
func (s SignatureOf[V]) group() C.int { return 3 - s.variant.keyGroup() }
func (KeyOf[V]) isKey()               {}

// Keys and signatures, as points and as bytes. On bls12-381 the bytes are compressed.
type (
	PublicKey[V Variant]        = Point[KeyOf[V]]
	Signature[V Variant]        = Point[SignatureOf[V]]
	EncodedKey[V Variant]       = Encoded[KeyOf[V]]
	EncodedSignature[V Variant] = Encoded[SignatureOf[V]]
)

func accepted[K Kind](point Point[K]) (Point[K], error) {
	var kind K
	if _, isKey := any(kind).(interface{ isKey() }); isKey && point.IsInfinity() {
		return Point[K]{}, newError(ErrBadInput, "the key is infinity")
	}
	return point, nil
}

// ParsePublicKey validates either form. [DecodeAll] does many at once.
func ParsePublicKey[V Variant](encoded []byte) (PublicKey[V], error) {
	return Decode[KeyOf[V]](curveOf[V](), Standard, encoded)
}

// ParseSignature validates either form.
func ParseSignature[V Variant](encoded []byte) (Signature[V], error) {
	return Decode[SignatureOf[V]](curveOf[V](), Standard, encoded)
}

// Aggregate adds one or more signatures, or keys.
func Aggregate[K Kind](points []Point[K]) (Point[K], error) {
	if len(points) == 0 {
		return Point[K]{}, newError(ErrBadInput, "there is nothing to aggregate")
	}
	total, err := Sum(cmp.Or(points[0].curve, BLS12381), points)
	if err != nil {
		return total, err
	}
	return accepted(total)
}

// A Scheme is one of the defences of draft-irtf-cfrg-bls-signature-07 against a rogue key, which is one chosen
// to cancel the keys of others.
type Scheme string

// The schemes.
const (
	Basic Scheme = "basic" // the messages of an item must differ
	Aug   Scheme = "aug"   // each message is hashed with its key before it
	Pop   Scheme = "pop"   // the caller has verified a proof of possession for each key; only this one sums keys
)

// A Hash says how a BLS message becomes a point, or how gnark's prover hashed a commitment to a scalar.
type Hash string

// The hashes. BLS on bls12-381 has only the first.
const (
	SHA256    Hash = "sha256"
	Keccak256 Hash = "keccak256" // Ethereum's
	NoHash    Hash = "none"      // for BLS: a message is an encoded point of G1, which the caller has hashed it to
)

// A Suite is the rules of signing and verifying. The zero value is the proof-of-possession suite, as in Ethereum.
type Suite struct {
	// DST is the domain separation tag. Empty means the scheme's standard one.
	DST string
	// Scheme is by default the one that the tag's end names: Basic for _NUL_, Aug for _AUG_, and otherwise Pop.
	Scheme Scheme
	// UncompressedSignatures takes the bytes of signatures in either form.
	UncompressedSignatures bool
	// Encoding is that of the points that are given as bytes. Only on bn254 does it matter.
	Encoding Encoding
	// Hash is by default SHA256, or on bn254 Keccak256 if the tag has XMD:KECCAK-256 in it.
	Hash Hash
}

func suiteOf[V Variant](suite Suite) C.pairlane_bls_suite {
	rules := C.pairlane_bls_suite{
		dst: bytesOf([]byte(suite.DST)), scheme: nameOf(suite.Scheme), keys: groupOf[KeyOf[V]](),
		curve: nameOf(curveOf[V]()), encoding: nameOf(suite.Encoding), hash: nameOf(suite.Hash),
	}
	if suite.UncompressedSignatures {
		rules.uncompressed_signatures = 1
	}
	return rules
}

// Signed is a message and the keys that signed it. Several keys need the scheme [Pop].
type Signed[V Variant] struct {
	Keys    []Ref[KeyOf[V]]
	Message []byte
}

// An Item is a signature and what it covers: up to 131,072 keys. It has several parts for AggregateVerify.
type Item[V Variant] struct {
	Parts     []Signed[V]
	Signature Ref[SignatureOf[V]]
}

// NewItem is for the draft's Verify: one key signed the message.
func NewItem[V Variant](key Ref[KeyOf[V]], message []byte, signature Ref[SignatureOf[V]]) Item[V] {
	return Item[V]{[]Signed[V]{{[]Ref[KeyOf[V]]{key}, message}}, signature}
}

// NewAggregateItem is for FastAggregateVerify: all of the keys signed the message.
func NewAggregateItem[V Variant](keys []PublicKey[V], message []byte, signature Ref[SignatureOf[V]]) Item[V] {
	refs := make([]Ref[KeyOf[V]], len(keys))
	for k := range keys {
		refs[k] = &keys[k]
	}
	return Item[V]{[]Signed[V]{{refs, message}}, signature}
}

func (i Item[V]) write(r *request) {
	r.length(len(i.Parts))
	for _, part := range i.Parts {
		r.length(len(part.Keys))
		for _, key := range part.Keys {
			writePoint(r, key)
		}
		r.bytes(part.Message)
	}
	writePoint(r, i.Signature)
}

func verifyBLS[V Variant](ctx context.Context, on Runner, suite C.pairlane_bls_suite, items []Item[V]) []error {
	r := requestOf(items, Item[V].write)
	r.function = func(call C.pairlane_flat, weightBits C.uint) C.pairlane_status {
		return C.pairlane_flat_verify_bls(call, suite, weightBits)
	}
	return r.verdicts(ctx, on)
}

// VerifyBLS gives a verdict for each item. A key that is infinity is [ErrBadInput], and such a signature is false.
func VerifyBLS[V Variant](ctx context.Context, on Runner, suite Suite, items []Item[V]) []error {
	return verifyBLS(ctx, on, suiteOf[V](suite), items)
}

// Verify is [VerifyBLS] for one item.
func (i Item[V]) Verify(ctx context.Context, on Runner, suite Suite) error {
	return VerifyBLS(ctx, on, suite, []Item[V]{i})[0]
}

// A Possession is a key with its proof of possession.
type Possession[V Variant] struct {
	Key   Ref[KeyOf[V]]
	Proof Ref[SignatureOf[V]]
}

// VerifyPossession is the draft's PopVerify, for each key. A key that passes is safe to use under [Pop].
func VerifyPossession[V SigningVariant](ctx context.Context, on Runner, proofs []Possession[V]) []error {
	items := make([]Item[V], len(proofs))
	for k, proof := range proofs {
		items[k] = NewItem(proof.Key, nil, proof.Proof)
	}
	return verifyBLS(ctx, on, C.pairlane_bls_possession_suite(groupOf[KeyOf[V]]()), items)
}
