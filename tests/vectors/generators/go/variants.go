package main

import (
	"fmt"
	"log"
	"slices"
	"strings"

	blst "github.com/supranational/blst/bindings/go"
)

// claim says that each of its keys signed its message.
type claim struct {
	keys    []*blst.SecretKey
	message []byte
}

// scheme is one choice of group for the keys. Points cross it compressed.
type scheme struct {
	name      string
	publicKey func(*blst.SecretKey) []byte
	sign      func([]claim) []byte
	verify    func([]claim, []byte) bool
}

type signature[K, S any] interface {
	*S
	Sign(*blst.SecretKey, []byte, []byte, ...any) *S
	Compress() []byte
	Uncompress([]byte) *S
	Verify(bool, *K, bool, blst.Message, []byte, ...any) bool
	FastAggregateVerify(bool, []*K, blst.Message, []byte, ...any) bool
	AggregateVerify(bool, []*K, bool, []blst.Message, []byte, ...any) bool
}

type publicKey[K any] interface {
	*K
	From(*blst.SecretKey) *K
	Compress() []byte
}

func newScheme[K, S any, PK publicKey[K], PS signature[K, S]](
	name string, dst []byte, sumKeys func([]*K) *K, sumSignatures func([]*S) *S,
) scheme {
	keysOf := func(c claim) (keys []*K) {
		for _, secret := range c.keys {
			keys = append(keys, PK(new(K)).From(secret))
		}
		return keys
	}
	return scheme{
		name:      name,
		publicKey: func(secret *blst.SecretKey) []byte { return PK(PK(new(K)).From(secret)).Compress() },
		sign: func(claims []claim) []byte {
			var parts []*S
			for _, c := range claims {
				for _, secret := range c.keys {
					parts = append(parts, PS(new(S)).Sign(secret, c.message, dst))
				}
			}
			return PS(sumSignatures(parts)).Compress()
		},
		verify: func(claims []claim, compressed []byte) bool {
			sig := PS(PS(new(S)).Uncompress(compressed))
			if c := claims[0]; len(claims) == 1 && len(c.keys) == 1 {
				return sig.Verify(true, keysOf(c)[0], true, c.message, dst)
			} else if len(claims) == 1 {
				return sig.FastAggregateVerify(true, keysOf(c), c.message, dst)
			}
			var keys []*K
			var messages []blst.Message
			for _, c := range claims {
				keys, messages = append(keys, sumKeys(keysOf(c))), append(messages, c.message)
			}
			return sig.AggregateVerify(true, keys, true, messages, dst)
		},
	}
}

func sumG1(points []*blst.P1Affine) *blst.P1Affine { return blst.P1AffinesAdd(points).ToAffine() }
func sumG2(points []*blst.P2Affine) *blst.P2Affine { return blst.P2AffinesAdd(points).ToAffine() }

func writeVariants() {
	write("bls/variants.txt", slices.Concat(
		variants(newScheme("g1", []byte("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"), sumG1, sumG2)),
		variants(newScheme("g2", []byte("BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_"), sumG2, sumG1)),
	))
}

func variants(s scheme) (out []byte) {
	random := seeded("variants " + s.name)
	keys := func(count int) (secrets []*blst.SecretKey) {
		for range count {
			secrets = append(secrets, blst.KeyGen(random.bytes(32)))
		}
		return secrets
	}
	fresh := func(count, size int) claim { return claim{keys(count), random.bytes(size)} }

	line := func(label string, claims []claim, sig []byte, expected bool) {
		if s.verify(claims, sig) != expected {
			log.Panicf("blst disagrees on %s %s", s.name, label)
		}
		for _, c := range claims {
			var joined []string
			for _, secret := range c.keys {
				joined = append(joined, token(s.publicKey(secret)))
			}
			out = fmt.Appendf(out, "%s %s ", strings.Join(joined, "+"), token(c.message))
		}
		out = fmt.Appendf(out, "%x = %t  # %s %s\n", sig, expected, s.name, label)
	}
	// job writes a true line, then spoils its last claim in each way that applies.
	job := func(label string, claims ...claim) {
		sig := s.sign(claims)
		line(label, claims, sig, true)

		rest, last := claims[:len(claims)-1], claims[len(claims)-1]
		with := func(c claim) []claim { return slices.Concat(rest, []claim{c}) }
		fewer := last.keys[:len(last.keys)-1]
		line(label+": wrong message", with(claim{last.keys, slices.Concat(last.message, []byte{0})}), sig, false)
		line(label+": wrong key", with(claim{slices.Concat(fewer, keys(1)), last.message}), sig, false)
		if len(rest)+len(fewer) > 0 {
			line(label+": last signature left out", claims, s.sign(with(claim{fewer, last.message})), false)
		}
	}

	job("verify", fresh(1, 32))
	job("verify, empty message", fresh(1, 0))

	for _, count := range []int{2, 5, 20} {
		job(fmt.Sprintf("fast aggregate, %d keys", count), fresh(count, 32))
	}
	a, b := fresh(1, 32), fresh(1, 32)
	job("fast aggregate, one key twice", claim{slices.Concat(a.keys, a.keys), a.message})
	job("fast aggregate, repeated key", claim{slices.Concat(a.keys, b.keys, a.keys), a.message})

	job("aggregate, 2 messages", a, b)
	swapped := []claim{{a.keys, b.message}, {b.keys, a.message}}
	line("aggregate, 2 messages: messages swapped", swapped, s.sign([]claim{a, b}), false)
	job("aggregate, 5 messages", fresh(1, 32), fresh(1, 0), fresh(1, 1), fresh(1, 64), fresh(1, 200))
	job("aggregate, repeated message", a, b, claim{keys(1), a.message})
	job("aggregate, repeated key", a, b, claim{a.keys, random.bytes(32)})
	job("aggregate, repeated key and message", a, b, a)
	job("aggregate, summed keys", fresh(3, 32), fresh(1, 32), fresh(2, 32))
	return out
}
