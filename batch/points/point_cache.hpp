// Valid points kept from call to call, keyed by their bytes. The least recently used go first.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "batch/runtime/access.hpp"

namespace pairlane::detail {

// What is kept of a point.
enum class Keep : std::uint8_t { point, lines };

class PointCache {
 public:
  struct Key {
    Curve curve;
    Group group;
    Encoding encoding;
    Keep keep;
    Bytes bytes;

    bool operator<(const Key& other) const;
  };

  struct Lookup {
    std::shared_ptr<const Prepared> prepared;  // or null
    // If null, the calls that have lately asked for its lines, this one included. It may be miscounted.
    unsigned sightings = 0;
  };

  explicit PointCache(size_t capacity_bytes) : capacity_(capacity_bytes) {}

  Lookup find(const Key& key);
  // The point must be valid.
  void insert(const Key& key, std::shared_ptr<const Prepared> prepared);
  [[nodiscard]] size_t bytes();

 private:
  struct Entry {
    std::vector<std::uint8_t> bytes;
    Key key;  // a view of `bytes`
    std::shared_ptr<const Prepared> prepared;

    [[nodiscard]] size_t size() const;
  };

  // Points seen once must not push out those in use, so a miss leaves only a count in a fixed table.
  struct Sighting {
    size_t hash = 0;
    unsigned count = 0;
  };
  static constexpr size_t kSightings = 16384;

  const size_t capacity_;
  std::mutex mutex_;
  size_t used_ = 0;
  std::list<Entry> by_recency_;
  std::map<Key, std::list<Entry>::iterator> by_key_;  // a tree, because clients choose the keys
  std::vector<Sighting> sightings_;
};

}  // namespace pairlane::detail
