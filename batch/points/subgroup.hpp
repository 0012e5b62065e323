// Subgroup tests of many public points at once. docs/verify.md proves their bound.
#pragma once

#include "batch/points/points.hpp"

namespace pairlane::detail {

// 0 for Weights::none.
constexpr unsigned bits_of(Weights weights) {
  if (weights == Weights::none) return 0;
  return weights == Weights::bits64 ? 64 : 128;
}

// With fewer points than this for each thread, exact tests are faster.
size_t least_batch_test(const Context& context, Group group, unsigned bits);

// As the exact check_subgroup(), but unless `bits` is 0 it may leave points as Tested::in_batch. A point
// outside the subgroup is among those with a probability of at most 2^-bits. Every failure is an exact
// test's.
void check_subgroup(const Context& context, Group group, std::span<PointState* const> points, unsigned bits);

// Runs check_curve() and then that.
void validate(const Context& context, Group group, Encoding encoding, std::span<PointState> points,
              Arena& arena, unsigned bits = 0);

}  // namespace pairlane::detail
