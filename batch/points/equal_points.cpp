#include "batch/points/equal_points.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <string_view>

namespace pairlane::detail {
namespace {

// Orders points so that equal ones are neighbours, and the first of them is the first in the input.
// A hash table would let a client pick collisions.
struct PointKey {
  PointKey(const PointState& point, size_t words, size_t index) : position(index) {
    const bool encoded = point.tested == Tested::nothing;
    kind = static_cast<int>(!encoded) + static_cast<int>(point.lines != nullptr);
    text = encoded
               ? std::string_view(reinterpret_cast<const char*>(point.encoded.data()), point.encoded.size())
               : std::string_view(reinterpret_cast<const char*>(point.words), words * sizeof(Word));
    if (text.size() >= sizeof(tail)) std::memcpy(&tail, &text[text.size() - sizeof(tail)], sizeof(tail));
  }

  auto operator<=>(const PointKey&) const =
      default;  // NOLINT(modernize-use-nullptr): a fault of clang-tidy 14

  Word tail = 0;  // tells most points apart without leaving the key
  int kind;
  std::string_view text;
  size_t position;
};

// Most points occur once. Dropping those that are alone in their bucket leaves little for the sort, which
// runs on one thread.
std::vector<PointKey> keys_that_may_recur(std::span<const PointState> points, size_t words) {
  std::vector<std::uint8_t> buckets(std::bit_ceil(16 * points.size()));
  const auto bucket = [&](const PointKey& key) -> std::uint8_t& {
    return buckets[key.tail & (buckets.size() - 1)];
  };
  for (const PointState& point : points) {
    std::uint8_t& count = bucket({point, words, 0});
    count = count == 0 ? 1 : 2;
  }
  std::vector<PointKey> keys;
  for (size_t k = 0; k < points.size(); ++k) {
    if (const PointKey key(points[k], words, k); bucket(key) > 1) keys.push_back(key);
  }
  return keys;
}

}  // namespace

std::vector<size_t> unite_equal(std::span<PointState> points, size_t words) {
  std::vector<size_t> first(points.size());
  std::iota(first.begin(), first.end(), 0);
  std::vector<PointKey> keys = keys_that_may_recur(points, words);
  std::ranges::sort(keys);
  for (size_t k = 1; k < keys.size(); ++k) {
    const PointKey& before = keys[k - 1];
    if (keys[k].tail != before.tail || keys[k].kind != before.kind || keys[k].text != before.text) continue;
    first[keys[k].position] = first[before.position];
    points[keys[k].position].tested = Tested::subgroup;
  }
  return first;
}

}  // namespace pairlane::detail
