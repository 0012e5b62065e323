// Deals the items of a whole-array operation into lanes.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "core/base/operands.hpp"
#include "core/field/lane_io.hpp"

namespace pairlane::core {

// Up to F::kLanes items, from `first`. Spare lanes read the last item again, and write nothing.
template <class F, class Item>
class LaneGroup {
 public:
  LaneGroup(std::span<Item> items, size_t first)
      : items_(items.data() + first), size_(std::min(F::kLanes, items.size() - first)) {}

  [[nodiscard]] size_t size() const { return size_; }
  Item& operator[](size_t lane) const { return items_[std::min(lane, size_ - 1)]; }

  template <class Member = std::identity>
  [[nodiscard]] Sources<F> sources(Member member = {}) const {
    Sources<F> from;
    for (size_t j = 0; j < F::kLanes; ++j) from.lane[j] = std::invoke(member, (*this)[j]);
    return from;
  }

  template <class Member = std::identity>
  [[nodiscard]] Destinations<F> destinations(Member member = {}) const {
    Destinations<F> to{};
    for (size_t j = 0; j < size_; ++j) to.lane[j] = std::invoke(member, items_[j]);
    return to;
  }

  // The longest of the items' lists.
  template <class Member>
  [[nodiscard]] size_t depth(Member member) const {
    size_t most = 0;
    for (size_t j = 0; j < size_; ++j) most = std::max(most, (items_[j].*member).size());
    return most;
  }

  void report(LaneMask passed, Validity failure) const {
    for (size_t j = 0; j < size_; ++j) *items_[j].result = verdict(passed, j, failure);
  }

  static Validity verdict(LaneMask passed, size_t lane, Validity failure) {
    return static_cast<Validity>(static_cast<Word>(failure) & ~mask_of(passed >> lane & 1));
  }

 private:
  Item* items_;
  size_t size_;
};

// Stores over each value what the function makes of it.
template <class F, class Function>
void transform_in_place(std::span<Word* const> values, Function function) {
  for (size_t first = 0; first < values.size(); first += F::kLanes) {
    const LaneGroup<F, Word* const> group(values, first);
    store(group.destinations(), function(group.sources()));
  }
}

// Gives every point the verdict of a test.
template <class F, LaneMask (*kTest)(const Sources<F>&), Validity kFailure>
void check_points(std::span<const PointCheck> items) {
  for (size_t first = 0; first < items.size(); first += F::kLanes) {
    const LaneGroup<F, const PointCheck> group(items, first);
    group.report(kTest(group.sources(&PointCheck::point)), kFailure);
  }
}

}  // namespace pairlane::core
