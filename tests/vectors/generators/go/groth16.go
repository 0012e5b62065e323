package main

import (
	"bytes"
	"crypto/rand"
	"io"
	"math/big"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark/backend/groth16"
	"github.com/consensys/gnark/backend/witness"
	"github.com/consensys/gnark/frontend"
	"github.com/consensys/gnark/frontend/cs/r1cs"
	"github.com/consensys/gnark/logger"
)

// circuit states that Y = X W^2 + Small for a secret W.
type circuit struct {
	X, Y, Small frontend.Variable `gnark:",public"`
	W           frontend.Variable
	commit      bool
}

func (c *circuit) Define(api frontend.API) error {
	api.AssertIsEqual(c.Y, api.Add(api.Mul(c.X, c.W, c.W), c.Small))
	if c.commit {
		challenge, err := api.(frontend.Committer).Commit(c.X, c.W)
		if err != nil {
			return err
		}
		api.AssertIsDifferent(challenge, c.W)
	}
	return nil
}

func writeGroth16() {
	logger.Disable()
	prove(ecc.BN254, "gnark-bn254", false)
	prove(ecc.BLS12_381, "gnark-bls12-381", false)
	prove(ecc.BN254, "gnark-bn254", true)
}

// gnark takes the setup's secrets and the proof's blinding from crypto/rand, and from nowhere else.
func useForRandomness(random io.Reader) (restore func()) {
	saved := rand.Reader
	rand.Reader = random
	return func() { rand.Reader = saved }
}

func prove(curve ecc.ID, name string, commit bool) {
	random := seeded(name)
	defer useForRandomness(random)()

	r := curve.ScalarField()
	var x, w, y *big.Int
	small := big.NewInt(7)
	for x == nil || x.BitLen() < r.BitLen() || y.BitLen() < r.BitLen() {
		x, w, y = random.below(r), random.below(r), new(big.Int)
		y.Mul(w, w).Mul(y, x).Add(y, small).Mod(y, r)
	}
	system := must(frontend.Compile(r, r1cs.NewBuilder, &circuit{commit: commit}))
	provingKey, key, err := groth16.Setup(system)
	check(err)
	full := must(frontend.NewWitness(&circuit{X: x, Y: y, Small: small, W: w}, r))
	proof := must(groth16.Prove(system, provingKey, full))
	public := must(must(full.Public()).MarshalBinary())

	if commit {
		writeProof(curve, name+".commitment", encode(key.WriteTo), encode(proof.WriteTo), public)
		return
	}
	writeProof(curve, name+".compressed", encode(key.WriteTo), encode(proof.WriteTo), public)
	writeProof(curve, name+".uncompressed", encode(key.WriteRawTo), encode(proof.WriteRawTo), public)
}

func encode(writeTo func(io.Writer) (int64, error)) []byte {
	var buffer bytes.Buffer
	must(writeTo(&buffer))
	return buffer.Bytes()
}

// writeProof writes the three files, once gnark has read their bytes back and verified them.
func writeProof(curve ecc.ID, name string, keyBytes, proofBytes, publicBytes []byte) {
	key, proof, public := groth16.NewVerifyingKey(curve), groth16.NewProof(curve), must(witness.New(curve.ScalarField()))
	must(key.ReadFrom(bytes.NewReader(keyBytes)))
	must(proof.ReadFrom(bytes.NewReader(proofBytes)))
	check(public.UnmarshalBinary(publicBytes))
	check(groth16.Verify(proof, key, public))

	write("groth16/"+name+".key", keyBytes)
	write("groth16/"+name+".proof", proofBytes)
	write("groth16/"+name+".public", publicBytes)
}
