// Deals strands into rows: a row is one pair from each of the strands that run side by side.
#pragma once

#include "core/field/lane_group.hpp"

namespace pairlane::core {

template <class F, size_t kLineWords>
struct PairRow {
  // Null for padding.
  const MillerPair* pairs[F::kLanes];

  // Padding reads as infinity, or as its lines.
  [[nodiscard]] Sources<F> sources(const Word* MillerPair::*point) const {
    static constexpr Word kInfinity[kLineWords]{};
    Sources<F> from;
    for (size_t j = 0; j < F::kLanes; ++j) from.lane[j] = pairs[j] != nullptr ? pairs[j]->*point : kInfinity;
    return from;
  }

  void report(LaneMask in_subgroup) const {
    for (size_t j = 0; j < F::kLanes; ++j) {
      if (pairs[j] != nullptr)
        *pairs[j]->result = LaneGroup<F, const Strand>::verdict(in_subgroup, j, Validity::not_in_subgroup);
    }
  }
};

// The rows of as many groups of strands as there is room for. Each group has an accumulator.
template <class F, class Accumulator, class WalkedRow, class PreparedRow>
class Rows {
 public:
  static constexpr size_t kMost = kMaxStrandPairs;
  using Group = LaneGroup<F, const Strand>;

  // Calls start(group) on each accumulator, and returns the number of strands that were taken.
  size_t take(std::span<const Strand> strands) {
    groups_ = walked_count_ = prepared_count_ = 0;
    size_t taken = 0;
    for (; taken < strands.size() && groups_ < kMost; ++groups_) {
      const Group group(strands, taken);
      Accumulator& f = accumulators_[groups_];
      f.walked = group.depth(&Strand::walked);
      f.prepared = group.depth(&Strand::prepared);
      if (walked_count_ + f.walked > kMost || prepared_count_ + f.prepared > kMost) break;
      for (size_t k = 0; k < f.walked; ++k) deal(walked_[walked_count_++], group, &Strand::walked, k);
      for (size_t k = 0; k < f.prepared; ++k) deal(prepared_[prepared_count_++], group, &Strand::prepared, k);
      f.start(group);
      taken += group.size();
    }
    return taken;
  }

  std::span<Accumulator> accumulators() { return {accumulators_, groups_}; }
  std::span<WalkedRow> walked() { return {walked_, walked_count_}; }
  std::span<PreparedRow> prepared() { return {prepared_, prepared_count_}; }

 private:
  template <class Row>
  static void deal(Row& row, const Group& group, std::span<const MillerPair> Strand::*list, size_t k) {
    for (size_t j = 0; j < F::kLanes; ++j)
      row.pairs[j] = j < group.size() && k < (group[j].*list).size() ? &(group[j].*list)[k] : nullptr;
  }

  size_t groups_, walked_count_, prepared_count_;
  Accumulator accumulators_[kMost];
  WalkedRow walked_[kMost];
  PreparedRow prepared_[kMost];
};

}  // namespace pairlane::core
