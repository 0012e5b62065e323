#include "batch/points/sums.hpp"

#include <algorithm>
#include <cassert>

#include "batch/points/buckets.hpp"
#include "batch/points/points.hpp"
#include "batch/points/units.hpp"

namespace pairlane::detail {
namespace {

// Affine additions take half the products, but an inversion for each level of a sum's tree.
constexpr size_t kAffineTermsPerLane = 32;

// Each sum is a row of one bucket.
void sum_affine_var(const Context& context, Group group, std::span<const core::Sum> sums) {
  std::vector<const Word*> finite;
  std::vector<size_t> ends;
  for (const core::Sum& sum : sums) {
    std::ranges::copy_if(sum.terms, std::back_inserter(finite), [&](const Word* point) {
      return !is_infinity(context.curve, {point, group});
    });
    ends.push_back(finite.size());
  }
  const core::MultiScalarOps& ops = *context.route.wide->of(group).multi_scalar;
  Arena arena;
  const Word* const packed = pack(context, ops, finite, 1, arena);
  const auto fill = [&](BitSums& bit_sums, size_t n) {
    const size_t row = bit_sums.open_row(2, 1, n);
    for (size_t k = n > 0 ? ends[n - 1] : 0; k < ends[n]; ++k)
      bit_sums.add(row, 1, packed + k * ops.packed_words);
  };
  const std::vector<const Word*> results = sum_by_bits(
      context, *context.route.wide, group, {sums.size(), sums.size(), finite.size(), fill}, arena);
  const size_t words = context.curve.point_words(group);
  for (size_t n = 0; n < sums.size(); ++n) {
    if (results[n] == nullptr) std::fill_n(sums[n].out, words, 0);
    if (results[n] != nullptr) std::copy_n(results[n], words, sums[n].out);
  }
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

void PointSums::compute() const {
  std::vector<core::Sum> sums = lists_.operands<core::Sum>();
  if (context_.curve.scalars == nullptr || context_.comparing == Comparing::forbidden ||
      count_terms(sums) < kAffineTermsPerLane * context_.route.wide->lanes)
    return sum_as_trees(context_, group_, std::move(sums));
  sum_in_units(context_, group_, sums, [this](const Context& own, std::span<const core::Sum> unit) {
    sum_affine_var(own, group_, unit);
  });
}

void WeightedSums::add(PointRef point, const Scalar256& scalar) {
  assert(point.words != nullptr && point.group == group_ && scalar < context_.curve.scalars->value);
  context_.tick();
  const std::span<Multiple> terms = lists_.open();
  if (terms.empty() || terms.back().point != point.words) return lists_.add({point.words, scalar});
  terms.back().scalar = context_.curve.scalars->add(terms.back().scalar, scalar);
}

PointRef WeightedSums::close() {
  return {lists_.close(arena_.allocate(context_.curve.point_words(group_))), group_};
}

void WeightedSums::compute_var() const {
  sum_multiples_var(context_, group_, lists_.operands<SumOfMultiples>());
}

}  // namespace pairlane::detail
