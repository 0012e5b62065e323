package pairlane_test

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"testing"

	pairlane "pairlane/batch/go"
)

func testSigning[V pairlane.SigningVariant](t *testing.T, group string) {
	for _, r := range rowsOf("bls/signing.txt", group) {
		suite := pairlane.Suite{Scheme: pairlane.Scheme(r.label[3:])}
		derived, secret := must(pairlane.DeriveKey[V](r.fields[0], r.fields[1])), must(pairlane.ParseSecretKey[V](r.fields[3]))
		key, signature, proof := secret.PublicKey(), must(secret.Sign(r.fields[2], suite)), must(secret.ProvePossession())
		found := [][]byte{must(derived.Bytes()), key.Bytes(), signature.Bytes(), proof.Bytes()}
		if !slices.EqualFunc(found, r.fields[3:], bytes.Equal) || key != must(pairlane.ParsePublicKey[V](r.fields[4])) ||
			proof != must(pairlane.ParseSignature[V](r.fields[6])) {
			t.Errorf("%s: %x", r.label, found)
		}
		expect(t, []error{pairlane.NewItem(key, r.fields[2], signature).Verify(ctx, engine, suite)}, "true")
		proofs := []pairlane.Possession[V]{{Key: key, Proof: proof}, {Key: key, Proof: signature}}
		expect(t, pairlane.VerifyPossession(ctx, engine, proofs), "true", "false")
	}
}

func TestKeysSignaturesAndProofsAreBlsts(t *testing.T) {
	testSigning[pairlane.MinPk](t, "g1")
	testSigning[pairlane.MinSig](t, "g2")
}

func itemOf[V pairlane.Variant](r row) pairlane.Item[V] {
	last := len(r.fields) - 1
	item := pairlane.Item[V]{Signature: pairlane.EncodedSignature[V](r.fields[last])}
	for k := 0; k < last; k += 2 {
		part := pairlane.Signed[V]{Message: r.fields[k+1]}
		for key := range strings.SplitSeq(r.tokens[k], "+") {
			part.Keys = append(part.Keys, pairlane.EncodedKey[V](fromHex(key)))
		}
		item.Parts = append(item.Parts, part)
	}
	return item
}

func TestSignaturesOnBN254GetGnarksVerdicts(t *testing.T) {
	onBoth(t, func(t *testing.T, on pairlane.Runner) {
		for label, suite := range map[string]pairlane.Suite{
			"sha256": {}, "keccak256": {Hash: pairlane.Keccak256}, "none": {Hash: pairlane.NoHash}, "compressed": {Encoding: pairlane.Gnark},
		} {
			rows := rowsOf("bls/bn254.txt", label)
			expect(t, pairlane.VerifyBLS(ctx, on, suite, mapped(rows, itemOf[pairlane.OnBN254])), expectedOf(rows)...)
		}
		fields := rowsOf("bls/bn254.txt", "sha256, one key")[0].fields
		key := must(pairlane.Aggregate([]pairlane.PublicKey[pairlane.OnBN254]{must(pairlane.ParsePublicKey[pairlane.OnBN254](fields[0]))}))
		item := pairlane.NewItem(key, fields[1], must(pairlane.ParseSignature[pairlane.OnBN254](fields[2])))
		expect(t, []error{item.Verify(ctx, on, pairlane.Suite{})}, "true")
	})
}

func TestAggregatesGetBlstsVerdicts(t *testing.T) {
	onBoth(t, func(t *testing.T, on pairlane.Runner) {
		rows := rowsOf("bls/variants.txt", "g1")
		expect(t, pairlane.VerifyBLS(ctx, on, pairlane.Suite{}, mapped(rows, itemOf[pairlane.MinPk])), expectedOf(rows)...)
		rows = rowsOf("bls/variants.txt", "g2")
		expect(t, pairlane.VerifyBLS(ctx, on, pairlane.Suite{}, mapped(rows, itemOf[pairlane.MinSig])), expectedOf(rows)...)
	})
}

func TestManyGoroutinesEachGetTheirOwnVerdict(t *testing.T) {
	rows := rowsOf("bls/mixed.txt", "")
	for _, weights := range []pairlane.Weights{pairlane.Weights64, pairlane.Weights128, pairlane.NoWeights} {
		shared := must(pairlane.NewBatcher(pairlane.Options{Weights: weights}, 0))
		verdicts := make([]error, len(rows))
		var all sync.WaitGroup
		all.Add(len(rows))
		for k, r := range rows {
			go func() {
				defer all.Done()
				verdicts[k] = itemOf[pairlane.MinPk](r).Verify(t.Context(), shared, pairlane.Suite{})
			}()
		}
		all.Wait()
		expect(t, verdicts, expectedOf(rows)...)
	}
}

func TestKeptPointsAggregateAndUncompressedBytesNeedTheSuitesLeave(t *testing.T) {
	suite, message := pairlane.Suite{DST: "a tag of our own"}, bytes.Repeat([]byte{7}, 2000)
	var keys []pairlane.PublicKey[pairlane.MinPk]
	var signatures []pairlane.Signature[pairlane.MinPk]
	for range 3 {
		secret := must(pairlane.GenerateKey[pairlane.MinPk]())
		keys, signatures = append(keys, secret.PublicKey()), append(signatures, must(secret.Sign(message, suite)))
	}
	key, signature := must(pairlane.Aggregate(keys)), must(pairlane.Aggregate(signatures))
	items := []pairlane.Item[pairlane.MinPk]{
		pairlane.NewAggregateItem(keys, message, signature),
		pairlane.NewItem(key, message, signature),
		pairlane.NewAggregateItem(keys[1:], message, signature),
		pairlane.NewItem(key, message, pairlane.EncodedSignature[pairlane.MinPk](must(signature.Encode(pairlane.Standard)))),
		{},
	}
	expect(t, pairlane.VerifyBLS(ctx, engine, suite, items), "true", "true", "false", "error:bad_length", "error:bad_input")
	suite.UncompressedSignatures = true
	expect(t, pairlane.VerifyBLS(ctx, engine, suite, items[:4]), "true", "true", "false", "true")
	expect(t, pairlane.VerifyBLS(ctx, engine, pairlane.Suite{}, items[:1]), "false")
}

func TestBadKeysAreRefusedAndAWipedKeySignsNothing(t *testing.T) {
	secret := must(pairlane.GenerateKey[pairlane.MinPk]())
	key := secret.PublicKey()
	expectError(t, second(pairlane.Aggregate([]pairlane.PublicKey[pairlane.MinPk]{key, key.Neg()})), pairlane.ErrBadInput)
	expectError(t, second(pairlane.Aggregate[pairlane.InG1](nil)), pairlane.ErrBadInput)
	expectError(t, second(pairlane.ParsePublicKey[pairlane.MinPk](key.Sub(key).Bytes())), pairlane.ErrBadInput)
	expectError(t, second(pairlane.ParseSecretKey[pairlane.MinPk](make([]byte, 32))), pairlane.ErrBadInput)
	expectError(t, second(pairlane.DeriveKey[pairlane.MinPk](nil, nil)), pairlane.ErrBadLength)
	expectError(t, second(secret.Sign(nil, pairlane.Suite{Scheme: "nul"})), pairlane.ErrInvalidArgument)
	secret.Wipe()
	secret.Wipe()
	expectError(t, second(secret.Sign(nil, pairlane.Suite{})), pairlane.ErrInvalidArgument)
	expectError(t, second(secret.Bytes()), pairlane.ErrInvalidArgument)
}
