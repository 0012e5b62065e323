// The named points and scalars of a verifier's items, and what can be wrong with them.
#pragma once

#include <optional>
#include <string>

#include "batch/folding/verdicts.hpp"

namespace pairlane::detail {

using MaybeError = std::optional<Error>;

inline constexpr size_t kScalarBytes = sizeof(Scalar256);

// Empty unless it is 32 big-endian bytes, below r.
std::optional<Scalar256> read_scalar(const CurveSpec& curve, Bytes bytes);
// For bytes that read_scalar refuses. The subject is as in "public input 2".
Error diagnose_scalar(Bytes bytes, const std::string& subject);

// Gives every untested point that is not of the compressed length that flaw, before it is decoded.
void require_compressed(const CurveSpec& curve, Group group, std::span<PointState> points);
// diagnose(), for points that have been through require_compressed.
Error diagnose_compressed(const Context& context, Group group, const PointState& point,
                          const std::string& subject);

// The point must be valid.
PointState negated(const CurveSpec& curve, PointRef point, Arena& arena);

}  // namespace pairlane::detail
