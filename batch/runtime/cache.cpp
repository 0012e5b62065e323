#include "batch/runtime/cache.hpp"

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
  if (key.keep != Keep::lines) return {};
  sightings_.resize(kSightings);
  Sighting& sighting = sightings_[hash % kSightings];
  if (sighting.hash != hash) sighting = {hash, 0};
  return {nullptr, ++sighting.count};
}

void Cache::insert(const Key& key, std::shared_ptr<const void> value, size_t size) {
  constexpr size_t kBookkeeping = 384;  // the nodes of the list and the tree, and the allocator's headers
  std::list<Entry> fresh;
  Entry& entry = fresh.emplace_back(
      Entry{to_blob(key.bytes), key, std::move(value), kBookkeeping + key.bytes.size() + size});
  entry.key.bytes = entry.bytes;

  const std::lock_guard lock(mutex_);
  // Reset the count, so that a point that is evicted has to recur again before it is cached again.
  if (key.keep == Keep::lines && !sightings_.empty())
    sightings_[std::hash<std::string_view>()(as_text(key.bytes)) % kSightings] = {};
  if (!by_key_.emplace(entry.key, fresh.begin()).second) return;
  used_ += entry.size;
  by_recency_.splice(by_recency_.begin(), fresh);
  while (used_ > capacity_) {
    used_ -= by_recency_.back().size;
    by_key_.erase(by_recency_.back().key);
    by_recency_.pop_back();
  }
}

size_t Cache::bytes() {
  const std::lock_guard lock(mutex_);
  return used_;
}

}  // namespace pairlane::detail
