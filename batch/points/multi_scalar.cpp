#include "batch/points/multi_scalar.hpp"

#include <algorithm>
#include <bit>

#include "batch/points/buckets.hpp"
#include "batch/points/points.hpp"
#include "batch/points/units.hpp"
#include "batch/runtime/scratch.hpp"

namespace pairlane::detail {
namespace {

using core::kMaxStrausTerms;

// The bucket method ends with a chain of doublings and additions, and several inversions. Those are repaid
// once Straus's would need more than this many terms in a lane.
constexpr size_t kStrausTermsPerLane = 2;
constexpr size_t kWidestWindow = 16;

size_t longest_part(const core::WeightedPoint& term) { return std::ranges::max(term.scalar.bits); }

size_t count_parts(std::span<const SumOfMultiples> sums, size_t length) {
  size_t count = 0;
  for (const SumOfMultiples& sum : sums) count += divide_up(sum.terms.size(), length);
  return count;
}

// If the sums leave lanes empty, they are cut to fill one vector, unless the narrow backend is faster.
// A sum's doublings cost about as much as one of its terms.
size_t straus_length(const Context& context, Group group, const std::vector<SumOfMultiples>& sums) {
  size_t length = kMaxStrausTerms;
  while (length > 1 && count_parts(sums, length - 1) <= context.route.wide->lanes) --length;
  const double wide = context.route.single(effort_in(group)).wide_cost * static_cast<double>(1 + length);
  const size_t narrow = count_parts(sums, kMaxStrausTerms) + count_terms(sums);
  return wide < static_cast<double>(narrow) ? length : kMaxStrausTerms;
}

void sum_by_straus(const Context& context, Group group, const std::vector<SumOfMultiples>& sums) {
  CutSums<SumOfMultiples> cut(context, group, sums, straus_length(context, group, sums));
  std::ranges::stable_sort(cut.parts, std::greater(),
                           [](const SumOfMultiples& sum) { return sum.terms.size(); });
  context.spread(cut.parts.size(), effort_in(group), [&](const Slice& slice) {
    TermLists<core::WeightedPoint> split;
    for (const auto& [terms, out] : slice.of(cut.parts)) {
      for (const auto& [point, scalar] : terms) split.add({point, split_var(context.curve, group, scalar)});
      std::ranges::sort(split.open(), std::greater(), longest_part);
      split.close(out);
    }
    slice.ops->of(group).multi_scalar->sum_multiples(split.operands<core::WeightedSum>(),
                                                     scratch_for(*slice.ops));
  });
  cut.join();
}

// Pippenger's method for one unit. Each part of a scalar is a term of its own, on an image of the point.
class BucketSums {
 public:
  BucketSums(const Context& context, Group group, std::span<const SumOfMultiples> sums)
      : context_(context), group_(group), ops_(*context.route.wide->of(group).multi_scalar) {
    for (const auto& [terms, out] : sums) {
      Shape& shape = shapes_.emplace_back(Shape{.first_point = points_.size(), .out = out});
      for (const Multiple& term : terms) add(shape, term);
    }
  }

  void compute() {
    std::vector<Window> windows;
    size_t all_bits = 0;
    size_t additions = 0;
    for (const Shape& shape : shapes_) {
      for (size_t bit = 0, left = count_windows(shape); left > 0; bit += windows.back().width, --left) {
        windows.push_back({&shape, bit, (shape.bits - bit) / left, all_bits + bit});
        additions += shape.all_bits / shape.bits;
      }
      all_bits += shape.bits;
    }
    Arena arena;
    const Word* const packed = pack(context_, ops_, points_, images_, arena);
    const Rows rows{windows.size(), all_bits, additions,
                    [&](BitSums& bit_sums, size_t k) { fill(bit_sums, windows[k], packed); }};
    const std::vector<const Word*> bits = sum_by_bits(context_, *context_.route.wide, group_, rows, arena);
    std::vector<core::Sum> joins;
    for (std::span rest = bits; const Shape& shape : shapes_) {
      joins.push_back({rest.first(shape.bits), shape.out});
      rest = rest.subspan(shape.bits);
    }
    join_bits_var(context_, group_, joins);
  }

 private:
  struct Shape {
    size_t first_point, points = 0;
    size_t bits = 0, all_bits = 0;  // of the longest part, and of all together
    Word* out;
  };

  struct Window {
    const Shape* shape;
    size_t bit, width;
    size_t first_bit_sum;
  };

  void add(Shape& shape, const Multiple& term) {
    if (is_infinity(context_.curve, {term.point, group_})) return;
    const core::SplitScalar split = split_var(context_.curve, group_, term.scalar);
    points_.push_back(term.point);
    context_.tick();
    ++shape.points;
    for (size_t k = 0; k < parts(); ++k) {
      parts_.push_back(split.part[k]);
      images_ |= (split.bits[k] != 0 ? 1U : 0U) << k;
      shape.bits = std::max<size_t>(shape.bits, split.bits[k]);
      shape.all_bits += split.bits[k];
    }
  }

  [[nodiscard]] size_t parts() const { return 2 * context_.curve.coordinate_parts(group_); }

  // A window takes an addition for each part that reaches it, and about one more for each bucket.
  static size_t count_windows(const Shape& shape) {
    const auto cost = [&](size_t windows) {
      return shape.all_bits * windows / shape.bits +
             ((windows + shape.bits % windows) << shape.bits / windows) / 2;
    };
    size_t best = divide_up(shape.bits, kWidestWindow);
    for (size_t windows = best + 1; 2 * windows <= shape.bits; ++windows) {
      if (cost(windows) < cost(best)) best = windows;
    }
    return best;
  }

  void fill(BitSums& bit_sums, const Window& window, const Word* packed) const {
    const auto [shape, bit, width, first_bit_sum] = window;
    const size_t words = ops_.packed_words;
    const size_t count = parts();
    const auto own = std::span(parts_).subspan(shape->first_point * count, shape->points * count);
    const Word* image = packed + shape->first_point * static_cast<size_t>(std::popcount(images_)) * words;
    const size_t row = bit_sums.open_row(2, static_cast<unsigned>(width), first_bit_sum);
    for (size_t k = 0; k < own.size(); ++k) {
      if ((images_ >> (k & (count - 1)) & 1) == 0) continue;
      bit_sums.add(row, core::booth_digit(own[k], bit, width), image);
      image += words;
    }
  }

  const Context& context_;
  const Group group_;
  const core::MultiScalarOps& ops_;
  std::vector<Shape> shapes_;
  std::vector<const Word*> points_;
  std::vector<core::SignedDoubleWord> parts_;  // point by point
  unsigned images_ = 0;                        // bit k is set if some part k is not zero
};

}  // namespace

core::SplitScalar split_var(const CurveSpec& curve, Group group, const Scalar256& scalar) {
  core::SplitScalar split = curve.scalars->of(group).split(scalar);
  for (size_t k = 0; k < std::size(split.part); ++k) {
    const auto magnitude = static_cast<core::DoubleWord>(split.part[k] ^ split.part[k] >> 127);
    const core::Uint<2> words{static_cast<Word>(magnitude), static_cast<Word>(magnitude >> 64)};
    split.bits[k] = static_cast<std::uint8_t>(split.part[k] == 0 ? 0 : words.bit_length() + 1);
  }
  return split;
}

void sum_multiples_var(const Context& context, Group group, std::span<const SumOfMultiples> sums) {
  // Many short sums fill the lanes by themselves. A few sums all take the same method.
  const size_t lanes = context.route.wide->lanes;
  std::vector<SumOfMultiples> short_sums;
  std::vector<SumOfMultiples> long_sums;
  for (const SumOfMultiples& sum : sums)
    (sums.size() < lanes || sum.terms.size() > kMaxStrausTerms ? long_sums : short_sums).push_back(sum);
  if (count_parts(long_sums, kStrausTermsPerLane) <= lanes)
    std::ranges::copy(std::exchange(long_sums, {}), std::back_inserter(short_sums));
  sum_by_straus(context, group, short_sums);
  sum_in_units(context, group, long_sums, [group](const Context& own, std::span<const SumOfMultiples> unit) {
    BucketSums(own, group, unit).compute();
  });
}

}  // namespace pairlane::detail
