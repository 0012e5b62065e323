// The calls of msm.hpp on points that have been validated.
#include "pairlane/msm.hpp"

#include "batch/points/fixed_bases.hpp"
#include "batch/points/points.hpp"
#include "batch/points/scalars.hpp"
#include "batch/points/sums.hpp"
#include "batch/support/text.hpp"

namespace pairlane {
namespace detail {
namespace {

Context context_of(const Engine& engine, Curve curve) {
  scalar_field(curve);
  return Access::context(engine, spec_of(curve));
}

template <Group kGroup>
PointRef checked(const Point<kGroup>& point, Curve curve) {
  return state_of_point(&point, curve).point;
}

Scalar256 checked(const Scalar& scalar, Curve curve) {
  require_same_curve(scalar.curve(), curve);
  return Access::value(scalar);
}

[[noreturn]] void refuse_counts(size_t points, size_t scalars) {
  throw std::invalid_argument("the sum has " + counted(points, "point") + " and " +
                              counted(scalars, "scalar"));
}

template <Group kGroup>
Point<kGroup> sum_of(const Context& context, std::span<const Point<kGroup>> points) {
  if (points.empty()) return Point<kGroup>::infinity(context.curve.id);
  Arena arena;
  PointSums sums(context, kGroup, arena);
  for (const Point<kGroup>& point : points) sums.add(checked(point, context.curve.id));
  const PointRef result = sums.close();
  sums.compute();
  return Access::make<Point<kGroup>>(context.curve.id, words_of(context.curve, result));
}

template <Group kGroup>
Point<kGroup> msm_of(const Context& context, std::span<const Point<kGroup>> points,
                     std::span<const Scalar> scalars) {
  if (points.size() != scalars.size()) refuse_counts(points.size(), scalars.size());
  const Curve curve = context.curve.id;
  std::vector<Multiple> terms;
  terms.reserve(points.size());
  for (size_t k = 0; k < points.size(); ++k)
    terms.push_back({checked(points[k], curve).words, checked(scalars[k], curve)});
  std::vector<Word> result(context.curve.point_words(kGroup));
  const SumOfMultiples sum{terms, result.data()};
  sum_multiples_var(context, kGroup, {&sum, 1});
  return Access::make<Point<kGroup>>(curve, result);
}

}  // namespace
}  // namespace detail

using detail::context_of;

template <Group kGroup>
Point<kGroup> Point<kGroup>::sum(Curve curve, std::span<const Point> points) {
  return detail::sum_of(detail::Context::single(curve), points);
}

template G1 G1::sum(Curve curve, std::span<const G1> points);
template G2 G2::sum(Curve curve, std::span<const G2> points);

G1 sum(const Engine& engine, Curve curve, std::span<const G1> points) {
  return detail::sum_of(context_of(engine, curve), points);
}

G2 sum(const Engine& engine, Curve curve, std::span<const G2> points) {
  return detail::sum_of(context_of(engine, curve), points);
}

G1 msm(const Engine& engine, Curve curve, std::span<const G1> points, std::span<const Scalar> scalars) {
  return detail::msm_of(context_of(engine, curve), points, scalars);
}

G2 msm(const Engine& engine, Curve curve, std::span<const G2> points, std::span<const Scalar> scalars) {
  return detail::msm_of(context_of(engine, curve), points, scalars);
}

template <Group kGroup>
FixedBases<kGroup>::FixedBases(const Engine& engine, Curve curve, std::span<const Point<kGroup>> points) {
  std::vector<const detail::Word*> words;
  words.reserve(points.size());
  for (const Point<kGroup>& point : points) words.push_back(detail::checked(point, curve).words);
  table_ = std::make_shared<detail::BaseTable>(context_of(engine, curve), kGroup, words, words.size());
}

template <Group kGroup>
Point<kGroup> FixedBases<kGroup>::msm(const Engine& engine, std::span<const Scalar> scalars) const {
  if (scalars.size() > table_->size()) detail::refuse_counts(table_->size(), scalars.size());
  const detail::Context context = context_of(engine, table_->curve);
  std::vector<core::Scalar256> values;
  values.reserve(scalars.size());
  for (const Scalar& scalar : scalars) values.push_back(detail::checked(scalar, table_->curve));
  std::vector<detail::Word> result(context.curve.point_words(kGroup));
  const detail::BaseTable::Sum sum{values, result.data()};
  table_->sum_multiples_var(context, {&sum, 1});
  return detail::Access::make<Point<kGroup>>(table_->curve, result);
}

template class FixedBases<Group::g1>;
template class FixedBases<Group::g2>;

}  // namespace pairlane
