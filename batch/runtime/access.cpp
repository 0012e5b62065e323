#include "batch/runtime/access.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "pairlane/info.hpp"

namespace pairlane::detail {

const CurveSpec& spec_of(Curve curve) {
  for (const CurveSpec& spec : core::curve_specs()) {
    if (spec.id == curve) return spec;
  }
  throw std::invalid_argument("this build of pairlane has no curve number " +
                              std::to_string(static_cast<int>(curve)));
}

void require_group(Group group) {
  if (group != Group::g1 && group != Group::g2)
    throw std::invalid_argument("there is no group " + std::to_string(static_cast<int>(group)));
}

void require_encoding(const CurveSpec& curve, Encoding encoding) {
  if (std::ranges::count(curve.encodings, encoding) == 0) {
    throw std::invalid_argument(std::string(curve.name) + " has no " + std::string(name(encoding)) +
                                " encoding");
  }
}

void require_same_curve(Curve a, Curve b) {
  if (a != b) {
    throw std::invalid_argument("the curves differ: " + std::string(spec_of(a).name) + " and " +
                                std::string(spec_of(b).name));
  }
}

}  // namespace pairlane::detail
