package pairlane

// #include "pairlane/flat.h"
import "C"

import (
	"runtime"
	"sync"
)

// A SecretKey stays in the library's memory, which is wiped by [SecretKey.Wipe] or when the key is collected.
// Its calls run on the calling thread, are written not to branch on the key or index by it, and wipe the
// memory that they used. Any number of goroutines may use it.
type SecretKey[V SigningVariant] struct {
	owner  *owner
	public PublicKey[V]
}

// An owner is shared by the copies of a key, and wipes the secret when it is collected.
type owner struct{ *secret }

type secret struct {
	sync.RWMutex
	handle *C.pairlane_secret_key // nil once it is wiped
}

func (s *secret) wipe() {
	s.Lock()
	defer s.Unlock()
	C.pairlane_secret_key_free(s.handle)
	s.handle = nil
}

func (k *SecretKey[V]) use(call func(*C.pairlane_secret_key) C.pairlane_status) error {
	defer runtime.KeepAlive(k.owner)
	k.owner.RLock()
	defer k.owner.RUnlock()
	if k.owner.handle == nil {
		return newError(ErrInvalidArgument, "the secret key has been wiped")
	}
	return checked(func() C.pairlane_status { return call(k.owner.handle) })
}

func newSecretKey[V SigningVariant](create func(C.int, **C.pairlane_secret_key) C.pairlane_status) (*SecretKey[V], error) {
	var handle *C.pairlane_secret_key
	if err := checked(func() C.pairlane_status { return create(groupOf[KeyOf[V]](), &handle) }); err != nil {
		return nil, err
	}
	key := &SecretKey[V]{owner: &owner{&secret{handle: handle}}}
	runtime.AddCleanup(key.owner, (*secret).wipe, key.owner.secret)
	valid := make([]byte, pointSize[KeyOf[V]](BLS12381, Standard))
	if err := key.use(func(handle *C.pairlane_secret_key) C.pairlane_status {
		return C.pairlane_secret_key_public(handle, bytesOf(valid).data, C.size_t(len(valid)))
	}); err != nil {
		return nil, err
	}
	key.public = PublicKey[V]{BLS12381, string(valid)}
	return key, nil
}

// GenerateKey makes one from the operating system's randomness.
func GenerateKey[V SigningVariant]() (*SecretKey[V], error) {
	return newSecretKey[V](func(group C.int, out **C.pairlane_secret_key) C.pairlane_status {
		return C.pairlane_secret_key_generate(group, out)
	})
}

// DeriveKey is the draft's KeyGen, as in EIP-2333 and blst. The seed has at least 32 secret and random bytes.
// The info has up to 1,022, and is usually nil.
func DeriveKey[V SigningVariant](seed, info []byte) (*SecretKey[V], error) {
	return newSecretKey[V](func(group C.int, out **C.pairlane_secret_key) C.pairlane_status {
		return C.pairlane_secret_key_derive(group, bytesOf(seed), bytesOf(info), out)
	})
}

// ParseSecretKey takes 32 big-endian bytes, which must be from 1 to r - 1.
func ParseSecretKey[V SigningVariant](encoded []byte) (*SecretKey[V], error) {
	return newSecretKey[V](func(group C.int, out **C.pairlane_secret_key) C.pairlane_status {
		return C.pairlane_secret_key_decode(group, bytesOf(encoded), out)
	})
}

// Bytes gives those bytes, which are the caller's to clear.
func (k *SecretKey[V]) Bytes() ([]byte, error) {
	encoded := make([]byte, 32)
	if err := k.use(func(handle *C.pairlane_secret_key) C.pairlane_status {
		return C.pairlane_secret_key_encode(handle, bytesOf(encoded).data)
	}); err != nil {
		return nil, err
	}
	return encoded, nil
}

// Wipe clears the key now. After that it signs nothing.
func (k *SecretKey[V]) Wipe() { k.owner.wipe() }

// PublicKey is the draft's SkToPk.
func (k *SecretKey[V]) PublicKey() PublicKey[V] { return k.public }

// Sign is the draft's Sign.
func (k *SecretKey[V]) Sign(message []byte, suite Suite) (Signature[V], error) {
	return k.sign(message, suiteOf[V](suite))
}

// ProvePossession is the draft's PopProve.
func (k *SecretKey[V]) ProvePossession() (Signature[V], error) {
	return k.sign(nil, C.pairlane_bls_possession_suite(groupOf[KeyOf[V]]()))
}

func (k *SecretKey[V]) sign(message []byte, suite C.pairlane_bls_suite) (Signature[V], error) {
	valid := make([]byte, pointSize[SignatureOf[V]](BLS12381, Standard))
	if err := k.use(func(handle *C.pairlane_secret_key) C.pairlane_status {
		return C.pairlane_secret_key_sign(handle, suite, bytesOf(message), bytesOf(valid).data, C.size_t(len(valid)))
	}); err != nil {
		return Signature[V]{}, err
	}
	return Signature[V]{BLS12381, string(valid)}, nil
}
