#include "batch/folding/merger.hpp"

#include <algorithm>
#include <utility>

#include "batch/pairing/loops.hpp"
#include "batch/points/recurring.hpp"
#include "batch/points/sums.hpp"

namespace pairlane::detail {

void Merger::add(const Term& term, Group shared) {
  const bool shares_q = shared == Group::g2;
  entries_.push_back({shared, shares_q ? term.q : term.p, shares_q ? term.p : term.q, term.factor});
}

void Merger::close_product() {
  std::ranges::sort(entries_, {}, [](const Entry& entry) {
    return std::pair(reinterpret_cast<std::uintptr_t>(entry.hub),
                     reinterpret_cast<std::uintptr_t>(entry.other));
  });
  for (auto first = entries_.begin(); first != entries_.end();) {
    const auto end =
        std::find_if(first, entries_.end(), [&](const Entry& entry) { return entry.hub != first->hub; });
    merge({first, end});
    first = end;
  }
  entries_.clear();
  ends_.push_back({pairs_.size(), ready_values_.size()});
}

// Terms that share both points only add their scalars.
void Merger::merge(std::span<const Entry> run) {
  const Entry& head = run.front();
  PointState* sum = head.other;
  if (run.size() > 1 || head.scalar != Scalar256{1}) {
    const size_t first_term = terms_.size();
    for (const Entry& entry : run) {
      if (terms_.size() > first_term && terms_.back().point == entry.other->words) {
        terms_.back().scalar = context_.curve.scalars->add(terms_.back().scalar, entry.scalar);
      } else {
        terms_.push_back({entry.other->words, entry.scalar});
      }
    }
    const Group group = other_group(head.shared);
    sums_.push_back(
        {group, first_term, terms_.size() - first_term, arena_.allocate(context_.curve.point_words(group))});
    sum = &summed_points_.emplace_back(PointState::from_valid(sums_.back().out));
  }
  pairs_.push_back(head.shared == Group::g2 ? Merged{sum->words, head.hub} : Merged{head.hub->words, sum});
}

std::vector<Word*> Merger::miller_values() {
  compute_sums();
  prepare_recurring();
  std::vector<Word*> values = run_loops();

  std::vector<const Word*> factors;
  factors.reserve(ready_values_.size() + values.size());  // spans point into it
  std::vector<core::Total> products;
  for (size_t k = 0; k < values.size(); ++k) {
    if (values[k] == nullptr) values[k] = make_one(context_.curve, arena_);
    const size_t first = factors.size();
    factors.push_back(values[k]);
    for (size_t n = ends_[k].ready_values; n < ends_[k + 1].ready_values; ++n)
      factors.push_back(ready_values_[n]);
    if (factors.size() > first + 1) products.push_back({std::span(factors).subspan(first), values[k]});
  }
  multiply_values(context_, std::move(products));
  return values;
}

void Merger::compute_sums() {
  for (const Group group : {Group::g1, Group::g2}) {
    std::vector<core::WeightedSum> sums;
    for (const Sum& sum : sums_) {
      if (sum.group == group) sums.push_back({std::span(terms_).subspan(sum.first_term, sum.terms), sum.out});
    }
    sum_multiples_var(context_, group, sums);
  }
}

void Merger::prepare_recurring() {
  std::vector<PointState*> walkers;
  for (const Merged& pair : pairs_) {
    if (pair.q->lines == nullptr) walkers.push_back(pair.q);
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

std::vector<Word*> Merger::run_loops() {
  PieceList list(pairs_.size());
  for (size_t k = 0; k + 1 < ends_.size(); ++k) {
    for (Merged& pair : std::span(pairs_).first(ends_[k + 1].pairs).subspan(ends_[k].pairs))
      list.add(pair.p, *pair.q, &pair.walk);
    list.close(k);
  }
  std::vector<Word*> values = run_miller_loops(context_, list.pieces(), list.pieces().size(), arena_);
  for (const Merged& pair : pairs_) {
    if (std::exchange(pair.q->tested, Tested::subgroup) == Tested::curve) pair.q->validity = pair.walk;
  }
  return values;
}

}  // namespace pairlane::detail
