// Equations raised to random weights, so that any range of them is tested by one final exponentiation.
#pragma once

#include "batch/folding/merger.hpp"
#include "batch/folding/search.hpp"

namespace pairlane::detail {

// How a term enters a fold: as a pair of its own, or merged with the others that have its P or its Q.
enum class Role : std::uint8_t { alone, shares_p, shares_q };

struct Sharing {
  Sharing(const Context& context, const Equations& equations);

  std::vector<Role> roles;  // for each term
  // For each equation, an id of its rarest shared point. Equations with equal ids merge best as neighbours.
  std::vector<size_t> affinity;
};

bool has_bad_q(std::span<const Term> terms);

// The lone terms of a leaf are kept as one Miller value.
class Fold {
 public:
  // Every Q is tested for its subgroup. An equation with a Q that fails is left out of all values.
  Fold(const Context& context, const Equations& equations, const Sharing& sharing,
       std::vector<size_t> members, Weights weights, Arena& arena);

  // The equations, in the order that ranges refer to.
  [[nodiscard]] std::span<const size_t> members() const { return members_; }

  // Returns each range's weighted product. A range must lie within one leaf, or consist of whole leaves.
  std::vector<GtValue> values(std::span<const Range> ranges);

 private:
  [[nodiscard]] Role role(const Term& term) const { return sharing_.roles[equations_.place(term)]; }
  [[nodiscard]] bool is_left_out(size_t member) const { return has_bad_q(equations_[members_[member]]); }
  [[nodiscard]] Range leaf(size_t index) const;
  [[nodiscard]] Scalar256 weighted(const Term& term, size_t member) const;
  [[nodiscard]] size_t count_left_out(Range range) const;

  void test_shared_points(Weights weights);
  void apply_weights();
  void compute_leaves(std::span<const size_t> leaves);
  void add_lone_terms(Merger& merger, Range range);
  std::vector<MillerValue> miller_values(std::span<const Range> ranges);

  const Context& context_;
  const Equations& equations_;
  const Sharing& sharing_;
  Arena& arena_;
  std::vector<size_t> members_;
  std::vector<Scalar256> weights_;
  std::vector<PointState> weighted_p_;  // of the lone terms, member by member
  std::vector<size_t> first_weighted_;  // for each member
  std::vector<MillerValue> leaf_values_;
};

}  // namespace pairlane::detail
