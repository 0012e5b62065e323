#include "batch/polynomials/point_fft.hpp"

#include <map>

#include "batch/points/points.hpp"
#include "batch/runtime/scratch.hpp"

namespace pairlane::detail {

PointFft::PointFft(const Context& context)
    : context_(context), ops_(*context.route.wide), buckets_(context, ops_, Group::g1) {}

std::vector<Summand> PointFft::pack(std::span<const Word> points) {
  const size_t words = context_.curve.point_words(Group::g1);
  std::vector<const Word*> finite;
  for (size_t at = 0; at < points.size(); at += words) {
    if (!is_infinity(context_.curve, {&points[at]})) finite.push_back(&points[at]);
  }
  const core::MultiScalarOps& ops = *ops_.g1.multi_scalar;
  const Word* const packed = detail::pack(context_, ops, finite, 1, arena_);
  std::vector<Summand> all(points.size() / words);
  for (size_t k = 0; k < finite.size(); ++k)
    all[static_cast<size_t>(finite[k] - points.data()) / words] = Summand(packed + k * ops.packed_words);
  return all;
}

std::vector<Word> PointFft::unpack(std::span<const Summand> points) const {
  std::vector<Word> all(points.size() * context_.curve.point_words(Group::g1));
  std::vector<const Word*> finite(points.size());
  buckets_.unpack(points, all.data(), finite);
  return all;
}

// A block leaves a half and two quarters. All blocks of one size go together, to fill the lanes.
void PointFft::transform(std::span<Summand> points, size_t size) {
  std::map<size_t, Blocks> by_size;
  for (size_t first = 0; first < points.size(); first += size) by_size[size].push_back(&points[first]);
  for (; size > 2; size /= 2) {
    const Blocks& blocks = by_size[size];
    const size_t quarter = size / 4;
    std::vector<size_t> exponents(2 * quarter);
    for (size_t j = 0; j < quarter; ++j) {
      exponents[j] = j;
      exponents[quarter + j] = 3 * j;
    }
    add_and_subtract(blocks, 0, 2 * quarter);
    multiply(blocks, 3 * quarter, 4, std::vector<size_t>(quarter, 1));
    add_and_subtract(blocks, 2 * quarter, quarter);
    multiply(blocks, 2 * quarter, size, exponents);
    for (Summand* const block : blocks) {
      by_size[2 * quarter].push_back(block);
      by_size[quarter].insert(by_size[quarter].end(), {block + 2 * quarter, block + 3 * quarter});
    }
  }
  add_and_subtract(by_size[2], 0, 1);
}

void PointFft::add_and_subtract(const Blocks& blocks, size_t first, size_t count) {
  for (const Summand* const block : blocks) {
    const size_t bucket = buckets_.open(2 * count);
    for (size_t j = 0; j < 2 * count; ++j) {
      buckets_.add_if_finite(bucket + j, block[first + j % count].kept());
      buckets_.add_if_finite(bucket + j, block[first + count + j % count].kept(j >= count));
    }
  }
  const std::vector<Summand> sums = buckets_.close();
  for (size_t k = 0; k < blocks.size(); ++k) std::copy_n(&sums[2 * count * k], 2 * count, blocks[k] + first);
}

void PointFft::multiply(const Blocks& blocks, size_t first, size_t order, std::span<const size_t> exponents) {
  std::vector<core::SplitScalar> roots(exponents.size());
  std::vector<core::PackedMultiplication> items;
  const size_t words = ops_.g1.multi_scalar->packed_words;
  Word* out = allocate_packed(arena_, blocks.size() * exponents.size() * words);
  for (size_t j = 0; j < exponents.size(); ++j) {
    if (exponents[j] == 0) continue;
    roots[j] = context_.curve.scalars->g1.split(power_of_root(order, exponents[j]));
    for (Summand* const block : blocks) {
      Summand& point = block[first + j];
      if (point.is_infinity()) continue;
      items.push_back({point.packed(), &roots[j], out});
      point = Summand(std::exchange(out, out + words), point.is_negative());
    }
  }
  const size_t vectors = std::clamp<size_t>(divide_up(items.size(), ops_.lanes * context_.threads()), 1, 8);
  context_.in_steps(items.size(), vectors * ops_.lanes, [&](const Slice& slice) {
    ops_.polynomial->multiply_var(slice.of(items), scratch_for(ops_));
  });
}

}  // namespace pairlane::detail
