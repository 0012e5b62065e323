// How lanes are named, and where their words come from and go. F is any field with F::kLanes.
#pragma once

#include "core/field/uint.hpp"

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

}  // namespace pairlane::core
