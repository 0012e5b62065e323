#include "batch/points/recurring.hpp"

#include <algorithm>

namespace pairlane::detail {
namespace {

// Preparing a point costs about what two uses of its lines save.
constexpr size_t kUsesWorthPreparing = 3;
// Bounds the memory for the lines of one step. It is over a thousand points on bn254 and bls12-381.
constexpr size_t kMaxPreparedBytes = 14'000'000;

void prepare_and_keep(const Context& context, Encoding encoding, std::span<PointState* const> points,
                      Arena& arena, PointCache* cache) {
  const Group group = context.curve.walker;
  std::vector<std::shared_ptr<const Prepared>> prepared = prepare(context, group, points);
  for (size_t k = 0; k < points.size(); ++k) {
    if (cache != nullptr && !points[k]->encoded.empty() && points[k]->flaw() == Flaw::none)
      cache->insert({context.curve.id, group, encoding, Keep::lines, points[k]->encoded}, prepared[k]);
    arena.keep(std::move(prepared[k]));
  }
}

}  // namespace

void prepare_if_worthwhile(const Context& context, Encoding encoding, std::vector<Usage> usages, Arena& arena,
                           PointCache* cache) {
  std::erase_if(usages, [](const Usage& usage) {
    return std::max(usage.uses, usage.sightings) < kUsesWorthPreparing || usage.point->lines != nullptr ||
           usage.point->flaw() != Flaw::none;
  });
  size_t total_uses = 0;
  for (const Usage& usage : usages) total_uses += usage.uses;
  // A few uses would ride in lanes that run anyway. Only a point that will be used again is worth it then.
  if (total_uses < 2 * context.route.wide->lanes)
    std::erase_if(usages, [](const Usage& usage) { return usage.sightings < kUsesWorthPreparing; });
  std::ranges::stable_sort(usages, std::greater(), &Usage::uses);
  const size_t words_each = context.curve.line_words + context.curve.point_words(context.curve.walker);
  usages.resize(std::min(usages.size(), kMaxPreparedBytes / (words_each * sizeof(Word))));

  std::vector<PointState*> points(usages.size());
  std::ranges::transform(usages, points.begin(), &Usage::point);
  prepare_and_keep(context, encoding, points, arena, cache);
}

size_t take_from_cache(PointCache& cache, const PointCache::Key& key, PointState& point, Arena& arena) {
  auto [prepared, sightings] = cache.find(key);
  if (prepared == nullptr) return sightings;
  point = PointState::from_valid(prepared->point.data(), prepared->lines_or_null());
  arena.keep(std::move(prepared));
  return 0;
}

void validate_keys(const Context& context, Group group, Encoding encoding, Keep keep,
                   std::span<PointState> points, Arena& arena) {
  const auto key_of = [&](const PointState& point) {
    return PointCache::Key{context.curve.id, group, encoding, keep, point.encoded};
  };
  std::vector<PointState*> unknown;
  for (PointState& point : points) {
    if (point.tested == Tested::nothing && context.cache != nullptr)
      take_from_cache(*context.cache, key_of(point), point, arena);
    if (point.tested == Tested::nothing) unknown.push_back(&point);
  }
  check_curve(context, group, encoding, points, arena);
  const auto drop_flawed = [&] {
    std::erase_if(unknown, [](const PointState* point) { return point->flaw() != Flaw::none; });
  };
  drop_flawed();
  if (keep == Keep::lines) return prepare_and_keep(context, encoding, unknown, arena, context.cache);

  check_subgroup(context, group, unknown);
  if (context.cache == nullptr) return;
  drop_flawed();
  for (const PointState* point : unknown) {
    context.cache->insert(
        key_of(*point),
        std::make_shared<Prepared>(
            Prepared{context.curve.id, {point->words, point->words + context.curve.point_words(group)}, {}}));
  }
}

}  // namespace pairlane::detail
