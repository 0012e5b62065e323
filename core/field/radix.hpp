// How the SIMD fields cut an element into limbs, the tables they use, and the proof that nothing overflows.
//
// An element is x R modulo p, with R = 2^(kBits kLimbs), in limbs that leave room in their 64-bit lanes.
// The bound on every element is kLimbMax: a limb may exceed kBits bits by kSlack, and the top limb keeps
// the value below about 1.5 p. The assertions in RadixProof take each kernel from that bound back to it.
#pragma once

#include <algorithm>
#include <array>

#include "core/base/modulus.hpp"
#include "core/field/weight.hpp"

namespace pairlane::core {

// How many products of two elements the real part of the longest sum is worth.
template <class Curve>
inline constexpr size_t kRealTerms = (1 - Curve::kISquared) * kMaxProducts;

// One Montgomery reduction must bring that many times (1.5 p)^2 back under 1.5 p, which takes an R/p of 4.5
// for each.
template <class Curve>
constexpr size_t limbs_for(size_t limb_bits) {
  const size_t below = Curve::kP.value.bit_length() - 16;
  const Word least_r = (Curve::kP.value.bits(below, 16) + 1) * (kRealTerms<Curve> * 9 / 2 + 1);
  return (below + std::bit_width(least_r) + limb_bits - 1) / limb_bits;
}

// The widest limb for a 32-bit multiplier such that a column holds the longest sum of products and its
// reduction, and the top limb has enough bits to estimate a quotient from.
template <class Curve>
constexpr size_t widest_limb() {
  for (size_t bits = 29;; --bits) {
    const size_t limbs = limbs_for<Curve>(bits);
    const bool column_fits = (kRealTerms<Curve> + 1) * limbs <= Word{1} << (64 - 2 * bits);
    if (column_fits && Curve::kP.value.bit_length() >= bits * (limbs - 1) + 12) return bits;
  }
}

// kMultiplierBits is 32 for a multiplier that gives the whole product, and 52 for IFMA, which gives the
// low and the high 52 bits separately and ignores the top 12 bits of its operands.
template <class Curve, size_t kMultiplierBits>
struct Radix {
  using Int = typename Curve::Int;
  static constexpr const auto& kP = Curve::kP;

  static constexpr bool kIfma = kMultiplierBits == 52;
  static constexpr size_t kBits = kIfma ? 52 : widest_limb<Curve>();
  static constexpr size_t kLimbs = limbs_for<Curve>(kBits);
  static constexpr size_t kTop = kLimbs - 1;
  static constexpr size_t kColumns = kIfma ? 2 * kLimbs : 2 * kLimbs - 1;
  static constexpr Word kMask = low_bits(kBits);
  static constexpr Word kSlack = 256;
  static constexpr unsigned kMinusISquared = -Curve::kISquared;

  using Digits = std::array<Word, kLimbs>;
  using Columns = std::array<Word, kColumns>;

  static constexpr Digits split(const Int& x) {
    Digits digits{};
    for (size_t i = 0; i < kLimbs; ++i) digits[i] = x.bits(i * kBits, kBits);
    return digits;
  }

  // The canonical value of limbs that are within the bound.
  static constexpr Int join(const Word* limbs) {
    Int x{};
    Word carry = 0;
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLimbs; ++i) {
      carry += limbs[i];
      x.set_bits(i * kBits, carry & kMask);
      carry >>= kBits;
    }
    return kP.reduce_once(x);
  }

  static constexpr Int kR = kP.power_of_two(kBits * kLimbs);
  static constexpr Digits kModulus = split(kP.value);
  static constexpr Word kMinusInverse = kP.minus_inverse & kMask;

  static constexpr Digits kLimbMax = [] {
    Digits most{};
    most.fill(kMask + kSlack);
    most[kTop] = kModulus[kTop] + kModulus[kTop] / 2;
    return most;
  }();

  // R - p. Adding q times this and dropping what passes R subtracts q p, with no negative limb.
  static constexpr Digits kComplement = [] {
    Digits digits{};
    for (size_t i = 0; i < kLimbs; ++i) digits[i] = kMask - kModulus[i];
    ++digits[0];
    return digits;
  }();

  // q = ((top limb >> kQuotientDrop) * kQuotientFactor) >> kQuotientShift is at most top / (p's top + 1).
  static constexpr size_t kQuotientDrop = std::max<size_t>(std::bit_width(kModulus[kTop]), 24) - 24;
  static constexpr size_t kQuotientShift = 40;
  static constexpr Word kQuotientFactor =
      (Word{1} << kQuotientShift) / ((kModulus[kTop] >> kQuotientDrop) + 1);

  // A reduction folds its low kFolded digits upwards all at once: digit i times kFold[i], which is
  // 2^(kBits (i - kFolded)) modulo p. Only the last two rounds are Montgomery's, which wait for each other.
  static constexpr size_t kFolded = kLimbs - 2;
  static constexpr std::array<Digits, kFolded> kFold = [] {
    const Int step = kP.power_var(kP.reciprocal(2), Uint<1>{kBits});
    std::array<Digits, kFolded> table{};
    Int factor = step;
    for (size_t i = kFolded; i-- > 0; factor = kP.multiply(factor, step)) table[i] = split(factor);
    return table;
  }();

  // Raises the low limbs, by less than p in all, to make the whole a multiple of p.
  template <size_t kCount>
  static constexpr std::array<Word, kCount> round_up(std::array<Word, kCount> limbs) {
    Int residue{};
    for (size_t i = kCount; i-- > 0;) residue = kP.add(kP.multiply(residue, {kMask + 1}), {limbs[i]});
    const Digits missing = split(kP.negate(residue));
    for (size_t i = 0; i < kLimbs; ++i) limbs[i] += missing[i];
    return limbs;
  }

  // Zero, in limbs from which `count` elements can be subtracted.
  static constexpr Digits bias(Word count) {
    Digits limbs = kLimbMax;
    for (Word& limb : limbs) limb *= count;
    return round_up(limbs);
  }

  // The most that a product adds to each column, given the most in its operands' limbs.
  static constexpr std::array<DoubleWord, kColumns> product_max(Digits a, Digits b) {
    if constexpr (kIfma) {  // the operands are carried first
      a[kTop] += (a[kTop - 1] >> kBits) + 1;
      b[kTop] += (b[kTop - 1] >> kBits) + 1;
      for (size_t i = 0; i < kTop; ++i) a[i] = b[i] = kMask;
    }
    std::array<DoubleWord, kColumns> most{};
    for (size_t i = 0; i < kLimbs; ++i) {
      for (size_t j = 0; j < kLimbs; ++j) accumulate_max(most, i + j, a[i], b[j]);
    }
    return most;
  }

  template <class Most>
  static constexpr void accumulate_max(Most& most, size_t column, Word a, Word b) {
    const DoubleWord product = DoubleWord{a} * b;
    most[column] += kIfma ? std::min<DoubleWord>(product, kMask) : product;
    if constexpr (kIfma) most[column + 1] += product >> kBits;
  }

  // Zero, in columns from which the longest sum of products, times -i^2, can be subtracted.
  static constexpr Columns kProductBias = [] {
    const auto one_product = product_max(kLimbMax, kLimbMax);
    Columns columns{};
    for (size_t c = 0; c < kColumns; ++c)
      columns[c] = static_cast<Word>(kMinusISquared * kMaxProducts * one_product[c]);
    return round_up(columns);
  }();
};

// Worst-case arithmetic on upper bounds, step for step as in limb_products.hpp and limb_kernels.hpp.
template <class R>
class RadixProof {
  using Digits = typename R::Digits;
  using Most = std::array<DoubleWord, R::kColumns>;
  static constexpr size_t kTop = R::kTop;
  static constexpr Word kOperandLimit = Word{1} << (R::kIfma ? 52 : 32);
  // IFMA's columns are signed, as its operands' carries spoil Karatsuba's identity column by column.
  static constexpr DoubleWord kColumnLimit = DoubleWord{1} << (R::kIfma ? 63 : 64);

  static constexpr Digits sum(Digits a, const Digits& b) {
    for (size_t i = 0; i < R::kLimbs; ++i) a[i] += b[i];
    return a;
  }

  // On 32 bits the halves of an operand are added; on IFMA it is carried into its top limb.
  static constexpr bool multiplies(const Digits& a) {
    return (R::kIfma ? a[kTop] + R::kSlack : 2 * std::ranges::max(a)) < kOperandLimit;
  }

  static constexpr bool reduces(const Most& columns) {
    std::array<DoubleWord, 2 * R::kLimbs + 1> most{};
    std::ranges::copy(columns, most.begin());
    for (size_t i = 0; i < 2 * R::kLimbs - 1; ++i) {
      for (size_t j = 0; j < R::kLimbs && i < R::kLimbs; ++j) {
        if (i < R::kFolded) R::accumulate_max(most, R::kFolded + j, R::kMask, R::kFold[i][j]);
        if (i >= R::kFolded) R::accumulate_max(most, i + j, R::kMask, R::kModulus[j]);
      }
      if (most[i] >= kColumnLimit) return false;
      most[i + 1] += most[i] >> R::kBits;
    }
    return most[2 * R::kLimbs - 1] <= R::kLimbMax[kTop];
  }

  // The real part is a sum plus the bias less a sum. That bounds the imaginary part too, which is two sums.
  static constexpr bool products_hold() {
    Most most = R::product_max(R::kLimbMax, R::kLimbMax);
    for (size_t c = 0; c < R::kColumns; ++c) most[c] = kMaxProducts * most[c] + R::kProductBias[c];
    const bool karatsuba_fits =
        !R::kIfma || DoubleWord{R::kMask} * 2 * R::kLimbs * 4 * kMaxProducts < kColumnLimit;
    return multiplies(sum(R::kLimbMax, R::kLimbMax)) && karatsuba_fits && reduces(most);
  }

  // With q = -i^2, the real part is (re + im)(re + bias - q im), and (q - 1)/2 times the other, (2 re) im.
  static constexpr bool squares_hold() {
    const Digits twice = sum(R::kLimbMax, R::kLimbMax);
    const Digits difference = sum(R::kLimbMax, R::bias(R::kMinusISquared));
    Most most = R::product_max(twice, difference);
    const Most imaginary = R::product_max(twice, R::kLimbMax);
    for (size_t c = 0; c < R::kColumns; ++c) most[c] += R::kMinusISquared / 2 * imaginary[c];
    return multiplies(difference) && reduces(most);
  }

  static constexpr bool combinations_hold() {
    const Word p_top = R::kModulus[kTop];
    const Word top = kMaxTotalWeight * R::kLimbMax[kTop] + p_top;
    const Word quotient = top / (p_top + 1);
    const Word carry = (kMaxTotalWeight * R::kLimbMax[0] + (quotient + 1) * R::kMask + R::kSlack) >> R::kBits;
    // The estimate falls short by under 1 for its own floor, and by this much for the two inside it.
    const DoubleWord reached = DoubleWord{R::kQuotientFactor} * (p_top + 1) >> R::kQuotientDrop;
    const DoubleWord shortfall =
        (((DoubleWord{1} << R::kQuotientShift) - reached) * top >> R::kQuotientShift) +
        (Word{1} << R::kQuotientDrop);
    return top >> R::kQuotientDrop < Word{1} << 32 && R::kQuotientFactor < Word{1} << 32 &&
           carry <= R::kSlack && p_top + 1 + shortfall + carry <= R::kLimbMax[kTop];
  }

 public:
  static constexpr bool holds() {
    static_assert(products_hold(), "a sum of products can overflow");
    static_assert(squares_hold(), "a square can overflow");
    static_assert(combinations_hold(), "a linear combination can overflow");
    return true;
  }
};

}  // namespace pairlane::core
