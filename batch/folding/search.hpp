// Searches a fold for equations that may be false. A failed range is split in eight (a leaf in four), and all
// the new ranges are tested side by side in the lanes. Bisection would test fewer, but one at a time.
#pragma once

#include "batch/pairing/equations.hpp"

namespace pairlane::detail {

// Consecutive members of a fold.
struct Range {
  size_t first, count;
};

// The members in a leaf. A range lies within one leaf, or consists of whole leaves.
inline constexpr size_t kLeaf = 16;

class Search {
 public:
  using Values = std::function<std::vector<GtValue>(std::span<const Range>)>;

  // Tests all of the members. `values` gives each range's weighted product.
  Search(const Context& context, size_t members, Values values, Arena& arena);

  [[nodiscard]] bool has_failed() const { return !failures_.empty(); }
  void narrow();

  // The members of the ranges whose value was 1, and those of the ranges that are still in doubt.
  [[nodiscard]] std::vector<size_t> passed() const { return members_of(passes_); }
  [[nodiscard]] std::vector<size_t> suspects() const { return members_of(failures_); }

 private:
  struct TestedRange {
    Range range;
    GtValue value;
  };

  static std::vector<size_t> members_of(std::span<const TestedRange> ranges);
  [[nodiscard]] size_t count_suspects() const;
  void record(Range range, GtValue value);
  size_t cut_failures(size_t length);

  const Context& context_;
  size_t members_;
  Values values_;
  Arena& arena_;
  std::vector<TestedRange> passes_, failures_;
};

}  // namespace pairlane::detail
