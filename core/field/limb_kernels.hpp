// Products and Montgomery reductions on one element per lane. The vertical and the horizontal field both
// multiply with these. radix.hpp has the representation and the proof of the bounds.
#pragma once

#include "core/field/radix.hpp"

namespace pairlane::core {

template <class Curve, class Lanes>
class LimbKernels {
 public:
  using R = Radix<Curve, Lanes::kMultiplierBits>;
  using Vec = typename Lanes::Vec;
  static constexpr size_t kLimbs = R::kLimbs;
  static constexpr unsigned kQ = R::kMinusISquared;
  static_assert(std::popcount(kQ) <= 2, "columns are too wide for scale() to use the multiplier on them");
  static_assert(RadixProof<R>::holds());

  struct Limbs {
    Vec limb[kLimbs];
  };

  // Operands of a sum of products. In Fp2 each points at a real part, which its imaginary part follows.
  struct Terms {
    const Limbs* left[kMaxProducts];
    const Limbs* right[kMaxProducts];
    size_t count;
  };

  template <size_t kCount>
  struct Table {
    constexpr Table() = default;
    constexpr Table(const std::array<Word, kCount>& words) {
      for (size_t i = 0; i < kCount; ++i) entry[i] = words[i];
    }
    PAIRLANE_INLINE Vec operator[](size_t i) const { return Lanes::read(entry[i]); }

    typename Lanes::Constant entry[kCount]{};
  };

  // Every kernel reads all of its operands before it writes.

  PAIRLANE_KERNEL static void sum_of_products(Limbs& out, const Terms& terms) {
    Wide sum;
    accumulate(sum, terms, 0, 0);
    reduce<1>(&out, Plain{&sum});
  }

  // Karatsuba: three sums of products and two reductions.
  PAIRLANE_KERNEL static void complex_sum_of_products(Limbs* out, const Terms& terms) {
    Limbs sums[2 * kMaxProducts];
    Terms crossed;
    crossed.count = terms.count;
    for (size_t k = 0; k < terms.count; ++k) {
      crossed.left[k] = add(sums[2 * k], terms.left[k][0], terms.left[k][1]);
      crossed.right[k] = add(sums[2 * k + 1], terms.right[k][0], terms.right[k][1]);
    }
    Wide wide[3];
    accumulate(wide[0], terms, 0, 0);
    accumulate(wide[1], terms, 1, 1);
    accumulate(wide[2], crossed, 0, 0);
    reduce<2>(out, Karatsuba{wide, opaque(&kProductBias)});
  }

  // With q = -i^2, it is (re + im)(re - q im) + (q - 1) re im + (2 re) im i.
  PAIRLANE_KERNEL static void complex_square(Limbs* out, const Limbs* a) {
    const auto& bias = *opaque(&kBias);
    Limbs sum;
    Limbs difference;
    Limbs twice;
    add(sum, a[0], a[1]);
    add(twice, a[0], a[0]);
    Vec carry{};
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLimbs; ++i)
      difference.limb[i] = operand_limb(a[0].limb[i] + bias[i] - scale<kQ>(a[1].limb[i]), carry);
    two_products<kQ / 2>(out, {{&sum}, {&difference}, 1}, {{&twice}, {a + 1}, 1});
  }

  // The first result also gets kShare times the second.
  template <unsigned kShare = 0>
  PAIRLANE_KERNEL static void two_products(Limbs* out, const Terms& first, const Terms& second) {
    Wide wide[2];
    accumulate(wide[0], first, 0, 0);
    accumulate(wide[1], second, 0, 0);
    for (size_t c = 0; c < R::kColumns && kShare > 0; ++c)
      add_multiple<kShare>(wide[0].column[c], wide[1].column[c]);
    reduce<2>(out, Plain{wide});
  }

  // The sum over the first parts, minus that over the second parts in the even lanes and plus it in the odd
  // ones. Two lanes thus give one Fp2 result, if the odd one has its right operands' parts exchanged.
  PAIRLANE_KERNEL static void alternating_sum_of_products(Limbs& out, const Terms& terms) {
    static_assert(kQ == 1);
    Wide wide[2];
    accumulate(wide[0], terms, 0, 0);
    accumulate(wide[1], terms, 1, 1);
    reduce<1>(&out, Alternating{wide, opaque(&kProductBias), Lanes::expand(0x55)});
  }

  // The limbs of an operand, from the lowest. IFMA needs them carried, and ignores what stays above bit 51.
  PAIRLANE_INLINE static Vec operand_limb(Vec limb, Vec& carry) {
    if constexpr (R::kIfma) {
      limb = limb + carry;
      carry = limb >> R::kBits;
    }
    return limb;
  }

  // x times a small constant, where x is a limb within the bound.
  template <unsigned kFactor>
  PAIRLANE_INLINE static Vec scale(Vec x) {
    constexpr unsigned kHighest = std::bit_floor(kFactor);
    if constexpr (kFactor == kHighest) {
      return x << std::countr_zero(kFactor);
    } else if constexpr (R::kIfma || std::has_single_bit(kFactor - kHighest)) {
      return scale<kHighest>(x) + scale<kFactor - kHighest>(x);
    } else {
      return Lanes::multiply(x, Lanes::splat(kFactor));
    }
  }

  template <int kFactor>
  PAIRLANE_INLINE static void add_multiple(Vec& sum, Vec x) {
    if constexpr (kFactor > 0) sum = sum + scale<kFactor>(x);
    if constexpr (kFactor < 0) sum = sum - scale<-kFactor>(x);
  }

  // How many times p can be taken from a value with this top limb.
  PAIRLANE_INLINE static Vec quotient(Vec top) {
    return Lanes::multiply(top >> R::kQuotientDrop, Lanes::splat(R::kQuotientFactor)) >> R::kQuotientShift;
  }

 private:
  struct Wide {
    Vec column[R::kColumns];
  };

  static constexpr Table<kLimbs> kBias = R::bias(kQ);
  static constexpr Table<R::kColumns> kProductBias = R::kProductBias;

  struct ReductionTables {
    constexpr ReductionTables() {
      for (size_t i = 0; i < R::kFolded; ++i) fold[i] = R::kFold[i];
    }
    Table<kLimbs> fold[R::kFolded];
    Table<kLimbs> modulus = R::kModulus;
    typename Lanes::Constant minus_inverse = R::kMinusInverse;
    typename Lanes::Constant mask = R::kMask;
  };
  static constexpr ReductionTables kReduction{};

  // What a reduction reads: column c of its result number `part`.
  struct Plain {
    const Wide* wide;
    PAIRLANE_INLINE Vec operator()(size_t part, size_t c) const { return wide[part].column[c]; }
  };

  struct Karatsuba {
    const Wide* wide;
    const Table<R::kColumns>* bias;
    PAIRLANE_INLINE Vec operator()(size_t part, size_t c) const {
      if (part == 0) return wide[0].column[c] + (*bias)[c] - scale<kQ>(wide[1].column[c]);
      return wide[2].column[c] - (wide[0].column[c] + wide[1].column[c]);
    }
  };

  struct Alternating {
    const Wide* wide;
    const Table<R::kColumns>* bias;
    Vec negate;
    PAIRLANE_INLINE Vec operator()(size_t /*part*/, size_t c) const {
      return wide[0].column[c] + (((*bias)[c] & negate) - negate) + (wide[1].column[c] ^ negate);
    }
  };

  PAIRLANE_INLINE static const Limbs* add(Limbs& out, const Limbs& a, const Limbs& b) {
    Vec carry{};
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLimbs; ++i) out.limb[i] = operand_limb(a.limb[i] + b.limb[i], carry);
    return &out;
  }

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

  // The sum of left[k][left_part] right[k][right_part], by columns.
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

  static constexpr bool is_tall(size_t column) {
    const size_t height = 2 * std::min(column, R::kColumns - 1 - column) + 1;
    return 6 * height > kLimbs * kLimbs;
  }

  // Karatsuba on halves, whose columns fit the 16 registers. Sums may wrap: the differences are exact.
  PAIRLANE_KERNEL static void accumulate(Wide& out, const Terms& terms, size_t left_part,
                                         size_t right_part) requires(!R::kIfma) {
    Vec* const low = out.column;
    Vec* const high = out.column + 2 * kLow;
    accumulate_half<Half::low, kLow>(terms, left_part, right_part, [low](size_t c, Vec x) { low[c] = x; });
    forget_loads();
    accumulate_half<Half::high, kHigh>(terms, left_part, right_part,
                                       [high](size_t c, Vec x) { high[c] = x; });
    forget_loads();
    Vec middle[2 * kLow - 1];
    accumulate_half<Half::sum, kLow>(terms, left_part, right_part,
                                     [&middle](size_t c, Vec x) { middle[c] = x; });

    // Where the low and the high product overlap the middle one, they share a difference (Bernstein, 2009).
    PAIRLANE_UNROLL
    for (size_t c = 0; c + 1 < kLow; ++c) {
      const Vec shared = low[kLow + c] - high[c];
      low[kLow + c] = middle[c] - low[c] + shared;
      high[c] = middle[kLow + c] - (kLow + c < 2 * kHigh - 1 ? shared + high[kLow + c] : shared);
    }
    low[2 * kLow - 1] = middle[kLow - 1] - low[kLow - 1] - high[kLow - 1];
  }

  static constexpr size_t kLow = (kLimbs + 1) / 2;
  static constexpr size_t kHigh = kLimbs - kLow;
  enum class Half : std::uint8_t { low, high, sum };

  template <Half kHalf>
  PAIRLANE_INLINE static Vec limb_of(const Limbs& x, size_t i) {
    if (kHalf == Half::sum && i < kHigh) return x.limb[i] + x.limb[kLow + i];
    return x.limb[kHalf == Half::high ? kLow + i : i];
  }

  template <Half kHalf, size_t kCount, class Put>
  PAIRLANE_INLINE static void accumulate_half(const Terms& terms, size_t left_part, size_t right_part,
                                              Put put) {
    Vec sum[2 * kCount - 1];
    multiply_halves<kHalf, kCount, true>(sum, terms.left[0][left_part], terms.right[0][right_part]);
    for (size_t k = 1; k < terms.count; ++k)
      multiply_halves<kHalf, kCount, false>(sum, terms.left[k][left_part], terms.right[k][right_part]);
    PAIRLANE_UNROLL
    for (size_t c = 0; c < 2 * kCount - 1; ++c) put(c, sum[c]);
  }

  // The first term sets each column as it reaches it, which spares clearing it and adding to it.
  template <Half kHalf, size_t kCount, bool kFirst>
  PAIRLANE_INLINE static void multiply_halves(Vec* sum, const Limbs& a, const Limbs& b) {
    Vec row[kCount];
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kCount; ++i) {
      const Vec factor = limb_of<kHalf>(a, i);
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kCount; ++j) {
        if (i == 0 || kHalf != Half::sum) row[j] = limb_of<kHalf>(b, j);
        if (kFirst && (i == 0 || j + 1 == kCount)) sum[i + j] = Vec{};
        multiply_add(sum + i + j, factor, row[j]);
      }
      if constexpr (3 * kCount + 1 > 16) forget_loads();  // b does not fit beside the sums
    }
  }

  template <size_t kCount, class Row>
  PAIRLANE_INLINE static void add_row(Vec* t, Vec factor, const Row& row) {
    PAIRLANE_UNROLL
    for (size_t j = 0; j < kCount; ++j) multiply_add(t + j, factor, row[j]);
  }

  PAIRLANE_INLINE static Vec carry_of(Vec column) {
    if constexpr (R::kIfma) {
      return Lanes::signed_carry(column);
    } else {
      return column >> R::kBits;
    }
  }

  // Divides kCount values by R. The carries at either end are chains that would leave the multiplier idle,
  // so there the values advance in step. The fold between is done a value at a time, to fit the registers.
  template <size_t kCount, class Source>
  PAIRLANE_INLINE static void reduce(Limbs* out, const Source& source) {
    constexpr size_t kFolded = R::kFolded;
    const ReductionTables& tables = *opaque(&kReduction);

    Vec digit[kCount][kFolded];
    Vec carry[kCount]{};
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kFolded; ++i) {
      PAIRLANE_UNROLL
      for (size_t n = 0; n < kCount; ++n) {
        const Vec column = source(n, i) + carry[n];
        digit[n][i] = R::kIfma ? column : column & Lanes::read(tables.mask);
        carry[n] = carry_of(column);
        Lanes::pin(carry[n]);
      }
    }

    Vec t[kCount][kLimbs + 2];  // from column kFolded up
    Vec q[kCount][2];
    PAIRLANE_UNROLL
    for (size_t n = 0; n < kCount; ++n) {
      park(digit);
      constexpr size_t kTouched = R::kIfma ? kLimbs + 1 : kLimbs;
      Vec sum[kTouched];
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kTouched; ++j) sum[j] = source(n, kFolded + j);
      sum[0] = sum[0] + carry[n];
      PAIRLANE_UNROLL
      for (size_t i = 0; i < kFolded; ++i) add_row<kLimbs>(sum, digit[n][i], tables.fold[i]);
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kLimbs + 2; ++j) {
        if (j < kTouched) t[n][j] = sum[j];
        if (j >= kTouched) t[n][j] = kFolded + j < R::kColumns ? source(n, kFolded + j) : Vec{};
      }
      park(t);
      // Montgomery's two rounds, as far as their quotients.
      q[n][0] = quotient_digit(sum[0], tables);
      const Vec second =
          add_column(sum[1] + carry_of(add_column(sum[0], q[n], 1, 0, tables)), q[n], 1, 1, tables);
      q[n][1] = quotient_digit(second, tables);
      carry[n] = carry_of(add_column(second, q[n] + 1, 1, 0, tables));
    }

    const Vec mask = Lanes::read(tables.mask);
    PAIRLANE_UNROLL
    for (size_t j = 0; j < kLimbs; ++j) {
      PAIRLANE_UNROLL
      for (size_t n = 0; n < kCount; ++n) {
        Vec column = add_column(t[n][j + 2], q[n], 2, j + 2, tables);
        Lanes::pin(column);
        column = column + carry[n];
        out[n].limb[j] = j < R::kTop ? column & mask : column;
        carry[n] = carry_of(column);
      }
    }
  }

  // With 16 registers, what waits for a later phase waits in memory. The compiler would spill the wrong
  // values.
  template <class Values>
  PAIRLANE_INLINE static void park(const Values& values) {
    if constexpr (!R::kIfma) asm volatile("" : : "r"(&values));
    forget_loads();
  }

  PAIRLANE_INLINE static Vec quotient_digit(Vec column, const ReductionTables& tables) {
    if constexpr (R::kIfma) {
      return Lanes::add_low(Vec{}, column, Lanes::read(tables.minus_inverse));
    } else {
      return Lanes::multiply(column, Lanes::read(tables.minus_inverse)) & Lanes::read(tables.mask);
    }
  }

  // The sum plus column c of p times the `digits` digits of q.
  PAIRLANE_INLINE static Vec add_column(Vec sum, const Vec* q, size_t digits, size_t c,
                                        const ReductionTables& tables) {
    PAIRLANE_UNROLL
    for (size_t i = 0; i < digits; ++i) {
      if constexpr (R::kIfma) {
        if (c - i < kLimbs) sum = Lanes::add_low(sum, q[i], tables.modulus[c - i]);
        if (c - i - 1 < kLimbs) sum = Lanes::add_high(sum, q[i], tables.modulus[c - i - 1]);
      } else {
        if (c - i < kLimbs) sum = sum + Lanes::multiply(q[i], tables.modulus[c - i]);
      }
    }
    return sum;
  }
};

}  // namespace pairlane::core
