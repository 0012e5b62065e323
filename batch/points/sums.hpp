// Sums of points, of any number and length, across lanes and cores.
//
// Add the terms of a sum and close it, as often as needed, and then compute all the sums at once. What
// close() returns lives in the arena, and has its value from then on. Every term must be in the subgroup.
#pragma once

#include "batch/points/multi_scalar.hpp"

namespace pairlane::detail {

class PointSums {
 public:
  PointSums(const Context& context, Group group, Arena& arena)
      : context_(context), group_(group), arena_(arena) {}

  void add(PointRef point);
  // The sum must have a term. A sum of one term is that point itself, not a copy.
  PointRef close();
  // Where the context allows comparing, the time depends on the points.
  void compute() const;

 private:
  const Context& context_;
  Group group_;
  Arena& arena_;
  TermLists<const Word*> lists_;
};

// Multi-scalar multiplications, on a curve that has CurveSpec::scalars.
class WeightedSums {
 public:
  WeightedSums(const Context& context, Group group, Arena& arena)
      : context_(context), group_(group), arena_(arena) {}

  // The scalar must be below r. If the previous term has the same point, the two scalars are added.
  void add(PointRef point, const Scalar256& scalar);
  PointRef close();
  // The time depends on the scalars.
  void compute_var() const;

 private:
  const Context& context_;
  Group group_;
  Arena& arena_;
  TermLists<Multiple> lists_;
};

}  // namespace pairlane::detail
