// The steps of the optimal ate pairing's Miller loop. Each gives one line.
#pragma once

#include <array>

#include "core/curve/params/parameters.hpp"

namespace pairlane::core {

enum class Step : std::uint8_t { tangent, add, subtract, add_psi, subtract_psi_squared };

template <class Curve>
class Schedule {
  struct Draft {
    std::array<Step, 2 * 192> steps{};
    size_t count = 0;
  };

  // The digits are those of |6u + 2|, or of |u|.
  static constexpr Draft kDraft = [] {
    constexpr bool kBn = Curve::kFamily == Family::bn;
    using Count = Uint<3>;
    Count n = Curve::kSeed;
    if (kBn) n = Curve::kSeedIsNegative ? n * 6 - Count{2} : n * 6 + Count{2};
    Draft backwards;
    if (kBn) backwards = {{Step::subtract_psi_squared, Step::add_psi}, 2};
    const SignedDigits digits(n);
    for (size_t i = 0; i + 1 < digits.count; ++i) {
      if (digits.digit[i] != 0)
        backwards.steps[backwards.count++] = digits.digit[i] > 0 ? Step::add : Step::subtract;
      backwards.steps[backwards.count++] = Step::tangent;
    }
    return backwards;
  }();

 public:
  static constexpr std::array<Step, kDraft.count> kSteps = [] {
    std::array<Step, kDraft.count> steps{};
    for (size_t i = 0; i < steps.size(); ++i) steps[i] = kDraft.steps[steps.size() - 1 - i];
    return steps;
  }();

  // Prepared lines are a slope and an offset in Fp2 for each step. Those of infinity are all zero.
  static constexpr size_t kLineWords = kSteps.size() * 4 * Curve::kWords;
};

}  // namespace pairlane::core
