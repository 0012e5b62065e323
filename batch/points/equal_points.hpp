// Finds the points that recur in a call, so that each is validated once and pairs can be merged.
#pragma once

#include "batch/points/points.hpp"

namespace pairlane::detail {

// Gives, for each point, the place of the first that equals it. The later ones are marked as tested, and must
// not be used. Points are compared as they were given: as bytes, or as coordinates with or without lines.
std::vector<size_t> deduplicate(const Context& context, std::span<PointState> points);

}  // namespace pairlane::detail
