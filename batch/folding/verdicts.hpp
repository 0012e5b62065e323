// Decides the equations of every verifier. If all of them hold, that costs about one fold.
#pragma once

#include "batch/pairing/equations.hpp"

namespace pairlane::detail {

// The curve must have CurveSpec::scalars.
std::vector<Verdict> decide(const Context& context, const Equations& equations, Weights weights,
                            Arena& arena);

}  // namespace pairlane::detail
