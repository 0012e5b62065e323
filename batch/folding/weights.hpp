// The random exponents of a fold.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "batch/runtime/access.hpp"
#include "batch/runtime/random.hpp"

namespace pairlane::detail {

using RandomSource = std::function<void(std::span<std::uint8_t>)>;

// Draws weights uniformly from 1 to 2^bits - 1. No state is kept between calls, or across a fork.
std::vector<core::Scalar256> draw_weights(size_t count, Weights weights,
                                          const RandomSource& fill = fill_random);

}  // namespace pairlane::detail
