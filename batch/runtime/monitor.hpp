// What a server sees of a call that runs on one of its threads.
#pragma once

#include <cstddef>
#include <functional>

namespace pairlane::detail {

struct Counts {
  // In Miller loops and final exponentiations. Any pass counts as offering the widest backend's lanes.
  std::size_t lanes_filled = 0, lanes_offered = 0;
  std::size_t cache_hits = 0, cache_misses = 0;
  std::size_t folds_passed = 0, folds_failed = 0;
  std::size_t fallbacks = 0;  // equations that were checked exactly because others near them were false
};

struct Monitor {
  Counts counts = {};
  // If set, it is called between the steps of the work. It may block, or throw to end the call.
  std::function<void()> pause = {};
  unsigned ticks = 0;
};

}  // namespace pairlane::detail
