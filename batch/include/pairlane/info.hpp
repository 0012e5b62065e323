// What this build and this CPU offer, and the names that the command uses for it.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "pairlane/types.hpp"

namespace pairlane {

struct CurveInfo {
  Curve curve;
  std::string_view name;      ///< such as "bn254"
  unsigned security_bits;     ///< the lower end of today's estimates; 0 for a broken curve
  std::string_view security;  ///< the same in words
  std::size_t g1_bytes;       ///< uncompressed, in the standard encoding
  std::size_t g2_bytes;
  std::size_t gt_bytes;
  Bytes order;  ///< r, the order of G1, G2 and GT, big-endian
};

/// Those of this build.
[[nodiscard]] std::span<const CurveInfo> curves();
/// Throws std::invalid_argument for any other value, as does every call that takes a curve.
[[nodiscard]] const CurveInfo& info(Curve curve);
[[nodiscard]] std::optional<Curve> find_curve(std::string_view name);

/// The encodings that the curve has, `standard` first.
[[nodiscard]] std::span<const Encoding> encodings(Curve curve);

[[nodiscard]] std::string_view name(Encoding encoding);
[[nodiscard]] std::string_view name(ErrorCode code);

/// The backends that this CPU can run on the curve, best for batches first.
[[nodiscard]] std::vector<std::string_view> backends(Curve curve);
/// The instruction sets that pairlane can use and this CPU has.
[[nodiscard]] std::vector<std::string_view> cpu_features();
[[nodiscard]] std::string_view version();

}  // namespace pairlane
