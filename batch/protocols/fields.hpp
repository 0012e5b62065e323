// Reads the points and scalars of a verifier's jobs, and explains their errors.
#pragma once

#include <optional>
#include <string>

#include "batch/folding/verdicts.hpp"
#include "batch/protocols/protocol.hpp"

namespace pairlane::detail {

using MaybeError = std::optional<Error>;

inline constexpr size_t kScalarBytes = sizeof(Scalar256);

// Returns nothing unless the bytes are a 32-byte big-endian number below r.
std::optional<Scalar256> read_scalar(const CurveSpec& curve, Bytes bytes);
// Explains why read_scalar() rejected the bytes. `subject` names them, as in "public input 2".
Error diagnose_scalar(Bytes bytes, const std::string& subject);

// Gives a length error to every untested point that does not have the compressed length.
void require_compressed(const CurveSpec& curve, Group group, std::span<PointState> points);
// diagnose(), for points that have been through require_compressed.
Error diagnose_compressed(const Context& context, Group group, const PointState& point,
                          const std::string& subject);

// The point must be valid.
PointState negated(const CurveSpec& curve, PointRef point, Arena& arena);

// Returns the view's bytes. If the view holds a point, it is encoded, and `records` keeps the bytes.
Bytes encode_view(const auto& view, const Parameters& parameters, Form form, Records& records) {
  const auto encode = [&]<class Held>(const Held& held) -> Bytes {
    if constexpr (std::same_as<Held, Bytes>) {
      return held;
    } else if constexpr (requires { held->point(); }) {
      require_same_curve(held->point().curve(), parameters.curve);
      return records.keep(held->point().encode(parameters.encoding, form));
    } else {
      require_same_curve(held->curve(), parameters.curve);
      return records.keep(held->encode(parameters.encoding, form));
    }
  };
  return std::visit(encode, Access::point(view));
}

}  // namespace pairlane::detail
