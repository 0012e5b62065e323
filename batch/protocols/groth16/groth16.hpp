// The verifier over a Context.
#pragma once

#include "batch/points/points.hpp"
#include "pairlane/groth16.hpp"

namespace pairlane::detail {

struct PreparedKey {
  Curve curve;
  Encoding encoding;
  groth16::Hash hash;
  Arena arena = {};
  std::vector<PointState> g1 = {};  // alpha, then IC
  std::vector<PointState> g2 = {};  // beta, gamma, delta, and then G and GSigmaNeg for each commitment
  std::vector<std::vector<std::uint32_t>> committed = {};  // for each commitment

  [[nodiscard]] size_t inputs() const { return g1.size() - 2 - committed.size(); }
};

// Throws std::invalid_argument unless the curve has Groth16.
const CurveSpec& groth16_curve(Curve curve);
// Throws std::invalid_argument for a number that is no hash.
void require_valid(groth16::Hash hash);
Error too_many_inputs(std::uint64_t count);
Error too_many_commitments(std::uint64_t count);

Result<PreparedKey> prepare_key(const Context& context, const groth16::EncodedKey& encoded);
std::vector<Result<bool>> verify_proofs(const Context& context, const PreparedKey& key,
                                        std::span<const groth16::Proof> proofs, Weights weights);

}  // namespace pairlane::detail
