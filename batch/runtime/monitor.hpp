// What a server sees of a call that runs on one of its threads.
#pragma once

#include <cstddef>
#include <functional>

namespace pairlane::detail {

// How well the Miller loops and final exponentiations used the lanes. Every pass offers those of the widest
// backend, so a pass of a single-pairing backend fills one of them.
struct LaneCount {
  std::size_t filled = 0;
  std::size_t offered = 0;
};

struct Monitor {
  LaneCount lanes = {};
  // If set, it is called between the steps of the work, and may make calls of its own.
  std::function<void()> pause = {};
};

}  // namespace pairlane::detail
