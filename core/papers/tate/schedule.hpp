// The steps of the Tate pairing's Miller loop. Each gives one line.
#pragma once

#include "core/pairing/schedule.hpp"

namespace pairlane::core {

// The bits of r - 1. The last step of r itself is a vertical line, which is left out.
template <class Curve>
struct TateSchedule {
  static constexpr auto kSteps = [] {
    constexpr auto kOrder = Curve::kOrder;
    constexpr size_t kOnes =
        std::popcount(kOrder.word[0]) + std::popcount(kOrder.word[1]) + std::popcount(kOrder.word[2]);
    std::array<Step, kOrder.bit_length() - 1 + kOnes - 2> steps{};
    size_t count = 0;
    for (size_t bit = kOrder.bit_length() - 1; bit-- > 0;) {
      steps[count++] = Step::tangent;
      if (bit > 0 && kOrder.bits(bit, 1) != 0) steps[count++] = Step::add;
    }
    return steps;
  }();

  // Prepared lines are a slope and an offset in Fp for each step. Those of infinity are all zero.
  static constexpr size_t kLineWords = kSteps.size() * 2 * Curve::kWords;
};

}  // namespace pairlane::core
