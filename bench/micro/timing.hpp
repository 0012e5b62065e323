#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>

namespace pairlane::bench {

// Repeats work(), which returns its number of items. The counter `each` is the time for one item.
void time_items(benchmark::State& state, const auto& work) {
  std::size_t items = 0;
  while (state.KeepRunning()) items += work();
  state.counters["each"] = {static_cast<double>(items),
                            benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}

}  // namespace pairlane::bench
