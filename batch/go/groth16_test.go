package pairlane_test

import (
	"bytes"
	"encoding/json"
	"runtime"
	"slices"
	"strings"
	"testing"

	pairlane "pairlane/batch/go"
)

func snarkjsKey(content []byte) (*pairlane.Groth16Key, error) {
	return pairlane.ReadGroth16Key(engine, pairlane.SnarkjsFormat, "", content)
}

func objectOf(text []byte) (object map[string]json.RawMessage) {
	err := json.Unmarshal(text, &object)
	return must(object, err)
}

func TestSnarkjsProofsGetTheirVerdicts(t *testing.T) {
	key := must(snarkjsKey(append([]byte("\ufeff"), read("groth16/snarkjs-bn254.key.json")...)))
	var proofs []pairlane.Groth16Proof
	var expected []string
	for line := range bytes.Lines(read("groth16/snarkjs-bn254.jsonl")) {
		job := objectOf(line)
		proofs = append(proofs, pairlane.Groth16Proof{Proof: job["proof"], Inputs: job["publicSignals"]})
		expected = append(expected, strings.Trim(string(job["expected"]), `"`))
	}
	// Numbers of 77 digits are not rounded.
	proofs[0].Inputs = bytes.ReplaceAll(proofs[0].Inputs, []byte(`"`), nil)
	onBoth(t, func(t *testing.T, on pairlane.Runner) {
		expect(t, pairlane.VerifyGroth16(ctx, on, key, proofs), expected...)
	})
}

func TestBinaryProofsGetTheirVerdicts(t *testing.T) {
	for _, format := range []pairlane.Format{pairlane.GnarkFormat, pairlane.ArkworksFormat} {
		name := "groth16/" + string(format) + "-bls12-381.compressed."
		key := must(pairlane.ReadGroth16Key(engine, format, pairlane.BLS12381, read(name+"key")))
		good := pairlane.Groth16Proof{Proof: read(name + "proof"), Inputs: read(name + "public")}
		bad := pairlane.Groth16Proof{Proof: good.Proof, Inputs: slices.Clone(good.Inputs)}
		bad.Inputs[len(bad.Inputs)-16] ^= 1
		expect(t, []error{good.Verify(ctx, batcher, key), bad.Verify(ctx, batcher, key)}, "true", "false")
	}
}

func TestCommitmentsGetGnarksVerdicts(t *testing.T) {
	for line := range bytes.Lines(read("groth16/gnark-bn254.circuits.jsonl")) {
		var circuit struct {
			Hash pairlane.Hash
			Key  string
			Jobs []json.RawMessage
			JSON struct{ Proof, Witness json.RawMessage }
		}
		must(0, json.Unmarshal(line, &circuit))
		key := must(pairlane.Groth16Options{Hash: circuit.Hash}.ReadKey(engine, pairlane.GnarkFormat, pairlane.BN254, []byte(circuit.Key)))
		proofs, expected := []pairlane.Groth16Proof{{Proof: circuit.JSON.Proof, Inputs: circuit.JSON.Witness}}, []string{"true"}
		for _, job := range circuit.Jobs {
			proofs = append(proofs, pairlane.Groth16Proof{Proof: job, HoldsInputs: true})
			expected = append(expected, strings.Trim(string(objectOf(job)["expected"]), `"`))
		}
		expect(t, pairlane.VerifyGroth16(ctx, batcher, key, proofs), expected...)
	}
}

func TestJSONIsReadAsStrictlyAsTheLibraryDoes(t *testing.T) {
	for content, cause := range map[string]string{
		"":                "the key is not JSON at column 1: it ends too soon",
		"{\"a\": [1,\n }": `at its line 2, column 2: unexpected '}'`,
		"{} x":            `at column 4: unexpected 'x'`,
		`{"a": [1`:        "ends too soon",
		`{"IC": 1, "IC": 1, "protocol": 1, "protocol": 1}`: "given twice",
		strings.Repeat("[", 99) + strings.Repeat("]", 99):  "nests more than 32 deep",
	} {
		if _, err := snarkjsKey([]byte(content)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func TestAForgeableKeyMustBeAskedFor(t *testing.T) {
	key := objectOf(read("groth16/snarkjs-bn254.key.json"))
	key["vk_delta_2"] = key["vk_gamma_2"]
	content := must(json.Marshal(key))
	expectError(t, second(snarkjsKey(content)), pairlane.ErrBadInput)
	if _, err := (pairlane.Groth16Options{AllowForgeable: true}).ReadKey(engine, pairlane.SnarkjsFormat, pairlane.BN254, content); err != nil {
		t.Error(err)
	}
}

func TestCopiesOutliveWhatTheyWereCopiedFrom(t *testing.T) {
	key := *must(snarkjsKey(read("groth16/snarkjs-bn254.key.json")))
	ownEngine, ownBatcher := *must(pairlane.NewEngine(pairlane.Options{})), *must(pairlane.NewBatcher(pairlane.Options{}, 0))
	secret := *must(pairlane.GenerateKey[pairlane.MinPk]())
	proof := pairlane.Groth16Proof{Proof: read("groth16/snarkjs-bn254.proof.json"), Inputs: read("groth16/snarkjs-bn254.public.json")}
	for range 20 {
		runtime.GC()
		verdicts := []error{proof.Verify(ctx, &ownEngine, &key), proof.Verify(ctx, &ownBatcher, &key), second(secret.Bytes())}
		expect(t, verdicts, "true", "true", "true")
	}
}
