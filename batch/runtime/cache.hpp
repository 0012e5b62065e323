// Keeps exactly tested points by their bytes, and prepared parameters by their digest, from call to call.
// They share one budget of memory, and the least recently used entry is evicted first.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "batch/runtime/access.hpp"

namespace pairlane::detail {

// An entry's value is a Prepared for `point` and `lines`, and a PreparedProtocol for `parameters`.
enum class Keep : std::uint8_t { point, lines, parameters };

class Cache {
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
    std::shared_ptr<const void> value;  // or null
    // After a miss, about how many calls have lately asked for it, this one included.
    unsigned sightings = 0;
  };

  explicit Cache(size_t capacity_bytes) : capacity_(capacity_bytes) {}

  Lookup find(const Key& key);
  // `size` is the memory that the value holds. One of over half of the capacity is not kept. Returns the
  // memory that was pushed out.
  size_t insert(const Key& key, std::shared_ptr<const void> value, size_t size);
  [[nodiscard]] size_t capacity() const { return capacity_; }
  [[nodiscard]] size_t bytes();

 private:
  struct Entry {
    std::vector<std::uint8_t> bytes;
    Key key;  // a view of `bytes`
    std::shared_ptr<const void> value;
    size_t size;
  };

  // Points seen once must not push out those in use, so a miss leaves only a count in a fixed table.
  struct Sighting {
    std::uint16_t fingerprint = 0;
    std::uint16_t count = 0;
  };

  Sighting& sighting_of(size_t hash);

  const size_t capacity_;
  std::mutex mutex_;
  size_t used_ = 0;
  std::list<Entry> by_recency_;
  std::map<Key, std::list<Entry>::iterator> by_key_;  // a tree, because clients choose the keys
  std::vector<Sighting> sightings_;
};

}  // namespace pairlane::detail
