// Products of one element per lane, as columns that are not yet reduced. radix.hpp has the representation
// and the proof of the bounds.
#pragma once

#include "core/field/radix.hpp"

namespace pairlane::core {

template <class R, class Lanes>
class LimbProducts {
  using Vec = typename Lanes::Vec;
  static constexpr size_t kLimbs = R::kLimbs;

 public:
  struct Limbs {
    Vec limb[kLimbs];
  };

  struct Wide {
    Vec column[R::kColumns];
  };

  // Operands of a sum of products. In Fp2 each points at a real part, which its imaginary part follows.
  struct Terms {
    const Limbs* left[kMaxProducts];
    const Limbs* right[kMaxProducts];
    size_t count;
  };

  // Adds a b to the column that t points at.
  PAIRLANE_INLINE static void multiply_add(Vec* t, Vec a, Vec b) {
    if constexpr (R::kIfma) {
      t[0] = Lanes::add_low(t[0], a, b);
      t[1] = Lanes::add_high(t[1], a, b);
    } else {
      t[0] = t[0] + Lanes::multiply(a, b);
      Lanes::pin(t[0]);
    }
  }

  // The sum of left[k][left_part] right[k][right_part].
  PAIRLANE_KERNEL static void accumulate(Wide& out, const Terms& terms, size_t left_part,
                                         size_t right_part) requires(R::kIfma) {
    // A tall column keeps its high halves apart, or the wait for each sum would leave the multiplier idle.
    Vec low[R::kColumns]{};
    Vec high[R::kColumns]{};
    size_t k = 0;
    do {
      const Limbs& a = terms.left[k][left_part];
      const Limbs& b = terms.right[k][right_part];
      PAIRLANE_UNROLL
      for (size_t i = 0; i < kLimbs; ++i) {
        PAIRLANE_UNROLL
        for (size_t j = 0; j < kLimbs; ++j) {
          Vec& upper = is_tall(i + j + 1) ? high[i + j + 1] : low[i + j + 1];
          low[i + j] = Lanes::add_low(low[i + j], a.limb[i], b.limb[j]);
          upper = Lanes::add_high(upper, a.limb[i], b.limb[j]);
        }
      }
    } while (++k < terms.count);
    PAIRLANE_UNROLL
    for (size_t c = 0; c < R::kColumns; ++c) out.column[c] = is_tall(c) ? low[c] + high[c] : low[c];
  }

  // Karatsuba on halves. Sums may wrap: the differences are exact.
  PAIRLANE_KERNEL static void accumulate(Wide& out, const Terms& terms, size_t left_part,
                                         size_t right_part) requires(!R::kIfma) {
    accumulate_halves<Half::low>(out, terms, left_part, right_part);
    accumulate_halves<Half::high>(out, terms, left_part, right_part);
    accumulate_halves<Half::sum>(out, terms, left_part, right_part);
  }

  // The same columns as a times a, with each product of two different limbs computed once.
  PAIRLANE_INLINE static void square(Wide& out, const Limbs& a) requires(R::kIfma) {
    Vec t[R::kColumns]{};
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLimbs; ++i) {
      PAIRLANE_UNROLL
      for (size_t j = i + 1; j < kLimbs; ++j) multiply_add(t + i + j, a.limb[i], a.limb[j]);
    }
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLimbs; ++i) {
      out.column[2 * i] = Lanes::add_low(t[2 * i] << 1, a.limb[i], a.limb[i]);
      out.column[2 * i + 1] = Lanes::add_high(t[2 * i + 1] << 1, a.limb[i], a.limb[i]);
    }
  }

  PAIRLANE_INLINE static void square(Wide& out, const Limbs& a) requires(!R::kIfma) {
    square_half<Half::low>(out, a);
    square_half<Half::high>(out, a);
    square_half<Half::sum>(out, a);
  }

 private:
  static constexpr bool is_tall(size_t column) {
    const size_t height = 2 * std::min(column, R::kColumns - 1 - column) + 1;
    return 6 * height > kLimbs * kLimbs;
  }

  static constexpr size_t kLow = (kLimbs + 1) / 2;
  static constexpr size_t kHigh = kLimbs - kLow;
  enum class Half : std::uint8_t { low, high, sum };

  static constexpr size_t length(Half half) { return half == Half::high ? kHigh : kLow; }
  static constexpr size_t first_column(Half half) {
    return half == Half::sum ? kLow : (half == Half::high ? 2 * kLow : 0);
  }

  template <Half kHalf>
  PAIRLANE_INLINE static Vec limb_of(const Limbs& x, size_t i) {
    if (kHalf == Half::sum && i < kHigh) return x.limb[i] + x.limb[kLow + i];
    return x.limb[kHalf == Half::high ? kLow + i : i];
  }

  // Stores column c of a product of halves. The product of the sums comes last, in order, and loses the other
  // two. Where those overlap it they share a difference (Bernstein, 2009), which waits in its second column.
  template <Half kHalf>
  PAIRLANE_INLINE static void put(Wide& out, size_t c, Vec x) {
    Vec* const t = out.column + first_column(kHalf);
    if constexpr (kHalf == Half::sum) {
      if (c + 1 < kLow) {
        t[kLow + c] = t[c] - t[kLow + c];
        x = x - out.column[c] + t[kLow + c];
      } else {
        x = x - out.column[c + 1 == kLow ? c : kLow + c];
        if (c < 2 * kHigh - 1) x = x - t[kLow + c];
      }
    }
    t[c] = x;
  }

  // If all of its columns fit the registers beside one operand, a sum stays there from term to term.
  // Otherwise each column goes to memory as soon as a term is done with it, while the multiplier is busy.
  template <Half kHalf>
  PAIRLANE_INLINE static void accumulate_halves(Wide& out, const Terms& terms, size_t left_part,
                                                size_t right_part) {
    constexpr size_t kColumns = 2 * length(kHalf) - 1;
    constexpr bool kFits = kColumns + length(kHalf) + 2 <= Lanes::kRegisters;
    Vec sum[kColumns]{};
    multiply_halves<kHalf, kFits ? Columns::kept : Columns::fresh>(out, sum, terms.left[0][left_part],
                                                                   terms.right[0][right_part]);
    for (size_t k = 1; k < terms.count; ++k) {
      multiply_halves<kHalf, kFits ? Columns::kept : Columns::stored>(out, sum, terms.left[k][left_part],
                                                                      terms.right[k][right_part]);
    }
    PAIRLANE_UNROLL
    for (size_t c = 0; c < kColumns; ++c) {
      if constexpr (kFits) put<kHalf>(out, c, sum[c]);
    }
    forget_loads();
  }

  enum class Columns : std::uint8_t { kept, fresh, stored };

  template <Half kHalf, Columns kColumns>
  PAIRLANE_INLINE static void multiply_halves(Wide& out, Vec* sum, const Limbs& x, const Limbs& y) {
    constexpr size_t kLength = length(kHalf);
    Vec* const t = out.column + first_column(kHalf);
    Vec b[kLength];
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLength; ++i) {
      const Vec a = limb_of<kHalf>(x, i);
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kLength; ++j) {
        if (i == 0) Lanes::pin(b[j] = limb_of<kHalf>(y, j));
        if (kColumns == Columns::stored && (i == 0 || j + 1 == kLength)) sum[i + j] = t[i + j];
        multiply_add(sum + i + j, a, b[j]);
        if (kColumns == Columns::kept || (j > 0 && i + 1 < kLength)) continue;
        if (kColumns == Columns::fresh) put<kHalf>(out, i + j, sum[i + j]);
        if (kColumns == Columns::stored) t[i + j] = sum[i + j];
        forget_loads();
      }
    }
  }

  template <Half kHalf>
  PAIRLANE_INLINE static void square_half(Wide& out, const Limbs& x) {
    constexpr size_t kLength = length(kHalf);
    Vec a[kLength];
    Vec sum[2 * kLength - 1]{};
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLength; ++i) Lanes::pin(a[i] = limb_of<kHalf>(x, i));
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLength; ++i) {
      const Vec twice = a[i] + a[i];
      PAIRLANE_UNROLL
      for (size_t j = i; j < kLength; ++j) {
        multiply_add(sum + i + j, j == i ? a[i] : twice, a[j]);
        if (j <= i + 1) put<kHalf>(out, i + j, sum[i + j]);
      }
      forget_loads();
    }
  }
};

}  // namespace pairlane::core
