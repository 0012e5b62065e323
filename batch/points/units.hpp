// Shares sums of any number and length among the threads.
#pragma once

#include "batch/runtime/reduction.hpp"

namespace pairlane::detail {

// Sums that were cut into parts, each with a result of its own. A Sum has `terms` and `out`.
template <class Sum>
class CutSums {
 public:
  // No part has more than `length` terms, and those of one sum have about the same number.
  CutSums(const Context& context, Group group, std::span<const Sum> sums, size_t length)
      : context_(context), group_(group) {
    const size_t words = context.curve.point_words(group);
    for (Sum rest : sums) {
      const size_t count = divide_up(rest.terms.size(), length);
      if (count <= 1) {
        parts.push_back(rest);
        continue;
      }
      Word* out = arena_.allocate(count * words);
      for (size_t left = count; left > 0; --left, out += words) {
        parts.push_back({rest.terms.first(rest.terms.size() / left), out});
        rest.terms = rest.terms.subspan(parts.back().terms.size());
        joins_.add(out);
      }
      joins_.close(rest.out);
    }
  }

  // Once the parts have their values, gives the sums theirs.
  void join() const { sum_as_trees(context_, group_, joins_.operands<core::Sum>()); }

  std::vector<Sum> parts;

 private:
  const Context& context_;
  Group group_;
  Arena arena_;
  TermLists<const Word*> joins_;
};

size_t count_terms(const std::ranges::range auto& sums) {
  size_t count = 0;
  for (const auto& sum : sums) count += sum.terms.size();
  return count;
}

// A unit is the sums, or the part of one, that a thread takes at once. Below this many terms, it would spend
// more on inversions than another thread saves.
inline constexpr size_t kLeastUnitTerms = 128;
// A longer one gains little from its buckets, and leaves the cache. In G1, where a term's images take a
// quarter of the memory, a sum may have four times as many.
inline constexpr size_t kMostUnitTerms = 16384;

// Calls work(context, sums) for each unit.
template <class Sum>
void sum_in_units(const Context& context, Group group, const std::vector<Sum>& sums, const auto& work) {
  const size_t terms = count_terms(sums);
  if (sums.empty()) return;
  const size_t most = group == Group::g1 ? 4 * kMostUnitTerms : kMostUnitTerms;
  const size_t rounds = std::max<size_t>(divide_up(terms, context.threads() * most), 1);
  const size_t length = std::max(divide_up(terms, context.threads() * rounds), kLeastUnitTerms);
  const CutSums<Sum> cut(context, group, sums, length);

  // Short sums join until they fill the queue of additions.
  const size_t enough = std::min(length - length / 8, kMostUnitTerms / 2);
  std::vector<size_t> starts;
  size_t filled = enough;
  for (size_t k = 0; k < cut.parts.size(); filled += cut.parts[k++].terms.size()) {
    if (filled < enough) continue;
    starts.push_back(k);
    filled = 0;
  }
  starts.push_back(cut.parts.size());
  context.run_apart(starts.size() - 1, [&](const Context& own, size_t unit) {
    work(own, std::span(cut.parts).subspan(starts[unit], starts[unit + 1] - starts[unit]));
  });
  cut.join();
}

}  // namespace pairlane::detail
