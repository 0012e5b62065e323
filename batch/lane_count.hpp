#pragma once

#include <cstddef>

namespace pairlane::detail {

// How well the Miller loops and final exponentiations used the lanes. Every pass offers those of the widest
// backend, so a pass of a single-pairing backend fills one of them.
struct LaneCount {
  std::size_t filled = 0;
  std::size_t offered = 0;
};

}  // namespace pairlane::detail
