// Work that is done once for points that recur, within a call or from one call to the next.
#pragma once

#include "batch/points/points.hpp"
#include "batch/runtime/cache.hpp"

namespace pairlane::detail {

// How much a point that walks is in demand: from the jobs of this call, and from recent calls.
struct Usage {
  PointState* point = nullptr;
  size_t uses = 0;
  size_t sightings = 0;
};

// Prepares those of the points, which are on the curve, that will repay it. The arena keeps their lines, and
// so does the cache if there is one.
void prepare_if_worthwhile(const Context& context, Encoding encoding, std::vector<Usage> usages, Arena& arena,
                           Cache* cache);

// Makes the point valid if the cache has it. If not, returns its sightings.
size_t take_from_cache(Cache& cache, const Cache::Key& key, PointState& point, Arena& arena);

// validate(), or that and prepare(), through the context's cache, which takes these points at first sight.
void validate_keys(const Context& context, Group group, Encoding encoding, Keep keep,
                   std::span<PointState> points, Arena& arena);

}  // namespace pairlane::detail
