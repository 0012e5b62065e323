// What the files of this folder share: the verifier over a Context, and the readers of keys and proofs.
#pragma once

#include "batch/points/points.hpp"
#include "batch/support/bytes.hpp"
#include "batch/support/json.hpp"
#include "pairlane/groth16.hpp"

namespace pairlane::detail {

struct PreparedKey {
  Curve curve;
  Encoding encoding;
  Arena arena = {};
  std::vector<PointState> g1 = {};  // alpha, then IC
  std::vector<PointState> g2 = {};  // beta, gamma, delta
};

// Throws std::invalid_argument unless the curve has Groth16.
const CurveSpec& groth16_curve(Curve curve);
Error too_many_inputs(std::uint64_t count);

Result<PreparedKey> prepare_key(const Context& context, const groth16::EncodedKey& encoded);
std::vector<Result<bool>> verify_proofs(const Context& context, const PreparedKey& key,
                                        std::span<const groth16::Proof> proofs, Weights weights);

// These read the formats of files, and throw ParseError.
// snarkjs. The points come out in the standard encoding, and a proof has no inputs yet.
groth16::EncodedKey key_from_json(const Json& key, std::optional<Curve> curve);
groth16::Proof proof_from_json(const Json& proof, const CurveSpec& curve);
std::vector<ByteVector> inputs_from_json(const Json& inputs);
ByteVector bytes_from_json(const Json& hex, const std::string& subject);

// gnark and arkworks, each in its own encoding.
groth16::EncodedKey key_from_binary(Bytes key, const CurveSpec& curve, Encoding encoding);
groth16::Proof proof_from_binary(Bytes proof, const CurveSpec& curve, Encoding encoding);
std::vector<ByteVector> inputs_from_binary(Bytes inputs, Encoding encoding);

}  // namespace pairlane::detail
