// What a bls::KeyTable holds.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "batch/points/points.hpp"
#include "pairlane/bls.hpp"

namespace pairlane::detail {

// Coordinates, in blocks, so that the table grows without moving or doubling. A key that was refused is
// infinity. The others have passed a batch test for the subgroup, or come from a file that is trusted.
class KeyStore {
 public:
  static constexpr size_t kBlockKeys = 16384;

  explicit KeyStore(Group key_group);

  [[nodiscard]] size_t size() const { return size_; }
  // Those that are added have no value until they are written.
  void resize(size_t size);
  [[nodiscard]] Word* slot(size_t index) const {
    return &blocks_[index / kBlockKeys][index % kBlockKeys * words_];
  }

  // Past the end it is infinity.
  [[nodiscard]] PointRef key(size_t index) const {
    return {index < size_ ? slot(index) : infinity_.data(), group};
  }
  // Why key() is infinity. `subject` names the key, as in "key 2".
  [[nodiscard]] Error explain(size_t index, const std::string& subject) const;

  const CurveSpec& curve;
  const Group group;

 private:
  const size_t words_;
  const std::vector<Word> infinity_;
  std::vector<std::unique_ptr<Word[]>> blocks_;
  size_t size_ = 0;
};

inline PointState state_of_point(StoredKey key, Curve curve) {
  require_same_curve(key.store->curve.id, curve);
  return {.point = key.store->key(key.index), .tested = Tested::in_batch};
}

}  // namespace pairlane::detail
