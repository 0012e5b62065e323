// Reduced products of one element per lane. The vertical and the horizontal field both multiply with these.
// radix.hpp has the representation and the proof of the bounds.
#pragma once

#include "core/field/limb_products.hpp"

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

  using Products = LimbProducts<R, Lanes>;
  using Limbs = typename Products::Limbs;
  using Terms = typename Products::Terms;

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
    Products::accumulate(sum, terms, 0, 0);
    reduce<1>({&out}, Plain{&sum});
  }

  PAIRLANE_KERNEL static void square(Limbs& out, const Limbs& a) {
    Wide wide;
    Products::square(wide, a);
    park(wide);
    reduce<1>({&out}, Plain{&wide});
  }

  PAIRLANE_KERNEL static void two_squares(Limbs& first, Limbs& second, const Limbs& a, const Limbs& b) {
    Wide wide[2];
    for (size_t n = 0; n < 2; ++n) Products::square(wide[n], n == 0 ? a : b);
    park(wide);
    reduce<2>({&first, &second}, Plain{wide});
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
    Products::accumulate(wide[0], terms, 0, 0);
    Products::accumulate(wide[1], terms, 1, 1);
    Products::accumulate(wide[2], crossed, 0, 0);
    reduce<2>({out, out + 1}, Karatsuba{wide, opaque(&kProductBias)});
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
    two_products<kQ / 2>(out[0], out[1], {{&sum}, {&difference}, 1}, {{&twice}, {a + 1}, 1});
  }

  // The first result also gets kShare times the second.
  template <unsigned kShare = 0>
  PAIRLANE_KERNEL static void two_products(Limbs& first, Limbs& second, const Terms& a, const Terms& b) {
    Wide wide[2];
    Products::accumulate(wide[0], a, 0, 0);
    Products::accumulate(wide[1], b, 0, 0);
    for (size_t c = 0; c < R::kColumns && kShare > 0; ++c)
      add_multiple<kShare>(wide[0].column[c], wide[1].column[c]);
    reduce<2>({&first, &second}, Plain{wide});
  }

  // The sum over the first parts, minus that over the second parts in the even lanes and plus it in the odd
  // ones. Two lanes thus give one Fp2 result, if the odd one has its right operands' parts exchanged.
  PAIRLANE_KERNEL static void alternating_sum_of_products(Limbs& out, const Terms& terms) {
    static_assert(kQ == 1);
    Wide wide[2];
    Products::accumulate(wide[0], terms, 0, 0);
    Products::accumulate(wide[1], terms, 1, 1);
    reduce<1>({&out}, Alternating{wide, opaque(&kProductBias), Lanes::expand(0x55)});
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
  using Wide = typename Products::Wide;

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

  // Many rows stay a loop. Unrolled, they would push the kernels out of the cache of decoded instructions.
  PAIRLANE_INLINE static void fold(Vec* sum, const Vec* digits, const ReductionTables& tables) {
    if constexpr (kLimbs > 8) {
      PAIRLANE_NO_UNROLL
      for (size_t i = 0; i < R::kFolded; ++i) add_row(sum, digits[i], tables.fold[i]);
    } else {
      PAIRLANE_UNROLL
      for (size_t i = 0; i < R::kFolded; ++i) add_row(sum, digits[i], tables.fold[i]);
    }
  }

  PAIRLANE_INLINE static void add_row(Vec* t, Vec factor, const Table<kLimbs>& row) {
    PAIRLANE_UNROLL
    for (size_t j = 0; j < kLimbs; ++j) Products::multiply_add(t + j, factor, row[j]);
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
  PAIRLANE_INLINE static void reduce(Limbs* const (&out)[kCount], const Source& source) {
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
      fold(sum, digit[n], tables);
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
        out[n]->limb[j] = j < R::kTop ? column & mask : column;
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
