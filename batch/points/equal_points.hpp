// Finds the points that recur in a call, so that each is validated once and pairs can be merged.
#pragma once

#include "batch/points/points.hpp"

namespace pairlane::detail {

// For each point, the place of the first that equals it. The later ones are marked as tested, and must not be
// used. Points compare as they were given: as bytes, or as `words` words with or without lines.
std::vector<size_t> unite_equal(std::span<PointState> points, size_t words);

}  // namespace pairlane::detail
