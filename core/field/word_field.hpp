// One pairing on 64-bit multipliers: Montgomery form with R = 2^(64 N), always reduced below p.
// `Words` supplies the integer arithmetic, from core/lanes/plain_words.hpp or adx_words.hpp.
#pragma once

#include <algorithm>

#include "core/base/modulus.hpp"
#include "core/field/element.hpp"

namespace pairlane::core {

template <class CurveType, class Words>
class WordField {
  using Element = Fp<WordField>;
  using Complex = Fp2<WordField>;
  static constexpr size_t kWords = CurveType::kWords;
  static constexpr const auto& kP = CurveType::kP;
  using Wide = Uint<2 * kWords>;

 public:
  using Curve = CurveType;
  using Int = typename Curve::Int;
  using Limbs = Int;
  using Constant = Int;
  template <class Other>
  using LanesModulo = WordField<Other, Words>;
  static constexpr size_t kLanes = 1;
  static constexpr bool kPacksProducts = false;
  static constexpr Int kR = kP.power_of_two(64 * kWords);

  static constexpr Constant constant(const Int& x) { return kP.multiply(x, kR); }
  static void broadcast(Element& out, const Constant& x) { out.limbs = x; }
  static void copy(Element& out, const Element& a) { a.limbs.write(out.limbs.word); }
  static void load_raw(Element& out, const Word* const* rows, size_t offset) {
    out.limbs = Int::read(rows[0] + offset);
  }
  static void store_raw(Int* out, const Element& a) { *out = a.limbs; }
  static LaneMask is_zero(const Element& a) { return a.limbs.is_zero(); }
  static void assign_if(LaneMask mask, Element& out, const Element& value) {
    out.limbs.assign_if(mask & 1, value.limbs);
  }

  template <class T, Weight... kWeights>
  PAIRLANE_KERNEL static void combine(T& out, const Combination<T, kWeights...>& value) {
    static_assert((kWeights.total() + ...) <= kMaxTotalWeight);
    const Int first = combine_part<0>(value);
    if constexpr (T::kDegree == 2) combine_part<1>(value).write(out.im.limbs.word);
    first.write(out.part(0).limbs.word);
  }

  template <class... Expressions>
  PAIRLANE_INLINE static void evaluate(const Assignment<Expressions>&... assignments) {
    (compute(*assignments.out, assignments.value), ...);
  }

 private:
  // With 2p < R, sums of two elements fit. A reduction of n p^2 gives less than (n p/R + 1) p, and reduce()
  // asserts that this fits too. So one spare bit is enough for sums of two products in Fp, but not for Fp2.
  static_assert(kP.value.bit_length() < 64 * kWords);
  static constexpr Word kTop = kP.value.word[kWords - 1];
  static constexpr size_t kQ = -Curve::kISquared;
  static_assert(DoubleWord{kTop + 1} * (kQ + 1) >> 64 == 0);

  template <size_t kCount>
  static constexpr Wide kProductBias = [] {  // kCount p^2
    Wide bias{};
    for (size_t i = kP.value.bit_length(); i-- > 0;) {
      Wide row{};
      (kP.value * kP.value.bits(i, 1)).write(row.word);
      bias = bias * 2 + row;
    }
    return bias * kCount;
  }();

  PAIRLANE_INLINE static void reduce_once(Int& x) {
    Int less = Int::read(x.word);
    x.assign_if(Words::subtract(less, *opaque(&kP.value)) ^ 1, less);
  }

  // For a value below kSquares p^2.
  template <size_t kSquares>
  PAIRLANE_KERNEL static void reduce(Int& out, const Wide& wide) {
    constexpr DoubleWord kExcess = DoubleWord{kTop + 1} * kSquares >> 64;
    static_assert((kExcess + 2) * (kTop + 1) >> 64 == 0);
    Int x = Words::montgomery_reduce(wide, kP);
    PAIRLANE_UNROLL
    for (size_t i = 0; i <= kExcess; ++i) reduce_once(x);
    x.write(out.word);
  }

  template <int kFactor>
  PAIRLANE_INLINE static void add_small_multiple(Int& sum, const Int& x) {
    PAIRLANE_UNROLL
    for (int i = 0; i < kFactor; ++i) Words::add(sum, x);
    PAIRLANE_UNROLL
    for (int i = 0; i > kFactor; --i) Words::subtract(sum, x);
  }

  template <size_t kPart, class T, Weight... kWeights>
  PAIRLANE_INLINE static SignedDoubleWord sum_word(const Combination<T, kWeights...>& sum, size_t i) {
    SignedDoubleWord total = 0;
    const T* const* term = sum.term;
    ((total += SignedDoubleWord{(*term)->part(0).limbs.word[i]} * kWeights.entry(kPart, 0) +
               SignedDoubleWord{(*term)->part(1).limbs.word[i]} * kWeights.entry(kPart, 1),
      ++term),
     ...);
    return total;
  }

  template <size_t kPart, class T, Weight... kWeights>
  PAIRLANE_INLINE static Int combine_part(const Combination<T, kWeights...>& sum) {
    constexpr unsigned kDeficit = (kWeights.deficit(kPart) + ...);
    Int x{};
    if constexpr ((kWeights.total() + ...) <= 2 && kDeficit <= 1) {
      if constexpr (kDeficit == 1) x = Int::read(kP.value.word);
      const T* const* term = sum.term;
      ((add_small_multiple<kWeights.entry(kPart, 0)>(x, (*term)->part(0).limbs),
        add_small_multiple<kWeights.entry(kPart, 1)>(x, (*term)->part(1).limbs), ++term),
       ...);
    } else {
      // The top 24 bits give the quotient by p to within 2^-16. Rounded to the nearest and lowered by one,
      // it leaves a remainder between about p/2 and 3p/2.
      constexpr size_t kDrop = kP.value.bit_length() - 24;
      constexpr std::int64_t kFactor =
          (std::int64_t{1} << 54) / static_cast<std::int64_t>(kP.value.bits(kDrop, 24));
      auto top = static_cast<std::int64_t>(sum_word<kPart>(sum, kDrop / 64) >> kDrop % 64);
      if constexpr (kDrop % 64 > 40)
        top += static_cast<std::int64_t>(sum_word<kPart>(sum, kDrop / 64 + 1)) << (64 - kDrop % 64);
      const auto q = static_cast<Word>(((top * kFactor - (std::int64_t{1} << 53)) >> 54) + kDeficit + 1);
      SignedDoubleWord carry = 0;
      PAIRLANE_UNROLL
      for (size_t i = 0; i < kWords; ++i) {
        const DoubleWord p = kP.value.word[i];
        carry += sum_word<kPart>(sum, i) + static_cast<SignedDoubleWord>(p * (kDeficit + 1) - p * q);
        x.word[i] = static_cast<Word>(carry);
        carry >>= 64;
      }
    }
    reduce_once(x);
    return x;
  }

  template <size_t kCount>
  PAIRLANE_KERNEL static void compute(Element& out, const Products<Element, kCount>& sum) {
    const Int* left[kCount];
    const Int* right[kCount];
    for (size_t k = 0; k < kCount; ++k) {
      left[k] = &sum.left[k]->limbs;
      right[k] = &sum.right[k]->limbs;
    }
    Wide wide;
    Words::sum_of_products(wide, left, right);
    reduce<kCount>(out.limbs, wide);
  }

  // Karatsuba: three sums of products and two reductions. The third sum may wrap; the difference is exact.
  template <size_t kCount>
  PAIRLANE_KERNEL static void compute(Complex& out, const Products<Complex, kCount>& sum) {
    Int left_sum[kCount];
    Int right_sum[kCount];
    const Int* left[3][kCount];
    const Int* right[3][kCount];
    PAIRLANE_UNROLL
    for (size_t k = 0; k < kCount; ++k) {
      spread(*sum.left[k], left_sum[k], left, k);
      spread(*sum.right[k], right_sum[k], right, k);
    }
    Wide real;
    Wide subtracted;
    Wide imaginary;
    Words::sum_of_products(real, left[0], right[0]);
    Words::sum_of_products(subtracted, left[1], right[1]);
    Words::sum_of_products(imaginary, left[2], right[2]);
    Words::subtract(imaginary, real);
    Words::subtract(imaginary, subtracted);
    Words::add(real, kProductBias<kQ * kCount>);
    if constexpr (kQ > 1) subtracted = subtracted * kQ;
    Words::subtract(real, subtracted);
    reduce<(kQ + 1) * kCount>(out.re.limbs, real);
    reduce<2 * kCount>(out.im.limbs, imaginary);
  }

  template <size_t kCount>
  PAIRLANE_INLINE static void spread(const Complex& x, Int& sum, const Int* (&operands)[3][kCount],
                                     size_t k) {
    unreduced_sum(x.re.limbs, x.im.limbs).write(sum.word);
    operands[0][k] = &x.re.limbs;
    operands[1][k] = &x.im.limbs;
    operands[2][k] = &sum;
  }

  PAIRLANE_INLINE static Int unreduced_sum(const Int& a, const Int& b) {
    Int sum = Int::read(a.word);
    Words::add(sum, b);
    return sum;
  }

  // The real part also gets kShare times the imaginary one.
  template <size_t kSquares, size_t kShare = 0>
  PAIRLANE_INLINE static void two_products(Complex& out, const Int& a, const Int& b, const Int& c,
                                           const Int& d) {
    Wide real;
    Wide imaginary;
    Words::template sum_of_products<kWords, 1>(real, {&a}, {&b});
    Words::template sum_of_products<kWords, 1>(imaginary, {&c}, {&d});
    for (size_t k = 0; k < kShare; ++k) Words::add(real, imaginary);
    reduce<kSquares>(out.re.limbs, real);
    reduce<std::min<size_t>(kSquares, 4)>(out.im.limbs, imaginary);
  }

  PAIRLANE_INLINE static void compute(Element& out, const Square<Element>& x) {
    compute(out, *x.base * *x.base);
  }

  // With q = -i^2, it is (re + im)(re - q im) + (q - 1) re im + (2 re) im i.
  PAIRLANE_KERNEL static void compute(Complex& out, Square<Complex> x) {
    const Int& re = x.base->re.limbs;
    const Int& im = x.base->im.limbs;
    constexpr Int kBias = kP.value * kQ;
    Int difference = unreduced_sum(re, kBias);
    add_small_multiple<Curve::kISquared>(difference, im);
    two_products<3 * kQ + 1, kQ / 2>(out, unreduced_sum(re, im), difference, unreduced_sum(re, re), im);
  }

  PAIRLANE_KERNEL static void compute(Complex& out, Scaled<WordField> x) {
    two_products<1>(out, x.value->re.limbs, x.factor->limbs, x.value->im.limbs, x.factor->limbs);
  }
};

}  // namespace pairlane::core
