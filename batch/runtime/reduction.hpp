// Sums and products of any number and length, computed together across lanes and cores.
#pragma once

#include "batch/runtime/context.hpp"

namespace pairlane::detail {

using ReduceOperation = void (*)(std::span<const core::Sum>);
using ChooseOperation = std::function<ReduceOperation(const PairingOps&)>;

// Each result has `words` words. A long reduction is computed as a tree of short ones, to fill the lanes.
void reduce_as_trees(const Context& context, std::vector<core::Sum> reductions, size_t words,
                     const ChooseOperation& operation);

inline void sum_as_trees(const Context& context, Group group, std::vector<core::Sum> sums) {
  reduce_as_trees(context, std::move(sums), context.curve.point_words(group),
                  [group](const PairingOps& ops) { return ops.of(group).sum; });
}

// Gathers the terms of several sums or products, one after another.
template <class Term, class Out = Word>
class TermLists {
 public:
  void add(const Term& term) { terms_.push_back(term); }
  // The terms that were added since the last list was closed.
  [[nodiscard]] std::span<Term> open() { return std::span(terms_).subspan(first_open_); }

  // Ends a list, whose result is to go to `out`.
  Out* close(Out* out) {
    lists_.push_back({first_open_, open().size(), out});
    first_open_ = terms_.size();
    return out;
  }
  void discard_open() { terms_.resize(first_open_); }

  // The closed lists, as a backend takes them. They point into this object.
  template <class Operand>
  [[nodiscard]] std::vector<Operand> operands() const {
    std::vector<Operand> all;
    all.reserve(lists_.size());
    for (const List& list : lists_)
      all.push_back({std::span(terms_).subspan(list.first, list.count), list.out});
    return all;
  }

 private:
  struct List {
    size_t first, count;
    Out* out;
  };

  std::vector<Term> terms_;
  std::vector<List> lists_;
  size_t first_open_ = 0;
};

}  // namespace pairlane::detail
