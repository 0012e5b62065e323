#include "batch/points/recurring.hpp"

#include <algorithm>

#include "batch/points/subgroup.hpp"

namespace pairlane::detail {
namespace {

// Preparing a point costs about what two uses of its lines save.
constexpr size_t kUsesWorthPreparing = 3;
// Bounds the memory for the lines of one step. It is over a thousand points on bn254 and bls12-381.
constexpr size_t kMaxPreparedBytes = 14'000'000;

void prepare_and_keep(const Context& context, Encoding encoding, std::span<PointState* const> points,
                      Arena& arena, Cache* cache) {
  const Group group = context.curve.walker;
  std::vector<std::shared_ptr<const Prepared>> prepared = prepare(context, group, points);
  size_t evicted = 0;
  for (size_t k = 0; k < points.size(); ++k) {
    if (cache != nullptr && evicted <= context.most_evicted() && !points[k]->encoded.empty() &&
        points[k]->error() == DecodeError::none)
      evicted += cache->insert({context.curve.id, group, encoding, Keep::lines, points[k]->encoded},
                               prepared[k], prepared[k]->bytes());
    arena.keep(std::move(prepared[k]));
  }
}

}  // namespace

void prepare_if_worthwhile(const Context& context, Encoding encoding, std::vector<Usage> usages, Arena& arena,
                           Cache* cache) {
  std::erase_if(usages, [](const Usage& usage) {
    return std::max(usage.uses, usage.sightings) < kUsesWorthPreparing || usage.point->lines ||
           usage.point->error() != DecodeError::none;
  });
  size_t total_uses = 0;
  for (const Usage& usage : usages) total_uses += usage.uses;
  // A few uses fit in lanes that run anyway, so then only points that recur across calls are prepared.
  if (total_uses < 2 * context.route.wide->lanes)
    std::erase_if(usages, [](const Usage& usage) { return usage.sightings < kUsesWorthPreparing; });
  std::ranges::stable_sort(usages, std::greater(), &Usage::uses);
  const size_t words_each = context.curve.line_words + context.curve.point_words(context.curve.walker);
  usages.resize(std::min(usages.size(), kMaxPreparedBytes / (words_each * sizeof(Word))));

  std::vector<PointState*> points(usages.size());
  std::ranges::transform(usages, points.begin(), &Usage::point);
  prepare_and_keep(context, encoding, points, arena, cache);
}

size_t take_from_cache(const Context& context, const Cache::Key& key, PointState& point, Arena& arena) {
  auto [value, sightings] = context.cache->find(key);
  context.count(value != nullptr ? &Counts::cache_hits : &Counts::cache_misses);
  if (value == nullptr) return sightings;
  auto prepared = std::static_pointer_cast<const Prepared>(std::move(value));
  point = PointState::from_prepared(*prepared, key.group);
  arena.keep(std::move(prepared));
  return 0;
}

void validate_keys(const Context& context, Group group, Encoding encoding, Keep keep,
                   std::span<PointState> points, Arena& arena, Weights weights) {
  const auto key_of = [&](const PointState& point) {
    return Cache::Key{context.curve.id, group, encoding, keep, point.encoded};
  };
  std::vector<PointState*> unknown;
  std::vector<PointState*> recurring;
  for (PointState& point : points) {
    if (point.tested == Tested::nothing && context.cache != nullptr &&
        take_from_cache(context, key_of(point), point, arena) > 1)
      recurring.push_back(&point);
    if (point.tested <= Tested::curve) unknown.push_back(&point);
  }
  check_curve(context, group, encoding, points, arena);
  std::erase_if(unknown, [](const PointState* point) { return point->error() != DecodeError::none; });
  if (keep == Keep::lines) return prepare_and_keep(context, encoding, unknown, arena, context.cache);

  check_subgroup(context, group, recurring);
  check_subgroup(context, group, unknown, bits_of(weights));
  if (context.cache == nullptr) return;
  size_t evicted = 0;
  for (const PointState* point : unknown) {
    if (point->tested != Tested::subgroup || point->error() != DecodeError::none || point->encoded.empty())
      continue;
    const std::span<const Word> words = words_of(context.curve, point->point);
    auto kept = std::make_shared<Prepared>(Prepared{context.curve.id, {words.begin(), words.end()}, {}});
    evicted += context.cache->insert(key_of(*point), std::move(kept), words.size_bytes());
    if (evicted > context.most_evicted()) return;
  }
}

}  // namespace pairlane::detail
