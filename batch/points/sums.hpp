// Sums of points, of any number and length, across lanes and cores.
#pragma once

#include "batch/runtime/context.hpp"

namespace pairlane::detail {

void sum_points(const Context& context, Group group, std::vector<core::Total> sums);

// The time depends on the scalars.
void sum_multiples_var(const Context& context, Group group, std::span<const core::WeightedSum> sums);

}  // namespace pairlane::detail
