// Multi-scalar multiplication on points that are known beforehand. A table has each point's multiple for each
// window, so that all windows share one row of buckets and hardly a doubling is left.
#pragma once

#include "batch/points/multi_scalar.hpp"

namespace pairlane::detail {

class BaseTable {
 public:
  // Scalar k multiplies point k. There may be fewer scalars than points.
  struct Sum {
    std::span<const Scalar256> terms;
    Word* out;
  };

  // The points must be in the subgroup. The table is in the form of the context's wide backend, which
  // therefore does its additions under any later context too.
  BaseTable(const Context& context, Group group, std::span<const Word* const> points);

  [[nodiscard]] size_t size() const { return is_infinite_.size(); }
  [[nodiscard]] size_t bytes() const { return size() * entries() * entry_words() * sizeof(Word); }

  void sum_multiples_var(const Context& context, std::span<const Sum> sums) const;

  const Curve curve;

 private:
  // For one point: part by part, window by window.
  [[nodiscard]] size_t entries() const { return parts_ * windows_; }
  [[nodiscard]] size_t entry_words() const { return ops_.of(group_).multi_scalar->packed_words; }
  void fill(const Context& context, std::span<const Word* const> points, Word* entries) const;

  const PairingOps& ops_;
  const Group group_;
  const size_t parts_;
  size_t width_ = 0, windows_ = 0;
  std::vector<bool> is_infinite_;
  Arena arena_;
  const Word* table_;
};

}  // namespace pairlane::detail
