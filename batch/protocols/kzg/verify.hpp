// kzg::verify over a Context, which is all that an Engine and a daemon's worker differ in.
#pragma once

#include "batch/points/points.hpp"
#include "pairlane/kzg.hpp"

namespace pairlane::detail {

// Validates [tau]G2 and works out its lines, which the arena keeps. Throws std::invalid_argument for a bad
// one.
PointState prepare_setup(const Context& context, G2View setup, Arena& arena);

std::vector<Result<bool>> verify_openings(const Context& context, std::span<const kzg::Opening> openings,
                                          PointState tau, Weights weights);

}  // namespace pairlane::detail
