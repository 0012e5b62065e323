// Vertical SIMD: each lane belongs to another pairing, and a vector holds the same limb of all of them.
#pragma once

#include "core/field/element.hpp"
#include "core/field/limb_kernels.hpp"

namespace pairlane::core {

template <class CurveType, class Lanes>
class Vertical {
  using Kernels = LimbKernels<CurveType, Lanes>;
  using R = typename Kernels::R;
  using Vec = typename Lanes::Vec;
  using Element = Fp<Vertical>;
  using Complex = Fp2<Vertical>;
  static constexpr size_t kLimbs = R::kLimbs;

 public:
  using Curve = CurveType;
  using Int = typename Curve::Int;
  using Limbs = typename Kernels::Limbs;
  using Constant = typename R::Digits;
  template <class Other>
  using LanesModulo = Vertical<Other, Lanes>;
  static constexpr size_t kLanes = Lanes::kWidth;
  static constexpr bool kPacksProducts = false;
  static constexpr Int kR = R::kR;

  static constexpr Constant constant(const Int& x) { return R::split(Curve::kP.multiply(x, kR)); }

  static void broadcast(Element& out, const Constant& x) {
    for (size_t i = 0; i < kLimbs; ++i) out.limbs.limb[i] = Lanes::splat(x[i]);
  }

  PAIRLANE_KERNEL static void copy(Element& out, const Element& a) {
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLimbs; ++i) out.limbs.limb[i] = a.limbs.limb[i];
  }

  // Takes lane j's limbs from the integer at rows[j] + offset, so that an integer x becomes x/R.
  PAIRLANE_KERNEL static void load_raw(Element& out, const Word* const* rows, size_t offset) {
    Vec words[Curve::kWords + kLanes]{};
    load_words<0>(words, rows, offset);
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLimbs; ++i) {
      const size_t at = i * R::kBits / 64;
      const size_t shift = i * R::kBits % 64;
      Vec limb = words[at] >> shift;
      if (shift + R::kBits > 64) limb = limb | words[at + 1] << (64 - shift);
      out.limbs.limb[i] = limb & Lanes::splat(R::kMask);
    }
  }

  // The reverse: the canonical value of each lane's limbs.
  PAIRLANE_KERNEL static void store_raw(Int* out, const Element& a) {
    for (size_t lane = 0; lane < kLanes; ++lane) {
      Word limbs[kLimbs];
      PAIRLANE_UNROLL
      for (size_t i = 0; i < kLimbs; ++i) limbs[i] = a.limbs.limb[i][lane];
      out[lane] = R::join(limbs);
    }
  }

  // A packed element has a limb in each word, or in each half of one, and fills whole vectors.
  static constexpr size_t kLimbsPerWord = R::kIfma ? 1 : 2;
  static constexpr size_t kPackedWords = ((kLimbs - 1) / (kLimbsPerWord * kLanes) + 1) * kLanes;

  PAIRLANE_KERNEL static void gather(Element& out, const Word* const* rows, size_t offset) {
    PAIRLANE_UNROLL
    for (size_t first = 0; first < kPackedWords; first += kLanes) {
      Vec block[kLanes];
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kLanes; ++j) block[j] = Lanes::template load<kLanes>(rows[j] + offset + first);
      Lanes::transpose(block);
      PAIRLANE_UNROLL
      for (size_t k = 0; k < kLimbsPerWord * kLanes; ++k) {
        Vec limb = block[k / kLimbsPerWord];
        if constexpr (!R::kIfma) limb = k % 2 == 0 ? limb & Lanes::splat(low_bits(32)) : limb >> 32;
        if (kLimbsPerWord * first + k < kLimbs) out.limbs.limb[kLimbsPerWord * first + k] = limb;
      }
    }
  }

  PAIRLANE_KERNEL static void scatter(Word* const* rows, size_t offset, const Element& a) {
    PAIRLANE_UNROLL
    for (size_t first = 0; first < kPackedWords; first += kLanes) {
      Vec block[kLanes];
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kLanes; ++j) {
        const size_t i = kLimbsPerWord * (first + j);
        block[j] = i < kLimbs ? a.limbs.limb[i] : Vec{};
        if (!R::kIfma && i + 1 < kLimbs) block[j] = block[j] | a.limbs.limb[i + 1] << 32;
      }
      Lanes::transpose(block);
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kLanes; ++j) __builtin_memcpy(rows[j] + offset + first, &block[j], sizeof(Vec));
    }
  }

  // The value is below 2p, so zero is 0 or p.
  PAIRLANE_KERNEL static LaneMask is_zero(const Element& a) {
    const auto& modulus = *opaque(&kModulus);
    Vec carry{};
    Vec from_zero{};
    Vec from_p{};
    for (size_t i = 0; i < kLimbs; ++i) {
      const Vec limb = a.limbs.limb[i] + carry;
      if constexpr (!R::kIfma) carry = limb >> R::kBits;
      from_zero = from_zero | limb;
      from_p = from_p | (limb ^ modulus[i]);
    }
    const Vec mask = Lanes::splat(R::kMask);
    return Lanes::zero_lanes(from_zero & mask) | Lanes::zero_lanes(from_p & mask);
  }

  PAIRLANE_KERNEL static void assign_if(LaneMask mask, Element& out, const Element& value) {
    const Vec chosen = Lanes::expand(mask);
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLimbs; ++i) {
      out.limbs.limb[i] = out.limbs.limb[i] ^ ((out.limbs.limb[i] ^ value.limbs.limb[i]) & chosen);
    }
  }

  // Sums the terms over a bias, takes off the multiple of p that the top limb shows, and carries: once on
  // 32 bits, all the way on IFMA, whose vertical limbs have no slack. `out` may be one of the terms.
  template <class T, Weight... kWeights>
  PAIRLANE_KERNEL static void combine(T& out, const Combination<T, kWeights...>& value) {
    static_assert((kWeights.total() + ...) <= kMaxTotalWeight);
    const Combination<T, kWeights...> sum = value;
    const auto& complement = *opaque(&kComplement);
    const Vec mask = Lanes::splat(R::kMask);
    Vec q[T::kDegree];
    Vec carry[T::kDegree]{};
    Vec limb[T::kDegree];
    sum_limb(limb, sum, R::kTop);
    PAIRLANE_UNROLL
    for (size_t part = 0; part < T::kDegree; ++part) q[part] = Kernels::quotient(limb[part]);
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLimbs; ++i) {
      sum_limb(limb, sum, i);
      PAIRLANE_UNROLL
      for (size_t part = 0; part < T::kDegree; ++part) {
        if constexpr (R::kIfma) {
          const Vec x = Lanes::add_low(limb[part], q[part], complement[i]) + carry[part];
          out.part(part).limbs.limb[i] = x & mask;
          carry[part] = Lanes::add_high(Vec{}, q[part], complement[i]) + (x >> R::kBits);
        } else {
          const Vec x = limb[part] + Lanes::multiply(q[part], complement[i]);
          out.part(part).limbs.limb[i] = (x & mask) + carry[part];
          carry[part] = x >> R::kBits;
        }
      }
    }
  }

  template <class First, class... Rest>
  PAIRLANE_INLINE static void evaluate(const Assignment<First>& first, const Assignment<Rest>&... rest) {
    compute(*first.out, first.value);
    if constexpr (sizeof...(rest) > 0) evaluate(rest...);
  }

  // A reduction alone waits for its own carries, so results in Fp are reduced two at a time.
  template <size_t kFirst, size_t kSecond, class... Rest>
  PAIRLANE_INLINE static void evaluate(const Assignment<Products<Element, kFirst>>& a,
                                       const Assignment<Products<Element, kSecond>>& b,
                                       const Assignment<Rest>&... rest) {
    Kernels::two_products(a.out->limbs, b.out->limbs, terms_of(a.value), terms_of(b.value));
    if constexpr (sizeof...(rest) > 0) evaluate(rest...);
  }

  PAIRLANE_INLINE static void evaluate(const Assignment<Square<Element>>& a,
                                       const Assignment<Square<Element>>& b) {
    Kernels::two_squares(a.out->limbs, b.out->limbs, a.value.base->limbs, b.value.base->limbs);
  }

 private:
  using Table = typename Kernels::template Table<kLimbs>;
  static constexpr Table kModulus = R::kModulus;
  static constexpr Table kComplement = R::kComplement;
  template <unsigned kCount>
  static constexpr Table kBias = R::bias(kCount);

  template <size_t kFirst>
  PAIRLANE_INLINE static void load_words(Vec* words, const Word* const* rows, size_t offset) {
    if constexpr (kFirst < Curve::kWords) {
      constexpr size_t kCount = std::min(kLanes, Curve::kWords - kFirst);
      Vec block[kLanes];
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kLanes; ++j) block[j] = Lanes::template load<kCount>(rows[j] + offset + kFirst);
      Lanes::transpose(block);
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kCount; ++j) words[kFirst + j] = block[j];
      load_words<kFirst + kLanes>(words, rows, offset);
    }
  }

  template <class T, Weight... kWeights>
  PAIRLANE_INLINE static void sum_limb(Vec* out, const Combination<T, kWeights...>& sum, size_t i) {
    out[0] = sum_limb<0>(sum, i);
    if constexpr (T::kDegree == 2) out[1] = sum_limb<1>(sum, i);
  }

  template <size_t kPart, class T, Weight... kWeights>
  PAIRLANE_INLINE static Vec sum_limb(const Combination<T, kWeights...>& sum, size_t i) {
    constexpr unsigned kDeficit = (kWeights.deficit(kPart) + ...);
    Vec limb{};
    if constexpr (kDeficit > 0) limb = (*opaque(&kBias<kDeficit>))[i];
    const T* const* term = sum.term;
    ((Kernels::template add_multiple<kWeights.entry(kPart, 0)>(limb, (*term)->part(0).limbs.limb[i]),
      Kernels::template add_multiple<kWeights.entry(kPart, 1)>(limb, (*term)->part(1).limbs.limb[i]), ++term),
     ...);
    return limb;
  }

  // The limbs of an element's parts, as an array.
  template <class T>
  PAIRLANE_INLINE static auto* parts(T& x) {
    static_assert(sizeof(T) == T::kDegree * sizeof(Limbs));
    return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const Limbs, Limbs>*>(&x);
  }

  template <class T, size_t kCount>
  PAIRLANE_INLINE static typename Kernels::Terms terms_of(const Products<T, kCount>& sum) {
    typename Kernels::Terms terms;
    terms.count = kCount;
    PAIRLANE_UNROLL
    for (size_t k = 0; k < kCount; ++k) {
      terms.left[k] = parts(*sum.left[k]);
      terms.right[k] = parts(*sum.right[k]);
    }
    return terms;
  }

  template <class T, size_t kCount>
  PAIRLANE_INLINE static void compute(T& out, const Products<T, kCount>& sum) {
    if constexpr (T::kDegree == 1) Kernels::sum_of_products(out.limbs, terms_of(sum));
    if constexpr (T::kDegree == 2) Kernels::complex_sum_of_products(parts(out), terms_of(sum));
  }

  PAIRLANE_INLINE static void compute(Element& out, const Square<Element>& x) {
    Kernels::square(out.limbs, x.base->limbs);
  }

  PAIRLANE_INLINE static void compute(Complex& out, const Square<Complex>& x) {
    Kernels::complex_square(parts(out), parts(*x.base));
  }

  PAIRLANE_KERNEL static void compute(Complex& out, Scaled<Vertical> x) {
    const Limbs* factor = &x.factor->limbs;
    Kernels::two_products(out.re.limbs, out.im.limbs, {{&x.value->re.limbs}, {factor}, 1},
                          {{&x.value->im.limbs}, {factor}, 1});
  }
};

}  // namespace pairlane::core
