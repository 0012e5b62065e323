// The engine under every verifier: one verdict for each equation, for about the price of one fold if all
// hold.
#pragma once

#include "batch/folding/equations.hpp"

namespace pairlane::detail {

// On a curve that has CurveSpec::scalars. An equation is false only by a check of its own, with no weight.
// If one has a Q that is now known to be flawed, its verdict means nothing, and its other Q's may be
// untested.
std::vector<bool> decide(const Context& context, const Equations& equations, Weights weights, Arena& arena);

}  // namespace pairlane::detail
