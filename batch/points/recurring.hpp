// Work that is done once for points that recur, within a call or from one call to the next.
#pragma once

#include "batch/points/points.hpp"
#include "batch/runtime/cache.hpp"

namespace pairlane::detail {

// How often a Q is used: by the jobs of this call (`uses`), and by recent calls (`sightings`).
struct Usage {
  PointState* point = nullptr;
  size_t uses = 0;
  size_t sightings = 0;
};

// Prepares the points used often enough, which must be on the curve. The arena and any cache keep the lines.
void prepare_if_worthwhile(const Context& context, Encoding encoding, std::vector<Usage> usages, Arena& arena,
                           Cache* cache);

// Takes the point from the context's cache if it is there. Otherwise returns how many recent calls asked for
// it.
size_t take_from_cache(const Context& context, const Cache::Key& key, PointState& point, Arena& arena);

// Validates the points, and prepares them for Keep::lines. The context's cache keeps those that were tested
// exactly. With weights, a point that no recent call has asked for may have a batch test instead.
void validate_keys(const Context& context, Group group, Encoding encoding, Keep keep,
                   std::span<PointState> points, Arena& arena, Weights weights = Weights::none);

}  // namespace pairlane::detail
