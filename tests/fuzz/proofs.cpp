// Groth16's proofs, inputs and jobs, in each form, as far as a verdict.
#include "tests/fuzz/fuzz.hpp"

namespace pairlane::test {

void fuzz(Choices input) {
  using groth16::Format;
  static const Engine engine({.threads = 1, .cache_bytes = 1 << 20});
  const Format format = input.one_of(std::array{Format::snarkjs, Format::gnark, Format::arkworks});
  const Curve curve = input.one_of(std::array{Curve::bn254, Curve::bls12_381});
  const Bytes key_file = input.piece();
  const Bytes proof_file = input.piece();

  std::vector<groth16::Proof> proofs;
  for (const auto& proof : {groth16::read_proof(format, curve, proof_file, input.rest()),
                            groth16::read_job(format, curve, proof_file)}) {
    if (proof.ok()) proofs.push_back(proof.value());
  }
  const Result<groth16::EncodedKey> encoded = groth16::read_key(format, key_file, curve);
  if (!encoded.ok()) return;
  const Result<groth16::Key> key = groth16::Key::prepare(engine, encoded.value());
  if (!key.ok()) return;
  const std::vector<Result<bool>> verdicts = groth16::verify(engine, key.value(), proofs);
  for (std::size_t k = 0; k < proofs.size(); ++k)
    require(!verdicts.at(k).ok() ||
                proofs[k].inputs.size() + proofs[k].commitments.size() + 1 == encoded.value().ic.size(),
            "inputs and commitments are counted");
}

}  // namespace pairlane::test
