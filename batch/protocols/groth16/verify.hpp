// Key::prepare and groth16::verify, written over a Context so that an Engine and the daemon share them.
#pragma once

#include "batch/points/points.hpp"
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

}  // namespace pairlane::detail
