// Decides the equations of every verifier. If all of them hold, that costs about one fold.
#pragma once

#include "batch/pairing/equations.hpp"

namespace pairlane::detail {

// The curve must have CurveSpec::scalars.
std::vector<Verdict> decide(const Context& context, const Equations& equations, Weights weights,
                            Arena& arena);

struct WeightedEquation {
  size_t equation;
  Scalar256 weight;
};

// Gives, for each list, the product of its equations raised to their weights.
using MergeEquations =
    std::function<std::vector<MillerValue>(std::span<const std::span<const WeightedEquation>>)>;

// The same for a verifier whose equations merge in a way that their terms would not show. Those in `valid`
// have had all their tests, and are in the order in which they merge best. The others of the `count` are
// invalid.
std::vector<Verdict> decide(const Context& context, size_t count, std::span<const size_t> valid,
                            const MergeEquations& merge, Weights weights, Arena& arena);

}  // namespace pairlane::detail
