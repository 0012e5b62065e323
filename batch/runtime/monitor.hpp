// What a server sees of a call that runs on one of its threads.
#pragma once

#include <cstddef>
#include <functional>

namespace pairlane::detail {

// Lane use in Miller loops and final exponentiations. Any pass counts as offering the widest backend's lanes.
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
