use crate::{encode, Result, FORMS};
use ark_ec::pairing::Pairing;
use ark_ff::{BigInteger, PrimeField};
use ark_groth16::{prepare_verifying_key, Groth16, Proof, VerifyingKey};
use ark_relations::lc;
use ark_relations::r1cs::{self, ConstraintSynthesizer, ConstraintSystemRef};
use ark_serialize::{CanonicalDeserialize, Validate};
use rand_chacha::{rand_core::SeedableRng, ChaCha20Rng};
use std::fs;

/// States that y = x w^2 + small for a secret w.
#[derive(Clone, Copy)]
struct Circuit<F> {
    x: F,
    y: F,
    small: F,
    w: F,
}

impl<F: PrimeField> Circuit<F> {
    /// Draws until x and y have as many bits as the modulus.
    fn random(rng: &mut ChaCha20Rng) -> Self {
        let full_width = |value: F| value.into_bigint().num_bits() == F::MODULUS_BIT_SIZE;
        loop {
            let (x, w, small) = (F::rand(rng), F::rand(rng), F::from(7u8));
            let y = x * w * w + small;
            if full_width(x) && full_width(y) {
                return Self { x, y, small, w };
            }
        }
    }
}

impl<F: PrimeField> ConstraintSynthesizer<F> for Circuit<F> {
    fn generate_constraints(self, system: ConstraintSystemRef<F>) -> r1cs::Result<()> {
        let x = system.new_input_variable(|| Ok(self.x))?;
        let y = system.new_input_variable(|| Ok(self.y))?;
        let small = system.new_input_variable(|| Ok(self.small))?;
        let w = system.new_witness_variable(|| Ok(self.w))?;
        let xw = system.new_witness_variable(|| Ok(self.x * self.w))?;
        system.enforce_constraint(lc!() + x, lc!() + w, lc!() + xw)?;
        system.enforce_constraint(lc!() + xw, lc!() + w, lc!() + y - small)
    }
}

pub fn write<E: Pairing>(curve: &str) -> Result<()> {
    let rng = &mut ChaCha20Rng::seed_from_u64(1);
    let circuit = Circuit::<E::ScalarField>::random(rng);
    let proving_key = Groth16::<E>::generate_random_parameters_with_reduction(circuit, rng)?;
    let proof = Groth16::<E>::create_random_proof_with_reduction(circuit, &proving_key, rng)?;
    let public = vec![circuit.x, circuit.y, circuit.small];

    for (form, compress) in FORMS {
        // What is verified is what arkworks reads back from the files.
        let store = |kind: &str, bytes: Vec<u8>| {
            let path = format!("groth16/arkworks-{curve}.{form}.{kind}");
            fs::write(&path, bytes).and_then(|()| fs::File::open(&path))
        };
        let key = store("key", encode(&proving_key.vk, compress)?)?;
        let proof = store("proof", encode(&proof, compress)?)?;
        let public = store("public", encode(&public, compress)?)?;
        let key = VerifyingKey::<E>::deserialize_with_mode(key, compress, Validate::Yes)?;
        let proof = Proof::<E>::deserialize_with_mode(proof, compress, Validate::Yes)?;
        let public = Vec::deserialize_with_mode(public, compress, Validate::Yes)?;
        let key = prepare_verifying_key(&key);
        assert!(Groth16::<E>::verify_proof(&key, &proof, &public)?);
    }
    Ok(())
}
