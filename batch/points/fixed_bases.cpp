#include "batch/points/fixed_bases.hpp"

#include <cassert>

#include "batch/points/buckets.hpp"
#include "batch/points/points.hpp"
#include "batch/points/units.hpp"
#include "batch/runtime/scratch.hpp"

namespace pairlane::detail {
namespace {

// A scalar, with the place of its point. A part of a sum then knows where it starts.
struct Term {
  size_t point;
  const Scalar256* scalar;
};

struct TermSum {
  std::span<const Term> terms;
  Word* out;
};

}  // namespace

BaseTable::BaseTable(const Context& context, Group group, std::span<const Word* const> points)
    : curve(context.curve.id),
      ops_(*context.route.wide),
      group_(group),
      parts_(2 * context.curve.coordinate_parts(group)) {
  const size_t bits = std::ranges::max(context.curve.scalars->of(group).split({}).bits);
  const auto cost = [&](size_t width) {
    return std::min(points.size(), kMostUnitTerms) * parts_ * divide_up(bits, width) +
           (size_t{1} << width) / 2;
  };
  width_ = std::ranges::min(std::views::iota(size_t{2}, size_t{17}), {}, cost);
  windows_ = divide_up(bits, width_);

  // Infinity cannot be packed, so the generator stands in for it.
  std::vector<const Word*> finite;
  for (const Word* point : points) {
    is_infinite_.push_back(is_infinity(context.curve, {point, group}));
    finite.push_back(is_infinite_.back() ? generator(context.curve, group).words : point);
  }
  Word* const table = allocate_packed(arena_, bytes() / sizeof(Word));
  table_ = table;
  const size_t step = ops_.of(group).multi_scalar->max_additions / parts_;
  context.run_apart(divide_up(size(), step), [&](const Context& own, size_t k) {
    fill(own, std::span(finite).subspan(k * step, std::min(step, size() - k * step)),
         table + k * step * entries() * entry_words());
  });
}

void BaseTable::fill(const Context& context, std::span<const Word* const> points, Word* entries) const {
  const core::MultiScalarOps& ops = *ops_.of(group_).multi_scalar;
  const size_t words = entry_words();
  std::vector<core::Addition> doublings(points.size() * parts_);
  Arena arena;
  Word* now = allocate_packed(arena, doublings.size() * words);
  Word* next = allocate_packed(arena, doublings.size() * words);
  ops.pack(points, static_cast<unsigned>(core::low_bits(parts_)), now);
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

void BaseTable::sum_multiples_var(const Context& context, std::span<const Sum> sums) const {
  TermLists<Term> lists;
  for (const auto& [scalars, out] : sums) {
    assert(scalars.size() <= size());
    for (size_t k = 0; k < scalars.size(); ++k) {
      if (!is_infinite_[k]) lists.add({k, &scalars[k]});
    }
    lists.close(out);
  }
  sum_in_units(context, group_, lists.operands<TermSum>(),
               [&](const Context& own, std::span<const TermSum> unit) {
                 const auto fill = [&](BitSums& bit_sums, size_t n) {
                   const size_t words = entry_words();
                   const size_t row = bit_sums.open_row(2, static_cast<unsigned>(width_), n * width_);
                   for (const auto& [point, scalar] : unit[n].terms) {
                     const core::SplitScalar split = own.curve.scalars->of(group_).split(*scalar);
                     const Word* entry = table_ + point * entries() * words;
                     for (size_t k = 0; k < parts_; ++k) {
                       for (size_t window = 0; window < windows_; ++window, entry += words)
                         bit_sums.add(row, core::booth_digit(split.part[k], window * width_, width_), entry);
                     }
                   }
                 };
                 Arena arena;
                 const Rows rows{unit.size(), unit.size() * width_, count_terms(unit) * entries(), fill};
                 const std::vector<const Word*> bits = sum_by_bits(own, ops_, group_, rows, arena);
                 std::vector<core::Sum> joins;
                 joins.reserve(unit.size());
                 for (size_t n = 0; n < unit.size(); ++n)
                   joins.push_back({std::span(bits).subspan(n * width_, width_), unit[n].out});
                 join_bits_var(own, group_, joins);
               });
}

}  // namespace pairlane::detail
