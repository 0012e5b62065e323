// The readers behind groth16::read_key and read_proof. They throw ParseError.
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

}  // namespace pairlane::detail
