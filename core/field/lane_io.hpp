// How lanes are named, and where their words come from and go. F is any field with F::kLanes.
#pragma once

#include "core/base/uint.hpp"

namespace pairlane::core {

// Bit j speaks of lane j.
using LaneMask = unsigned;

template <class F>
inline constexpr LaneMask kAllLanes = (1U << F::kLanes) - 1;

template <class F>
struct Sources {
  const Word* lane[F::kLanes];

  static Sources all(const Word* words) {
    Sources from;
    for (const Word*& one : from.lane) one = words;
    return from;
  }
};

// A null destination drops that lane.
template <class F>
struct Destinations {
  Word* lane[F::kLanes];
};

// The sanitizers do not look inside kernels. This shows them the words that one will read or write.
#ifdef PAIRLANE_SPARE_KERNELS
template <template <class> class Places, class F>
[[gnu::noinline]] void show_sanitizers(const Places<F>& places, size_t offset, size_t count) {
  for (const Word* words : places.lane) {
    for (size_t i = 0; words != nullptr && i < count; ++i) asm volatile("" : : "r"(words[offset + i]));
  }
}
#else
PAIRLANE_INLINE void show_sanitizers(const auto& /*places*/, size_t /*offset*/, size_t /*count*/) {}
#endif

}  // namespace pairlane::core
