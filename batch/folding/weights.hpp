// The random exponents of a fold.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "batch/runtime/access.hpp"
#include "batch/runtime/random.hpp"

namespace pairlane::detail {

using RandomSource = std::function<void(std::span<std::uint8_t>)>;

// Draws weights a + b lambda, where a and b are signed, have half of the bits each, and are not both zero.
// Such a weight takes half the doublings. They all differ modulo r, since a split of zero has a part above
// 2^125. No state is kept between calls, or across a fork.
std::vector<core::Scalar256> draw_weights(const core::ScalarField& field, size_t count, Weights weights,
                                          const RandomSource& fill = fill_random);

}  // namespace pairlane::detail
