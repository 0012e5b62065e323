#include "batch/folding/fold.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "batch/folding/weights.hpp"
#include "batch/pairing/loops.hpp"
#include "batch/points/subgroup.hpp"
#include "batch/points/sums.hpp"

namespace pairlane::detail {
namespace {

// Sums in G2 cost three times those in G1, and their points need subgroup tests that a loop gives for free.
constexpr size_t kUsesWorthSharingP = 3;

struct Tally {
  size_t uses = 0;
  size_t first_term = 0;
};

}  // namespace

Sharing::Sharing(const Context& context, const Equations& equations) {
  std::unordered_map<const PointState*, Tally> tallies;
  for (const Term& term : equations.terms()) {
    context.tick();
    for (const PointState* point : {term.p, term.q})
      ++tallies.try_emplace(point, Tally{0, equations.place(term)}).first->second.uses;
  }
  for (size_t k = 0; k < equations.size(); ++k) {
    Tally rarest{.uses = std::numeric_limits<size_t>::max()};
    for (const Term& term : equations[k]) {
      context.tick();
      const Tally p = tallies[term.p];
      const Tally q = tallies[term.q];
      const bool shares_p = p.uses >= kUsesWorthSharingP * q.uses;
      roles.push_back(shares_p ? Role::shares_p : (q.uses > 1 ? Role::shares_q : Role::alone));
      if (const Tally common = shares_p ? p : q; common.uses > 1 && common.uses < rarest.uses)
        rarest = common;
    }
    affinity.push_back(rarest.first_term);
  }
}

Fold::Fold(const Context& context, const Equations& equations, const Sharing& sharing,
           std::vector<size_t> members, Weights weights, Arena& arena)
    : context_(context),
      equations_(equations),
      sharing_(sharing),
      arena_(arena),
      members_(std::move(members)),
      weights_(draw_weights(*context.curve.scalars, members_.size(), weights)),
      leaf_values_(divide_up(members_.size(), kLeaf)) {
  std::ranges::stable_sort(members_, {}, [&](size_t equation) { return sharing.affinity[equation]; });
  weights_.front() = {1};  // if that equation alone fails, any weight shows it
  test_shared_points(weights);
  apply_weights();
  if (leaf_values_.size() == 1) return;

  // A lone term's Q is tested by its Miller loop. If Q fails, its leaf is recomputed without that equation.
  const auto left_out_of = [&](size_t index) { return count_left_out(leaf(index)); };
  std::vector<size_t> leaves(leaf_values_.size());
  std::iota(leaves.begin(), leaves.end(), 0);
  std::vector<size_t> before(leaves.size());
  std::ranges::transform(leaves, before.begin(), left_out_of);
  compute_leaves(leaves);
  std::erase_if(leaves, [&](size_t index) { return left_out_of(index) == before[index]; });
  compute_leaves(leaves);
}

bool has_bad_q(std::span<const Term> terms) {
  return std::ranges::any_of(terms, [](const Term& term) { return term.q->error() != DecodeError::none; });
}

size_t Fold::count_left_out(Range range) const {
  size_t count = 0;
  for (size_t k = 0; k < range.count; ++k) count += is_left_out(range.first + k) ? 1 : 0;
  return count;
}

Range Fold::leaf(size_t index) const {
  return {index * kLeaf, std::min(kLeaf, members_.size() - index * kLeaf)};
}

Scalar256 Fold::weighted(const Term& term, size_t member) const {
  return term.factor == Scalar256{1} ? weights_[member]
                                     : context_.curve.scalars->multiply(term.factor, weights_[member]);
}

// A test of the weighted sum would not do: it misses a component of order 13 one time in 13.
void Fold::test_shared_points(Weights weights) {
  std::vector<PointState*> points;
  for (const size_t equation : members_) {
    for (const Term& term : equations_[equation]) {
      if (role(term) != Role::alone) points.push_back(term.q);
    }
  }
  check_subgroup(context_, Group::g2, points, bits_of(weights));
}

void Fold::apply_weights() {
  WeightedSums multiples(context_, Group::g1, arena_);
  for (size_t member = 0; member < members_.size(); ++member) {
    first_weighted_.push_back(weighted_p_.size());
    for (const Term& term : equations_[members_[member]]) {
      if (role(term) != Role::alone) continue;
      const Scalar256 scalar = weighted(term, member);
      if (scalar != Scalar256{1}) multiples.add(term.p->point, scalar);
      weighted_p_.push_back(
          PointState::from_valid(scalar != Scalar256{1} ? multiples.close() : term.p->point));
    }
  }
  multiples.compute_var();
}

void Fold::add_lone_terms(Merger& merger, Range range) {
  for (size_t member = range.first; member < range.first + range.count; ++member) {
    if (is_left_out(member)) continue;
    size_t next = first_weighted_[member];
    for (const Term& term : equations_[members_[member]]) {
      if (role(term) == Role::alone) merger.add({&weighted_p_[next++], term.q});
    }
  }
}

void Fold::compute_leaves(std::span<const size_t> leaves) {
  if (weighted_p_.empty()) return;
  Merger merger(context_, arena_);
  for (const size_t index : leaves) {
    add_lone_terms(merger, leaf(index));
    merger.close_product();
  }
  const std::vector<MillerValue> values = merger.miller_values();
  for (size_t k = 0; k < leaves.size(); ++k) leaf_values_[leaves[k]] = values[k];
}

// A fold of one leaf keeps no value for it, so that its lone and its merged pairs share lanes and squarings.
// Its lone Q points are then tested here.
std::vector<GtValue> Fold::values(std::span<const Range> ranges) {
  const size_t left_out = count_left_out(leaf(0));
  std::vector<MillerValue> values = miller_values(ranges);
  if (count_left_out(leaf(0)) != left_out) values = miller_values(ranges);
  return final_exponentiate(context_, values);
}

std::vector<MillerValue> Fold::miller_values(std::span<const Range> ranges) {
  Merger merger(context_, arena_);
  for (const Range range : ranges) {
    const size_t end = range.first + range.count;
    if (leaf_values_.size() == 1 || range.count < leaf(range.first / kLeaf).count) {
      add_lone_terms(merger, range);
    } else if (!weighted_p_.empty()) {
      for (size_t at = range.first; at < end; at += kLeaf) merger.add_miller_value(leaf_values_[at / kLeaf]);
    }
    for (size_t member = range.first; member < end; ++member) {
      if (is_left_out(member)) continue;
      for (const Term& term : equations_[members_[member]]) {
        if (role(term) == Role::alone) continue;
        merger.add({term.p, term.q, weighted(term, member)},
                   role(term) == Role::shares_p ? Group::g1 : Group::g2);
      }
    }
    merger.close_product();
  }
  return merger.miller_values();
}

}  // namespace pairlane::detail
