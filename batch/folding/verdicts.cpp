#include "batch/folding/verdicts.hpp"

#include <algorithm>

#include "batch/folding/decider.hpp"
#include "batch/folding/fold.hpp"
#include "batch/folding/weights.hpp"

namespace pairlane::detail {
namespace {

bool is_worth_folding(std::span<const size_t> equations) { return equations.size() > 1; }

// For equations that are lists of terms. A Q may still lack its subgroup test, which the Miller loop makes.
class TermDecider final : public Decider {
 public:
  TermDecider(const Context& context, const Equations& equations, Arena& arena)
      : Decider(context, equations.size(), arena), equations_(equations) {}

  std::vector<Verdict> decide(Weights weights) && {
    std::vector<size_t> open;
    for (size_t k = 0; k < equations_.size(); ++k) {
      if (is_well_formed(equations_[k])) open.push_back(k);
    }
    if (weights != Weights::none && is_worth_folding(open)) open = fold_some(open, weights);
    return finish(open);
  }

 private:
  static bool is_well_formed(std::span<const Term> terms) {
    return !terms.empty() && std::ranges::all_of(terms, [](const Term& term) {
      return term.p->is_in_subgroup() && term.q->is_on_curve();
    });
  }

  [[nodiscard]] bool has_valid_points(size_t equation) const override {
    return std::ranges::all_of(equations_[equation], &PointState::is_in_subgroup, &Term::q);
  }

  std::vector<MillerValue> exact_values(std::span<const size_t> which) override {
    Merger merger(context(), arena());
    for (const size_t equation : which) {
      for (const Term& term : equations_[equation]) merger.add(term);
      merger.close_product();
    }
    return merger.miller_values();
  }

  // Folds the equations that gain from it, and returns those that still need an exact check.
  std::vector<size_t> fold_some(std::span<const size_t> open, Weights weights) {
    const Sharing sharing(context(), equations_);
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
      if (!is_expensive || !sample_is_mostly_false(members)) {
        Fold fold(context(), equations_, sharing, members, weights, arena());
        members = search(fold.members(), std::bind_front(&Fold::values, &fold), is_expensive);
        std::erase_if(members, [this](size_t equation) { return has_bad_q(equations_[equation]); });
      }
      count_fold(members.size());
    }
    rest.insert(rest.end(), members.begin(), members.end());
    return rest;
  }

  const Equations& equations_;
};

// For equations that their verifier merges.
class MergingDecider final : public Decider {
 public:
  MergingDecider(const Context& context, size_t count, const MergeEquations& merge, Arena& arena)
      : Decider(context, count, arena), merge_(merge) {}

  std::vector<Verdict> decide(std::span<const size_t> valid, Weights weights) && {
    if (weights == Weights::none || !is_worth_folding(valid)) return finish(valid);
    std::vector<WeightedEquation> members;
    for (const Scalar256& weight : draw_weights(*context().curve.scalars, valid.size(), weights))
      members.push_back({valid[members.size()], weight});
    const std::vector<size_t> suspects = search(valid, [&](std::span<const Range> ranges) {
      std::vector<Product> products;
      products.reserve(ranges.size());
      for (const auto& [first, count] : ranges) products.emplace_back(&members[first], count);
      return final_exponentiate(context(), merge_(products));
    });
    count_fold(suspects.size());
    return finish(suspects);
  }

 private:
  using Product = std::span<const WeightedEquation>;

  [[nodiscard]] bool has_valid_points(size_t /*equation*/) const override { return true; }

  std::vector<MillerValue> exact_values(std::span<const size_t> which) override {
    std::vector<WeightedEquation> members(which.size());
    std::vector<Product> products(which.size());
    for (size_t k = 0; k < which.size(); ++k) {
      members[k] = {which[k], {1}};
      products[k] = {&members[k], 1};
    }
    return merge_(products);
  }

  const MergeEquations& merge_;
};

}  // namespace

std::vector<Verdict> decide(const Context& context, const Equations& equations, Weights weights,
                            Arena& arena) {
  return TermDecider(context, equations, arena).decide(weights);
}

std::vector<Verdict> decide(const Context& context, size_t count, std::span<const size_t> valid,
                            const MergeEquations& merge, Weights weights, Arena& arena) {
  return MergingDecider(context, count, merge, arena).decide(valid, weights);
}

}  // namespace pairlane::detail
