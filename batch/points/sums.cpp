#include "batch/points/sums.hpp"

#include <algorithm>
#include <cassert>
#include <deque>
#include <numeric>
#include <utility>

#include "batch/runtime/scratch.hpp"

namespace pairlane::detail {
namespace {

using core::WeightedPoint;
using core::WeightedSum;

// Longer parts gain little more from their buckets, and would keep other callers waiting.
constexpr size_t kTermsPerPart = 1024;

size_t scalar_words(const WeightedPoint& term) { return (term.scalar.bit_length() + 63) / 64; }

// Sums of one shape should share a vector.
std::pair<size_t, size_t> shape(const WeightedSum& sum) {
  return {sum.terms.size(), sum.terms.empty() ? 0 : scalar_words(sum.terms.front())};
}

void sum_points(const Context& context, Group group, std::vector<core::Sum> sums) {
  reduce_as_trees(context, std::move(sums), context.curve.point_words(group),
                  [group](const PairingOps& ops) { return ops.of(group).sum; });
}

void sum_multiples_var(const Context& context, Group group, std::span<const WeightedSum> sums) {
  const size_t lanes = context.route.wide->lanes;
  const size_t words = context.curve.point_words(group);
  const size_t all_terms = std::transform_reduce(sums.begin(), sums.end(), size_t{0}, std::plus(),
                                                 [](const WeightedSum& sum) { return sum.terms.size(); });
  Arena arena;
  std::vector<WeightedPoint> dealt;
  dealt.reserve(all_terms);  // spans point into it
  std::vector<WeightedSum> cut;
  std::vector<WeightedSum> whole;
  std::deque<std::vector<const Word*>> partial_sums;
  std::vector<core::Sum> joins;

  for (const WeightedSum& sum : sums) {
    // A sum that would outlast the others gets whole vectors to itself.
    const size_t length = sum.terms.size();
    const bool is_long = length >= 2 * lanes && 2 * lanes * context.threads() * length > all_terms;
    const size_t to_fill =
        is_long ? std::min(length / (2 * lanes), (length * context.threads() - 1) / all_terms + 1) : 0;
    const size_t parts = std::max<size_t>(lanes * std::max(to_fill, length / (lanes * kTermsPerPart)), 1);
    std::vector<WeightedPoint> terms(sum.terms.begin(), sum.terms.end());
    std::ranges::sort(terms, std::greater(), scalar_words);

    Word* const outs = parts > 1 ? arena.allocate(parts * words) : sum.out;
    for (size_t part = 0; part < parts; ++part) {
      const size_t first = dealt.size();
      for (size_t k = part; k < length; k += parts) dealt.push_back(terms[k]);
      (parts > 1 ? cut : whole).push_back({std::span(dealt).subspan(first), outs + part * words});
    }
    if (parts == 1) continue;
    std::vector<const Word*>& results = partial_sums.emplace_back();
    for (const WeightedSum& part : std::span(cut).last(parts)) results.push_back(part.out);
    joins.push_back({results, sum.out});
  }

  std::ranges::sort(whole, std::greater(), shape);
  cut.insert(cut.end(), whole.begin(), whole.end());
  context.spread(cut.size(), Effort::heavy, [&](const Slice& slice) {
    slice.ops->of(group).sum_multiples_var(slice.of(cut), scratch_for(*slice.ops));
  });
  sum_points(context, group, std::move(joins));
}

}  // namespace

void PointSums::add(PointRef point) {
  assert(point.words != nullptr && point.group == group_);
  lists_.add(point.words);
}

PointRef PointSums::close() {
  assert(!lists_.open().empty());
  if (lists_.open().size() > 1)
    return {lists_.close(arena_.allocate(context_.curve.point_words(group_))), group_};
  const PointRef only{lists_.open().front(), group_};
  lists_.discard_open();
  return only;
}

void PointSums::compute() const { sum_points(context_, group_, lists_.operands<core::Sum>()); }

void WeightedSums::add(PointRef point, const core::Scalar256& scalar) {
  assert(point.words != nullptr && point.group == group_ && scalar < context_.curve.scalars->value);
  const std::span<WeightedPoint> terms = lists_.open();
  if (terms.empty() || terms.back().point != point.words) return lists_.add({point.words, scalar});
  terms.back().scalar = context_.curve.scalars->add(terms.back().scalar, scalar);
}

PointRef WeightedSums::close() {
  return {lists_.close(arena_.allocate(context_.curve.point_words(group_))), group_};
}

void WeightedSums::compute_var() const {
  sum_multiples_var(context_, group_, lists_.operands<WeightedSum>());
}

}  // namespace pairlane::detail
