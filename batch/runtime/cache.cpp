#include "batch/runtime/cache.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>

#include "batch/support/bytes.hpp"

namespace pairlane::detail {

bool Cache::Key::operator<(const Key& other) const {
  return std::tuple(curve, group, encoding, keep, as_text(bytes)) <
         std::tuple(other.curve, other.group, other.encoding, other.keep, as_text(other.bytes));
}

Cache::Lookup Cache::find(const Key& key) {
  const size_t hash = std::hash<std::string_view>()(as_text(key.bytes));
  const std::lock_guard lock(mutex_);
  if (const auto found = by_key_.find(key); found != by_key_.end()) {
    by_recency_.splice(by_recency_.begin(), by_recency_, found->second);
    return {found->second->value};
  }
  return {nullptr, ++sighting_of(hash).count};
}

// The table has two places for each point that the cache could hold, up to 16 MiB.
Cache::Sighting& Cache::sighting_of(size_t hash) {
  sightings_.resize(std::clamp<size_t>(capacity_ / 256, 1 << 14, 1 << 22));
  Sighting& sighting = sightings_[hash % sightings_.size()];
  const auto fingerprint = static_cast<std::uint16_t>(hash >> 48);
  if (sighting.fingerprint != fingerprint) sighting = {fingerprint, 0};
  return sighting;
}

size_t Cache::insert(const Key& key, std::shared_ptr<const void> value, size_t size) {
  constexpr size_t kBookkeeping = 384;  // the nodes of the list and the tree, and the allocator's headers
  if (size > capacity_ / 2) return 0;
  std::list<Entry> fresh;
  Entry& entry = fresh.emplace_back(
      Entry{copy_of(key.bytes), key, std::move(value), kBookkeeping + key.bytes.size() + size});
  entry.key.bytes = entry.bytes;

  const std::lock_guard lock(mutex_);
  // Reset the count, so that a point that is evicted has to recur again before it is cached again.
  sighting_of(std::hash<std::string_view>()(as_text(key.bytes))).count = 0;
  if (!by_key_.emplace(entry.key, fresh.begin()).second) return 0;
  used_ += entry.size;
  by_recency_.splice(by_recency_.begin(), fresh);
  const size_t before = used_;
  while (used_ > capacity_) {
    used_ -= by_recency_.back().size;
    by_key_.erase(by_recency_.back().key);
    by_recency_.pop_back();
  }
  return before - used_;
}

size_t Cache::bytes() {
  const std::lock_guard lock(mutex_);
  return used_;
}

}  // namespace pairlane::detail
