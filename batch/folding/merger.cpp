#include "batch/folding/merger.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "batch/pairing/loops.hpp"
#include "batch/points/recurring.hpp"

namespace pairlane::detail {

void Merger::add(const Term& term, Group shared) {
  assert(term.p->is_in_subgroup());
  context_.tick();
  const bool shares_q = shared == Group::g2;
  entries_.push_back({shared, shares_q ? term.q : term.p, shares_q ? term.p : term.q, term.factor});
}

void Merger::close_product() {
  std::ranges::sort(entries_, {}, [this](const Entry& entry) {
    context_.tick();
    return std::pair(reinterpret_cast<std::uintptr_t>(entry.common),
                     reinterpret_cast<std::uintptr_t>(entry.other));
  });
  for (auto first = entries_.begin(); first != entries_.end();) {
    const auto end = std::find_if(first, entries_.end(),
                                  [&](const Entry& entry) { return entry.common != first->common; });
    merge({first, end});
    first = end;
  }
  entries_.clear();
  ends_.push_back(pairs_.size());
}

// Merges entries that have the same common point into one pair.
void Merger::merge(std::span<const Entry> entries) {
  const Entry& head = entries.front();
  PointState* sum = head.other;
  if (entries.size() > 1 || head.scalar != Scalar256{1}) {
    WeightedSums& sums = head.shared == Group::g2 ? g1_sums_ : g2_sums_;
    for (const Entry& entry : entries) {
      assert(entry.other->is_in_subgroup());
      sums.add(entry.other->point, entry.scalar);
    }
    sum = &summed_points_.emplace_back(PointState::from_valid(sums.close()));
  }
  pairs_.push_back(head.shared == Group::g2 ? Merged{sum->point, head.common}
                                            : Merged{head.common->point, sum});
}

std::vector<MillerValue> Merger::miller_values() {
  g1_sums_.compute_var();
  g2_sums_.compute_var();
  prepare_recurring();
  std::vector<MillerValue> values = run_loops();
  ValueProducts<MillerValue> products(context_, arena_);
  for (const auto& [k, factors] : ready_values_) {
    products.add(values[k]);
    for (const MillerValue factor : factors) products.add(factor);
    values[k] = products.close();
  }
  products.compute();
  return values;
}

void Merger::prepare_recurring() {
  std::vector<PointState*> walkers;
  for (const Merged& pair : pairs_) {
    if (!pair.q->lines) walkers.push_back(pair.q);
  }
  std::ranges::sort(walkers);
  std::vector<Usage> recurring;
  for (auto first = walkers.begin(); first != walkers.end();) {
    const auto end = std::ranges::upper_bound(first, walkers.end(), *first);
    recurring.push_back({*first, static_cast<size_t>(end - first)});
    first = end;
  }
  prepare_if_worthwhile(context_, Encoding::standard, std::move(recurring), arena_, nullptr);
}

std::vector<MillerValue> Merger::run_loops() {
  MillerLoops loops(context_, pairs_.size());
  size_t next = 0;
  for (const size_t end : ends_) {
    for (; next < end; ++next) loops.add(pairs_[next].p, *pairs_[next].q, &pairs_[next].walk);
    loops.close();
  }
  std::vector<MillerValue> values = loops.run(arena_);
  for (const Merged& pair : pairs_) {
    if (std::exchange(pair.q->tested, Tested::subgroup) != Tested::subgroup) pair.q->validity = pair.walk;
  }
  return values;
}

}  // namespace pairlane::detail
