// The engine under every verifier: one verdict for each equation, for about the price of one fold if all
// hold.
#pragma once

#include "batch/pairing/equations.hpp"

namespace pairlane::detail {

// On a curve that has CurveSpec::scalars.
std::vector<Verdict> decide(const Context& context, const Equations& equations, Weights weights,
                            Arena& arena);

}  // namespace pairlane::detail
