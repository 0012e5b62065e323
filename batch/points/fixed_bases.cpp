#include "batch/points/fixed_bases.hpp"

#include <cassert>

#include "batch/points/points.hpp"
#include "batch/points/units.hpp"
#include "batch/runtime/scratch.hpp"

namespace pairlane::detail {
namespace {

// The orbits of the sums that are computed together. Fewer would share too few inversions, and more leave the
// cache.
constexpr size_t kOrbitsAtOnce = 2048;

}  // namespace

BaseTable::BaseTable(const Context& context, Group group, std::span<const Word* const> points, size_t length)
    : curve(context.curve.id),
      ops_(*context.route.wide),
      group_(group),
      images_(context.curve.coordinate_parts(group)) {
  const size_t bits = std::ranges::max(context.curve.scalars->of(group).split({}).bits);
  // A sixth of the digits start an orbit, and each orbit costs an addition and two turns.
  const auto cost = [&](size_t width) {
    return std::min(length, kMostUnitTerms) * images_ * bits / width + (size_t{1} << 2 * width) / 4;
  };
  width_ = std::ranges::min(std::views::iota(size_t{3}, size_t{9}), {}, cost);
  windows_ = core::count_digits(bits, width_);
  for (int a = 1; a < 1 << width_; ++a) {
    for (int b = 0; b < a; ++b) {
      if (const auto z = core::Eisenstein::of(a, b); core::starts_orbit(z, width_)) orbits_.push_back(z);
    }
  }
  digits_.resize(size_t{1} << 2 * width_);
  core::fill_digits(digits_, width_, orbits_);

  // Infinity cannot be packed, so the generator stands in for it.
  std::vector<const Word*> finite;
  for (const Word* point : points) {
    is_infinite_.push_back(is_infinity(context.curve, {point, group}));
    finite.push_back(is_infinite_.back() ? generator(context.curve, group).words : point);
  }
  Word* const table = allocate_packed(arena_, bytes() / sizeof(Word));
  table_ = table;
  const size_t step = ops_.of(group).multi_scalar->max_additions / images_;
  context.run_apart(divide_up(size(), step), [&](const Context& own, size_t k) {
    fill(own, std::span(finite).subspan(k * step, std::min(step, size() - k * step)),
         table + k * step * entries() * entry_words());
  });
}

void BaseTable::fill(const Context& context, std::span<const Word* const> points, Word* entries) const {
  const core::MultiScalarOps& ops = *ops_.of(group_).multi_scalar;
  const size_t words = entry_words();
  std::vector<core::Addition> doublings(points.size() * images_);
  Arena arena;
  Word* now = allocate_packed(arena, doublings.size() * words);
  Word* next = allocate_packed(arena, doublings.size() * words);
  ops.pack(points, static_cast<unsigned>(core::low_bits(images_)), now);
  for (size_t window = 0; window < windows_; ++window) {
    for (size_t bit = 0; window > 0 && bit < width_; ++bit, std::swap(now, next)) {
      for (size_t k = 0; k < doublings.size(); ++k)
        doublings[k] = {now + k * words, now + k * words, next + k * words, false};
      context.take_turn([&] { ops.add_var(doublings, scratch_for(ops_)); });
    }
    for (size_t k = 0; k < doublings.size(); ++k)
      std::copy_n(now + k * words, words, entries + (k * windows_ + window) * words);
  }
}

// Gives, sum by sum, what the first digit of each orbit is to multiply.
std::vector<Summand> BaseTable::sum_by_orbits(const Context& context, Buckets& buckets,
                                              std::span<const TermSum> sums) const {
  const size_t words = entry_words();
  const size_t count = sums.size() * orbits_.size();
  buckets.open(3 * count);
  for (size_t first = 0; const TermSum& sum : sums) {
    for (const auto& [point, scalar] : sum.terms) {
      const core::SplitScalar split = context.curve.scalars->of(group_).split(*scalar);
      for (size_t image = 0; image < images_; ++image) {
        const Word* entry = table_ + (point * images_ + image) * windows_ * words;
        core::SignedDoubleWord a = split.part[image];
        core::SignedDoubleWord b = group_ == Group::g1 ? split.part[1] : -split.part[2 + image];
        for (; (a | b) != 0; entry += words) {
          const core::EisensteinDigit digit = core::take_digit(a, b, digits_.data(), width_);
          if (!digit.is_zero())
            buckets.add(digit.turns * count + first + digit.orbit, Summand(entry, digit.is_negative));
        }
      }
    }
    first += orbits_.size();
  }
  return buckets.join_turns(buckets.close());
}

// The digit a + b w is (a - b) - b w^2, and neither of those is over half of the base.
void BaseTable::weigh_orbits(const Context& context, Buckets& buckets, std::span<const Summand> by_orbit,
                             std::span<const TermSum> sums) const {
  const size_t most = size_t{1} << (width_ - 1);
  const size_t count = sums.size() * most;
  buckets.open(3 * count);
  for (size_t first = 0; first < count; first += most) {
    for (const auto [a, b] : orbits_) {
      buckets.add_if_finite(first + static_cast<size_t>(a - b - 1), by_orbit.front().kept());
      if (b > 0)
        buckets.add_if_finite(2 * count + first + static_cast<size_t>(b - 1), by_orbit.front().kept(true));
      by_orbit = by_orbit.subspan(1);
    }
  }
  const std::vector<Summand> by_multiplier = buckets.join_turns(buckets.close());

  BitSums bit_sums(buckets);
  for (size_t n = 0; n < sums.size(); ++n) {
    const size_t row = bit_sums.open_row(2, static_cast<unsigned>(width_), n * width_);
    for (size_t k = 0; k < most; ++k) buckets.add_if_finite(row + k, by_multiplier[n * most + k]);
  }
  std::vector<const Word*> bits(sums.size() * width_);
  std::vector<Word> points(bits.size() * context.curve.point_words(group_));
  buckets.unpack(bit_sums.close(bits.size()), points.data(), bits);
  std::vector<core::Sum> joins(sums.size());
  for (size_t n = 0; n < sums.size(); ++n)
    joins[n] = {std::span(bits).subspan(n * width_, width_), sums[n].out};
  join_bits_var(context, group_, joins);
}

void BaseTable::sum_multiples_var(const Context& context, std::span<const Sum> sums) const {
  TermLists<Term> lists;
  for (const auto& [scalars, out, first_point] : sums) {
    assert(first_point + scalars.size() <= size());
    for (size_t k = 0; k < scalars.size(); ++k) {
      if (!is_infinite_[first_point + k]) lists.add({first_point + k, &scalars[k]});
    }
    lists.close(out);
    context.tick();
  }
  const size_t step = std::bit_ceil(divide_up(kOrbitsAtOnce, orbits_.size()));
  sum_in_units(
      context, group_, lists.operands<TermSum>(), [&](const Context& own, std::span<const TermSum> unit) {
        Buckets buckets(own, ops_, group_);
        for (size_t first = 0; first < unit.size(); first += step) {
          const std::span<const TermSum> some = unit.subspan(first, std::min(step, unit.size() - first));
          weigh_orbits(own, buckets, sum_by_orbits(own, buckets, some), some);
          buckets.forget_sums();
        }
      });
}

}  // namespace pairlane::detail
