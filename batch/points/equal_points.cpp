// Finds the points that recur in a call, so that each is validated once and pairs can be merged.
#include "batch/points/points.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <numeric>
#include <string_view>

#include "batch/support/bytes.hpp"

namespace pairlane::detail {
namespace {

// Orders points so that equal ones are neighbours, and the first of them is the first in the input.
// A hash table would let a client pick collisions.
struct PointKey {
  PointKey(const CurveSpec& curve, const PointState& point, size_t index) : position(index) {
    const bool encoded = point.tested == Tested::nothing;
    kind = (encoded ? 0 : 1) + (point.lines ? 1 : 0);
    text = encoded ? as_text(point.encoded) : as_text(words_of(curve, point.point));
    if (text.size() >= sizeof(tail)) std::memcpy(&tail, &text[text.size() - sizeof(tail)], sizeof(tail));
  }

  auto operator<=>(const PointKey&) const = default;

  Word tail = 0;  // tells most points apart without leaving the key
  int kind;
  std::string_view text;
  size_t position;
};

// Most points occur once. Dropping those alone in their bucket shortens the sort, which runs on one thread.
std::vector<PointKey> keys_that_may_recur(const Context& context, std::span<const PointState> points) {
  const CurveSpec& curve = context.curve;
  std::vector<std::uint8_t> buckets(std::bit_ceil(16 * points.size()));
  const auto bucket = [&](const PointKey& key) -> std::uint8_t& {
    return buckets[key.tail & (buckets.size() - 1)];
  };
  for (const PointState& point : points) {
    context.tick();
    std::uint8_t& count = bucket({curve, point, 0});
    count = count == 0 ? 1 : 2;
  }
  std::vector<PointKey> keys;
  for (size_t k = 0; k < points.size(); ++k) {
    if (const PointKey key(curve, points[k], k); bucket(key) > 1) keys.push_back(key);
  }
  return keys;
}

}  // namespace

std::vector<size_t> deduplicate(const Context& context, std::span<PointState> points) {
  assert(context.comparing == Comparing::allowed);
  std::vector<size_t> first(points.size());
  std::iota(first.begin(), first.end(), 0);
  std::vector<PointKey> keys = keys_that_may_recur(context, points);
  std::ranges::sort(keys, [&](const PointKey& a, const PointKey& b) {
    context.tick();
    return a < b;
  });
  for (size_t k = 1; k < keys.size(); ++k) {
    const PointKey& before = keys[k - 1];
    if (keys[k].tail != before.tail || keys[k].kind != before.kind || keys[k].text != before.text) continue;
    first[keys[k].position] = first[before.position];
    points[keys[k].position].tested = Tested::subgroup;
  }
  return first;
}

}  // namespace pairlane::detail
