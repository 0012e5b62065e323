// Naehrig, Niederhagen and Schwabe's field, sections 4 and 5, for a BN seed u = v^3.
//
// An element is twelve integers in doubles, of weights 1, 6v, ..., 6v^6, 36v^7, ..., 36v^11. Each is reduced
// to about half the ratio of the next weight to its own. Products work on Fp2 with the two parts interleaved,
// one in each lane. No bound is proved here: a test runs the whole pairing over lanes that track the worst
// case, as the paper's CheckDouble does.
#pragma once

#include <array>

#include "core/base/modulus.hpp"
#include "core/field/element.hpp"

namespace pairlane::core {

template <class CurveType, class Lanes>
class Doubles {
  using Vec = typename Lanes::Vec;
  using Element = Fp<Doubles>;
  using Complex = Fp2<Doubles>;
  static constexpr size_t kCount = 12;
  static constexpr size_t kHalf = kCount / 2;
  static constexpr Word kV = CurveType::kSeedCubeRoot;
  static_assert(CurveType::kISquared == -1 && CurveType::kSeed == Uint<3>::power(kV, 3));

  // The ratio of weight k + 1 to weight k.
  static constexpr Word radix(size_t k) { return k % kHalf == 0 ? 6 * kV : kV; }

 public:
  using Curve = CurveType;
  using Int = typename Curve::Int;
  using Constant = std::array<double, kCount>;
  static constexpr size_t kLanes = 1;
  static constexpr bool kPacksProducts = false;
  static constexpr Int kR{1};

  struct alignas(16) Limbs {
    typename Lanes::Real coefficient[kCount];
  };

  static constexpr Constant constant(Int x) {
    const bool is_negative = Curve::kP.negate(x) < x;
    if (is_negative) x = Curve::kP.negate(x);
    Constant digits{};
    for (size_t k = 0; k < kCount; ++k) {
      const Word offset = k + 1 < kCount ? radix(k) / 2 : 0;
      x = x + Int{offset};
      digits[k] = (static_cast<double>(x % radix(k)) - static_cast<double>(offset)) * (is_negative ? -1 : 1);
      x = x / radix(k);
    }
    return digits;
  }

  static void broadcast(Element& out, const Constant& x) {
    for (size_t k = 0; k < kCount; k += 2) put(out, k, Lanes::constant(x[k], x[k + 1]));
  }

  static void copy(Element& out, const Element& a) { out.limbs = a.limbs; }

  // A sum of small digits times their powers of two, which takes no division.
  PAIRLANE_KERNEL static void load_raw(Element& out, const Word* const* rows, size_t offset) {
    const Int x = Int::read(rows[0] + offset);
    Vec h[kCount]{};
    for (size_t j = 0; j < kPowersOfTwo.size(); ++j) {
      const Vec digit = Lanes::digit(x.bits(j * kDigitBits, kDigitBits), kDigitBits);
      PAIRLANE_UNROLL
      for (size_t k = 0; k < kCount; ++k) h[k] += digit * splat(kPowersOfTwo[j][k]);
    }
    reduce_coefficients(h);
    separate<0>(out, h);
  }

  // The top coefficient keeps the value between -p and p.
  PAIRLANE_KERNEL static void store_raw(Int* out, const Element& a) {
    Int x = kStoreOffset;
    for (size_t k = 0; k < kCount; ++k) {
      const std::int64_t coefficient = Lanes::integer(a.limbs.coefficient[k], radix(k) * 3 / 4);
      x = x + kPlaceValues[k] * (static_cast<Word>(coefficient) + radix(k));
    }
    *out = Curve::kP.reduce_once(x);
  }

  static LaneMask is_zero(const Element& a) {
    Int x;
    store_raw(&x, a);
    return x.is_zero();
  }

  PAIRLANE_KERNEL static void assign_if(LaneMask mask, Element& out, const Element& value) {
    const Word chosen = mask_of(mask & 1);
    PAIRLANE_UNROLL
    for (size_t k = 0; k < kCount; k += 2) put(out, k, Lanes::choose(chosen, get(out, k), get(value, k)));
  }

  template <class T, Weight... kWeights>
  PAIRLANE_KERNEL static void combine(T& out, const Combination<T, kWeights...>& value) {
    static_assert((kWeights.total() + ...) <= kMaxTotalWeight);
    Vec sum[T::kDegree][kHalf];
    sum_terms<0>(sum[0], value);
    if constexpr (T::kDegree == 2) sum_terms<1>(sum[1], value);
    PAIRLANE_UNROLL
    for (size_t part = 0; part < T::kDegree; ++part) reduce_short(out.part(part), sum[part]);
  }

  template <class... Expressions>
  PAIRLANE_INLINE static void evaluate(const Assignment<Expressions>&... assignments) {
    (compute(*assignments.out, assignments.value), ...);
  }

 private:
  static constexpr size_t kDigitBits = 20;
  static constexpr auto kPowersOfTwo = [] {
    std::array<Constant, (Curve::kP.value.bit_length() + kDigitBits - 1) / kDigitBits> powers{};
    for (size_t j = 0; j < powers.size(); ++j) powers[j] = constant(Int::power(2, j * kDigitBits));
    return powers;
  }();

  static constexpr std::array<Int, kCount> kPlaceValues = [] {
    std::array<Int, kCount> weights{Int{1}};
    for (size_t k = 1; k < kCount; ++k) weights[k] = weights[k - 1] * radix(k - 1);
    return weights;
  }();

  // p, less what store_raw() adds to make the coefficients positive. It wraps.
  static constexpr Int kStoreOffset = [] {
    Int offset = Curve::kP.value;
    for (size_t k = 0; k < kCount; ++k) offset = offset - kPlaceValues[k] * radix(k);
    return offset;
  }();

  PAIRLANE_INLINE static Vec splat(double x) { return Lanes::constant(x, x); }
  PAIRLANE_INLINE static Vec get(const Element& a, size_t k) { return Lanes::load(a.limbs.coefficient + k); }
  PAIRLANE_INLINE static void put(Element& out, size_t k, Vec x) {
    Lanes::store(out.limbs.coefficient + k, x);
  }

  template <int kFactor>
  PAIRLANE_INLINE static void add_multiple(Vec& sum, Vec x) {
    if constexpr (kFactor == 1) {
      sum += x;
    } else if constexpr (kFactor == -1) {
      sum -= x;
    } else if constexpr (kFactor != 0) {
      sum += x * splat(kFactor);
    }
  }

  template <size_t kPart, class T, Weight... kWeights>
  PAIRLANE_INLINE static void sum_terms(Vec (&out)[kHalf], const Combination<T, kWeights...>& sum) {
    PAIRLANE_UNROLL
    for (size_t j = 0; j < kHalf; ++j) {
      out[j] = splat(-0.0);  // the one zero that a compiler may drop from a sum
      const T* const* term = sum.term;
      ((add_multiple<kWeights.entry(kPart, 0)>(out[j], get((*term)->part(0), 2 * j)),
        add_multiple<kWeights.entry(kPart, 1)>(out[j], get((*term)->part(1), 2 * j)), ++term),
       ...);
    }
  }

  // The short coefficient reduction, on pairs of neighbours. The carries are small, so all go at once.
  // That out of the top comes back in by 36 v^12 = -36 v^9 - 4 (6 v^6) - 6 v^3 - 1.
  PAIRLANE_INLINE static void reduce_short(Element& out, Vec (&x)[kHalf]) {
    Vec carry[kHalf];
    PAIRLANE_UNROLL
    for (size_t j = 0; j < kHalf; ++j) carry[j] = Lanes::carry(x[j], radix(2 * j), radix(2 * j + 1));
    const Vec top_low = Lanes::template pick<1, 0>(carry[kHalf - 1], splat(0));
    const Vec top_high = Lanes::template pick<0, 1>(splat(0), carry[kHalf - 1]);
    x[0] -= top_low;
    x[1] -= top_high;
    x[3] -= top_low * splat(4);
    x[4] -= top_high;
    PAIRLANE_UNROLL
    for (size_t j = 0; j < kHalf; ++j)
      put(out, 2 * j, x[j] + Lanes::template pick<1, 0>(j > 0 ? carry[j - 1] : splat(0), carry[j]));
  }

  // Two polynomials, one in each lane, and a second such pair to multiply them by.
  struct Term {
    Vec left[kCount];
    Vec right[kCount];
  };

  PAIRLANE_INLINE static void interleave(Vec (&out)[kCount], const Element& low, const Element& high) {
    PAIRLANE_UNROLL
    for (size_t k = 0; k < kCount; k += 2) {
      const Vec a = get(low, k);
      const Vec b = get(high, k);
      out[k] = Lanes::template pick<0, 0>(a, b);
      out[k + 1] = Lanes::template pick<1, 1>(a, b);
    }
  }

  template <int kLane>
  PAIRLANE_INLINE static void separate(Element& out, const Vec (&h)[kCount]) {
    PAIRLANE_UNROLL
    for (size_t k = 0; k < kCount; k += 2) put(out, k, Lanes::template pick<kLane, kLane>(h[k], h[k + 1]));
  }

  // Adds the product of six coefficients by six to eleven, which stay in registers. Weights i and j multiply
  // to six times weight i + j when neither is 0 and their sum is at most 6, and otherwise to that weight.
  PAIRLANE_INLINE static void add_block(Vec (&sum)[kCount - 1], const Vec* left, const Vec* right) {
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kHalf; ++i) {
      const Vec once = left[i];
      const Vec six_times = once * splat(6);
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kHalf; ++j) {
        sum[i + j] += right[j] * (i > 0 && j > 0 && i + j <= kHalf ? six_times : once);
        Lanes::pin(sum[i + j]);
      }
      forget_loads();
    }
  }

  // Schoolbook, then both reductions. The result's lanes go to `low` and `high`, which may be one element.
  PAIRLANE_KERNEL static void sum_of_products(Element& low, Element& high, const Term* terms, size_t count) {
    Vec h[2 * kCount - 1];
    Vec sum[kCount - 1]{};
    PAIRLANE_UNROLL
    for (size_t block = 0; block < 3; ++block) {
      for (const Term* term = terms; term != terms + count; ++term) {
        if (block < 2) add_block(sum, term->left, term->right + block * kHalf);
        if (block > 0) add_block(sum, term->left + kHalf, term->right + (block - 1) * kHalf);
      }
      PAIRLANE_UNROLL
      for (size_t k = 0; k < kCount - 1; ++k) {
        if (k < kHalf || block == 2) h[block * kHalf + k] = sum[k];
        sum[k] = k + kHalf < kCount - 1 ? sum[k + kHalf] : splat(0);
      }
    }
    Vec reduced[kCount];
    reduce_degree(reduced, h, std::make_index_sequence<kCount>());
    reduce_coefficients(reduced);
    separate<0>(low, reduced);
    separate<1>(high, reduced);
  }

  // Algorithm 3. Row k has the multiples of coefficients 12, 15, 18 and 21, moved up by k mod 3.
  static constexpr int kDegreeReduction[kCount][4] = {
      {-1, 6, -2, -6},   {-1, 1, -2, -1}, {-1, 1, -2, 0}, {-1, 5, -1, -8}, {-6, 5, -6, -8}, {-6, 5, -6, 0},
      {-4, 18, -3, -30}, {-4, 3, -3, -5}, {-4, 3, -3, 0}, {-1, 2, 1, -9},  {-6, 2, 6, -9},  {-6, 2, 6, 0}};

  template <size_t... kRow>
  PAIRLANE_INLINE static void reduce_degree(Vec* out, const Vec* h, std::index_sequence<kRow...> /*rows*/) {
    ((out[kRow] = h[kRow], add_multiple<kDegreeReduction[kRow][0]>(out[kRow], h[12 + kRow % 3]),
      add_multiple<kDegreeReduction[kRow][1]>(out[kRow], h[15 + kRow % 3]),
      add_multiple<kDegreeReduction[kRow][2]>(out[kRow], h[18 + kRow % 3]),
      add_multiple<kDegreeReduction[kRow][3]>(out[kRow], h[21 + kRow % 3 % 2])),
     ...);
  }

  // Algorithm 4: four rounds of four independent carries.
  PAIRLANE_INLINE static void reduce_coefficients(Vec (&h)[kCount]) {
    PAIRLANE_UNROLL
    for (size_t round = 1; round <= 4; ++round) {
      PAIRLANE_UNROLL
      for (size_t k = round % 3; k < kCount; k += 3) {
        const Vec carry = Lanes::carry(h[k], radix(k), radix(k));
        if (k + 1 < kCount) {
          h[k + 1] += carry;
        } else {
          h[0] -= carry;
          h[3] -= carry;
          h[6] -= carry * splat(4);
          h[9] -= carry;
        }
      }
    }
  }

  // Both lanes compute the same.
  template <size_t kTerms>
  PAIRLANE_KERNEL static void compute(Element& out, const Products<Element, kTerms>& sum) {
    Term terms[kTerms];
    for (size_t n = 0; n < kTerms; ++n) {
      interleave(terms[n].left, *sum.left[n], *sum.left[n]);
      interleave(terms[n].right, *sum.right[n], *sum.right[n]);
    }
    sum_of_products(out, out, terms, kTerms);
  }

  // (a.re, a.re) (b.re, b.im) + (a.im, a.im) (-b.im, b.re).
  PAIRLANE_KERNEL static void spread(Term* two, const Complex& a, const Complex& b) {
    interleave(two[0].left, a.re, a.re);
    interleave(two[1].left, a.im, a.im);
    PAIRLANE_UNROLL
    for (size_t k = 0; k < kCount; k += 2) {
      const Vec re = get(b.re, k);
      const Vec im = get(b.im, k);
      two[0].right[k] = Lanes::template pick<0, 0>(re, im);
      two[0].right[k + 1] = Lanes::template pick<1, 1>(re, im);
      two[1].right[k] = Lanes::template pick<0, 0>(-im, re);
      two[1].right[k + 1] = Lanes::template pick<1, 1>(-im, re);
    }
  }

  template <size_t kTerms>
  PAIRLANE_INLINE static void compute(Complex& out, const Products<Complex, kTerms>& sum) {
    Term terms[2 * kTerms];
    PAIRLANE_UNROLL
    for (size_t n = 0; n < kTerms; ++n) spread(terms + 2 * n, *sum.left[n], *sum.right[n]);
    sum_of_products(out.re, out.im, terms, 2 * kTerms);
  }

  PAIRLANE_INLINE static void compute(Element& out, const Square<Element>& x) {
    compute(out, *x.base * *x.base);
  }

  // (re + im, 2 re) (re - im, im).
  PAIRLANE_KERNEL static void compute(Complex& out, Square<Complex> x) {
    Term term;
    PAIRLANE_UNROLL
    for (size_t k = 0; k < kCount; k += 2) {
      const Vec re = get(x.base->re, k);
      const Vec im = get(x.base->im, k);
      term.left[k] = Lanes::template pick<0, 0>(re + im, re + re);
      term.left[k + 1] = Lanes::template pick<1, 1>(re + im, re + re);
      term.right[k] = Lanes::template pick<0, 0>(re - im, im);
      term.right[k + 1] = Lanes::template pick<1, 1>(re - im, im);
    }
    sum_of_products(out.re, out.im, &term, 1);
  }

  PAIRLANE_KERNEL static void compute(Complex& out, Scaled<Doubles> x) {
    Term term;
    interleave(term.left, *x.factor, *x.factor);
    interleave(term.right, x.value->re, x.value->im);
    sum_of_products(out.re, out.im, &term, 1);
  }
};

}  // namespace pairlane::core
