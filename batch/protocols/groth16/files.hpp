// The readers behind groth16::read_key and read_proof. All but read_job throw ParseError.
#pragma once

#include "batch/runtime/access.hpp"
#include "batch/support/bytes.hpp"
#include "batch/support/json.hpp"
#include "pairlane/groth16.hpp"

namespace pairlane::detail {

// snarkjs. The points come out in the standard encoding, and a proof has no inputs yet.
groth16::EncodedKey key_from_json(const Json& key, std::optional<Curve> curve);
groth16::Proof proof_from_json(const Json& proof, const CurveSpec& curve);
std::vector<Blob> inputs_from_json(const Json& inputs);
Blob bytes_from_json(const Json& hex, const std::string& subject);

// gnark and arkworks, each in its own encoding.
groth16::EncodedKey key_from_binary(Bytes key, const CurveSpec& curve, Encoding encoding);
groth16::Proof proof_from_binary(Bytes proof, const CurveSpec& curve, Encoding encoding);
std::vector<Blob> inputs_from_binary(Bytes inputs, Encoding encoding);

// {"proof": ..., "publicSignals": [...]}, where a proof in a binary format is a string of hex.
Result<groth16::Proof> read_job(groth16::Format format, Curve curve, Bytes job);

// A proof that could not be read gets its error. The others get, in order, what `verify` makes of them all.
template <class Answer>
std::vector<Answer> answer_readable(std::vector<Result<groth16::Proof>> proofs, const auto& verify) {
  std::vector<Answer> answers(proofs.size(), Answer(false));
  std::vector<groth16::Proof> readable;
  std::vector<size_t> places;
  for (size_t k = 0; k < proofs.size(); ++k) {
    if (proofs[k].ok()) {
      readable.push_back(std::move(proofs[k]).value());
      places.push_back(k);
    } else {
      answers[k] = proofs[k].error();
    }
  }
  std::vector<Answer> verdicts = verify(std::move(readable));
  for (size_t k = 0; k < places.size(); ++k) answers[places[k]] = std::move(verdicts.at(k));
  return answers;
}

}  // namespace pairlane::detail
