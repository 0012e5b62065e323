// Subgroup tests of many public points at once. docs/verify.md proves their bound.
#pragma once

#include "batch/points/points.hpp"

namespace pairlane::detail {

// With fewer points than this for each thread, exact tests are faster.
size_t least_batch_test(const Context& context, Group group, Weights weights);

// As the exact check_subgroup(), but it may leave points as Tested::in_batch. A point outside the subgroup is
// among those with a probability of at most 2^-64 or 2^-128, by the weights. Every failure is an exact
// test's.
void check_subgroup(const Context& context, Group group, std::span<PointState* const> points,
                    Weights weights);

// Runs check_curve() and then that.
void validate(const Context& context, Group group, Encoding encoding, std::span<PointState> points,
              Arena& arena, Weights weights);

}  // namespace pairlane::detail
