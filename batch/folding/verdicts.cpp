#include "batch/folding/verdicts.hpp"

#include <algorithm>

#include "batch/folding/fold.hpp"
#include "batch/folding/search.hpp"
#include "batch/pairing/loops.hpp"

namespace pairlane::detail {
namespace {

// Every verdict starts as invalid, and only record() changes one.
class Decider {
 public:
  Decider(const Context& context, const Equations& equations, Arena& arena)
      : context_(context),
        equations_(equations),
        arena_(arena),
        verdicts_(equations.size(), Verdict::invalid) {}

  std::vector<Verdict> decide(Weights weights) && {
    std::vector<size_t> open;
    for (size_t k = 0; k < equations_.size(); ++k) {
      if (is_well_formed(equations_[k])) open.push_back(k);
    }
    if (weights != Weights::none && is_worth_folding(open)) open = fold_some(open, weights);
    check_exactly(open);
    return std::move(verdicts_);
  }

 private:
  static bool is_well_formed(std::span<const Term> terms) {
    return !terms.empty() && std::ranges::all_of(terms, [](const Term& term) {
      return term.p->is_in_subgroup() && term.q->is_on_curve();
    });
  }

  // The verdict is ignored unless every Q of the equation has passed its subgroup test.
  void record(size_t equation, Verdict verdict) {
    if (std::ranges::all_of(equations_[equation], &PointState::is_in_subgroup, &Term::q))
      verdicts_[equation] = verdict;
  }

  static bool is_worth_folding(std::span<const size_t> equations) { return equations.size() > 1; }

  // Folds the equations that gain from it, and returns those that still need an exact check.
  std::vector<size_t> fold_some(std::span<const size_t> open, Weights weights) {
    const Sharing sharing(context_, equations_);
    std::vector<size_t> members;
    std::vector<size_t> rest;
    size_t lone_terms = 0;
    for (const size_t equation : open) {
      const std::span<const Term> terms = equations_[equation];
      const auto roles = std::span(sharing.roles).subspan(equations_.place(terms.front()), terms.size());
      const auto lone = static_cast<size_t>(std::ranges::count(roles, Role::alone));
      // Weighting a lone term costs 1/8 of the final exponentiation saved, and 1/3 of a merged pair.
      const bool gains = lone <= 8 + 3 * (terms.size() - lone);
      (gains ? members : rest).push_back(equation);
      if (gains) lone_terms += lone;
    }
    // With several lone terms an equation, a fold costs over half of the exact checks, so sample first.
    const bool is_expensive = 2 * lone_terms > 3 * members.size();
    if (is_worth_folding(members)) {
      if (!is_expensive || !sample_is_mostly_false(members))
        members = fold_and_search(sharing, members, weights, is_expensive);
      context_.count(members.empty() ? &Counts::folds_passed : &Counts::folds_failed);
      context_.count(&Counts::fallbacks, members.size());
    }
    rest.insert(rest.end(), members.begin(), members.end());
    return rest;
  }

  // Returns the equations that are still in doubt.
  std::vector<size_t> fold_and_search(const Sharing& sharing, const std::vector<size_t>& members,
                                      Weights weights, bool was_sampled) {
    Fold fold(context_, equations_, sharing, members, weights, arena_);
    Search search(context_, members.size(), std::bind_front(&Fold::values, &fold), arena_);
    if (search.has_failed() && (was_sampled || !sample_is_mostly_false(members))) search.narrow();
    for (const size_t member : search.passed()) {
      if (!fold.is_left_out(member)) record(fold.members()[member], Verdict::holds);
    }
    std::vector<size_t> suspects;
    for (const size_t member : search.suspects()) {
      if (!fold.is_left_out(member)) suspects.push_back(fold.members()[member]);
    }
    return suspects;
  }

  bool sample_is_mostly_false(std::span<const size_t> members) {
    const std::vector<size_t> sample = draw_sample(context_, members);
    if (!sample.empty()) check_exactly(sample);
    return is_mostly_false(sample, verdicts_);
  }

  void check_exactly(std::span<const size_t> which) {
    Merger merger(context_, arena_);
    for (const size_t equation : which) {
      for (const Term& term : equations_[equation]) merger.add(term);
      merger.close_product();
    }
    const std::vector<GtValue> values = final_exponentiate(context_, merger.miller_values());
    for (size_t k = 0; k < which.size(); ++k)
      record(which[k], is_one(context_.curve, values[k]) ? Verdict::holds : Verdict::fails);
  }

  const Context& context_;
  const Equations& equations_;
  Arena& arena_;
  std::vector<Verdict> verdicts_;
};

}  // namespace

std::vector<Verdict> decide(const Context& context, const Equations& equations, Weights weights,
                            Arena& arena) {
  return Decider(context, equations, arena).decide(weights);
}

}  // namespace pairlane::detail
