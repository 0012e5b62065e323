#include "batch/runtime/reduction.hpp"

#include <algorithm>
#include <deque>

namespace pairlane::detail {

void reduce_as_trees(const Context& context, std::vector<core::Sum> reductions, size_t words,
                     const ChooseOperation& operation) {
  constexpr size_t kArity = 16;
  Arena arena;
  std::deque<std::vector<const Word*>> partial_results;
  while (!reductions.empty()) {
    std::vector<core::Sum> now;
    std::vector<core::Sum> later;
    for (const auto& [terms, result] : reductions) {
      if (terms.size() <= kArity) {
        now.push_back({terms, result});
        continue;
      }
      std::vector<const Word*>& parts = partial_results.emplace_back();
      Word* out = arena.allocate(divide_up(terms.size(), kArity) * words);
      for (size_t first = 0; first < terms.size(); first += kArity, out += words) {
        now.push_back({terms.subspan(first, std::min(kArity, terms.size() - first)), out});
        parts.push_back(out);
      }
      later.push_back({parts, result});
    }
    std::ranges::sort(now, std::greater(), [](const core::Sum& sum) { return sum.terms.size(); });
    context.spread(now.size(), Effort::light,
                   [&](const Slice& slice) { operation (*slice.ops)(slice.of(now)); });
    reductions = std::move(later);
  }
}

}  // namespace pairlane::detail
