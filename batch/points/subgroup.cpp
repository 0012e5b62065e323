// With digits drawn from as many consecutive integers as the cofactor's least prime, or fewer, at most one
// digit of a bad point can bring a sum into the subgroup. So enough such sums, each tested exactly, find it.
#include "batch/points/subgroup.hpp"

#include <cmath>

#include "batch/points/buckets.hpp"
#include "batch/points/units.hpp"
#include "batch/runtime/random.hpp"

namespace pairlane::detail {
namespace {

// More digits would spare few sums, and need more buckets than a batch has points.
constexpr unsigned kLargestBase = 13;
constexpr size_t kMostBuckets = 16383;

unsigned base_of(const Context& context, Group group) {
  return std::min(context.curve.scalars->of(group).least_cofactor_prime, kLargestBase);
}

// Each of the units may have a bad point, so they share the allowed error.
size_t count_sums(unsigned base, unsigned bits, size_t units) {
  return static_cast<size_t>(std::ceil((bits + std::log2(units)) / std::log2(base)));
}

// One pass over the points serves a sum for each digit of its multipliers, and one addition goes to each
// bucket.
size_t count_passes(unsigned base, size_t sums, size_t points) {
  const auto cost = [&](size_t passes) {
    return passes * (points + BitSums::most(base, static_cast<unsigned>(divide_up(sums, passes))));
  };
  size_t best = sums;
  for (unsigned digits = 2; BitSums::most(base, digits) <= kMostBuckets; ++digits) {
    if (cost(divide_up(sums, digits)) < cost(best)) best = divide_up(sums, digits);
  }
  return best;
}

// The balanced digits of a uniform multiplier are uniform and independent.
std::vector<const Word*> random_sums_by_bits(const Context& context, Group group,
                                             std::span<const Word* const> points, size_t sums, Arena& arena) {
  const unsigned base = base_of(context, group);
  const core::MultiScalarOps& ops = *context.route.wide->of(group).multi_scalar;
  const Word* const packed = pack(context, ops, points, 1, arena);
  const size_t passes = count_passes(base, sums, points.size());
  const auto fill = [&](BitSums& bit_sums, size_t pass) {
    const size_t first = sums * pass / passes;
    const auto digits = static_cast<unsigned>(sums * (pass + 1) / passes - first);
    const size_t row = bit_sums.open_row(base, digits, first * BitSums::bits_per_digit(base));
    const auto most = static_cast<int>(BitSums::most(base, digits));
    const Word* point = packed;
    for (const std::uint16_t drawn : draw_below(static_cast<std::uint16_t>(2 * most + 1), points.size()))
      bit_sums.add(row, drawn - most, std::exchange(point, point + ops.packed_words));
  };
  const Rows rows{passes, sums * BitSums::bits_per_digit(base), passes * points.size(), fill};
  return sum_by_bits(context, *context.route.wide, group, rows, arena);
}

bool passes_batch_test(const Context& context, Group group, std::span<PointState* const> points,
                       size_t sums) {
  std::vector<const Word*> finite;
  for (const PointState* point : points) {
    if (!is_infinity(context.curve, point->point)) finite.push_back(point->point.words);
  }
  Arena arena;
  const std::vector<const Word*> bits = random_sums_by_bits(context, group, finite, sums, arena);
  const size_t each = bits.size() / sums;
  std::vector<core::Sum> joins;
  std::vector<PointState> results;
  for (size_t k = 0; k < sums; ++k) {
    if (each > 1)
      joins.push_back(
          {std::span(bits).subspan(k * each, each), arena.allocate(context.curve.point_words(group))});
    if (const Word* const sum = each > 1 ? joins.back().out : bits[k])
      results.push_back({.point = {sum, group}, .tested = Tested::curve});
  }
  join_bits_var(context, group, joins);
  validate(context, group, Encoding::standard, results, arena);
  return std::ranges::all_of(results, &PointState::is_in_subgroup);
}

}  // namespace

size_t least_batch_test(const Context& context, Group group, unsigned bits) {
  return count_sums(base_of(context, group), bits, 1) * 5 / 4 + 8;
}

void check_subgroup(const Context& context, Group group, std::span<PointState* const> points, unsigned bits) {
  if (bits == 0 || context.curve.scalars == nullptr || base_of(context, group) == 1)
    return check_subgroup(context, group, points);
  // A point may be listed twice. Each goes back to Tested::curve until its unit has passed.
  std::vector<PointState*> untested;
  for (PointState* point : points) {
    if (point->tested != Tested::curve || point->error() != DecodeError::none) continue;
    point->tested = Tested::in_batch;
    untested.push_back(point);
  }
  for (PointState* point : untested) point->tested = Tested::curve;
  if (untested.size() < context.threads() * least_batch_test(context, group, bits))
    return check_subgroup(context, group, untested);

  const size_t units = context.threads() * divide_up(untested.size(), context.threads() * kMostUnitTerms);
  const size_t sums = count_sums(base_of(context, group), bits, units);
  context.run_apart(units, [&](const Context& own, size_t k) {
    const std::span<PointState* const> unit = part_of(std::span(untested), k, units);
    if (!passes_batch_test(own, group, unit, sums)) return check_subgroup(own, group, unit);
    for (PointState* point : unit) point->tested = Tested::in_batch;
  });
}

void validate(const Context& context, Group group, Encoding encoding, std::span<PointState> points,
              Arena& arena, unsigned bits) {
  check_curve(context, group, encoding, points, arena);
  std::vector<PointState*> all;
  for (PointState& point : points) all.push_back(&point);
  check_subgroup(context, group, all, bits);
}

}  // namespace pairlane::detail
