// Multi-scalar multiplication, on a curve that has CurveSpec::scalars. Every point must be in its subgroup.
// A scalar is any 256 bits, and the time depends on the scalars and the points.
#pragma once

#include "batch/runtime/reduction.hpp"

namespace pairlane::detail {

using core::Scalar256;

struct Multiple {
  const Word* point;
  Scalar256 scalar;
};

struct SumOfMultiples {
  std::span<const Multiple> terms;
  Word* out;
};

// Splits by the group's endomorphism, with no more bits for each part than it needs.
core::SplitScalar split_var(const CurveSpec& curve, Group group, const Scalar256& scalar);

// Any number of sums, of any length, across lanes and cores.
void sum_multiples_var(const Context& context, Group group, std::span<const SumOfMultiples> sums);

}  // namespace pairlane::detail
