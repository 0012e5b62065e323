// A field in a residue number system, for one pairing. The channels lie across the lanes, as the Rowers lie
// across Cheung's chip, and the two parts of an Fp2 element take half of a vector each. A product costs one
// multiplication a channel, so sums of them are schoolbook, with one reduction. bases.hpp has the tables.
#pragma once

#include "core/field/element.hpp"
#include "core/papers/rns/bases.hpp"

namespace pairlane::core {

template <class CurveType, class Bases, class Rowers>
class Rns {
  using T = RnsTables<CurveType, Bases, Rowers>;
  using Vec = typename Rowers::Vec;
  using Element = Fp<Rns>;
  using Complex = Fp2<Rns>;
  static constexpr size_t kChannels = T::kChannels;
  static constexpr size_t kPerBase = kChannels / 2;  // vectors
  static constexpr size_t kGauge = 2 * kPerBase;     // the vector after both bases
  static_assert(CurveType::kISquared == -1 && RnsProof<T, Rowers>::holds());

 public:
  using Curve = CurveType;
  using Int = typename Curve::Int;
  static constexpr size_t kLanes = 1;
  static constexpr bool kPacksProducts = true;  // both parts of an Fp2 product, so one in Fp costs as much
  static constexpr Int kR = T::kR;

  // The residues in B and in C, and the gauge twice.
  struct alignas(16) Limbs {
    Word word[2 * kChannels + 2];
  };

  struct Constant {
    constexpr Constant(Word small) : Constant(Int{small}) {}
    explicit constexpr Constant(const Int& x) {
      const typename T::Whole residues = T::residues(x);
      std::ranges::copy(residues, limbs.word);
      limbs.word[2 * kGauge] = limbs.word[2 * kGauge + 1] = T::gauge(residues);
    }
    Limbs limbs{};
  };

  static constexpr Constant constant(const Int& x) { return Constant(Curve::kP.multiply(x, kR)); }
  static void broadcast(Element& out, const Constant& x) { out.limbs = x.limbs; }

  // In the pieces that were stored, which the loads can be forwarded from.
  PAIRLANE_KERNEL static void copy(Element& out, const Element& a) {
    PAIRLANE_UNROLL
    for (size_t v = 0; v <= kGauge; ++v) __builtin_memmove(at(out, v), at(a, v), 2 * sizeof(Word));
  }

  PAIRLANE_KERNEL static void load_raw(Element& out, const Word* const* rows, size_t offset) {
    const Int x = Int::read(rows[0] + offset);
    Vec sum[2 * kPerBase]{};
    for (size_t d = 0; d < T::kPowersOfTwo.size(); ++d) {
      const Vec digit = Vec{} + x.bits(d * T::kDigitBits, T::kDigitBits);
      PAIRLANE_UNROLL
      for (size_t v = 0; v < kGauge; ++v)
        sum[v] += Rowers::multiply(digit, Rowers::load_twice(&T::kPowersOfTwo[d][2 * v]));
    }
    for (size_t v = 0; v < kGauge; ++v) {
      sum[v] = Rowers::reduce(sum[v], kTables.moduli[v]);
      Rowers::store(at(out, v), at(out, v), sum[v]);
    }
    store_gauge(out, out, sum + kPerBase, kTables);
  }

  PAIRLANE_KERNEL static void store_raw(Int* out, const Element& a) {
    Int x = Curve::kP.value;
    Word cox = Word{1} << (T::kC.bits - 1);
    for (size_t j = 0; j < kChannels; ++j) {
      x = x + T::kCofactors[j] * a.limbs.word[kChannels + j];
      cox += a.limbs.word[kChannels + j];
    }
    *out = Curve::kP.reduce_once(x - T::kCofactors[kChannels] * (cox >> T::kC.bits));
  }

  static LaneMask is_zero(const Element& a) {
    Int x;
    store_raw(&x, a);
    return x.is_zero();
  }

  PAIRLANE_KERNEL static void assign_if(LaneMask mask, Element& out, const Element& value) {
    const Word chosen = mask_of(mask & 1);
    for (size_t v = 0; v <= kGauge; ++v) {
      const Vec old = Rowers::load_twice(at(out, v));
      Rowers::store(at(out, v), at(out, v), old ^ ((old ^ Rowers::load_twice(at(value, v))) & chosen));
    }
  }

  // The gauges say which multiple of p to take off. `out` may be one of the terms.
  template <class X, Weight... kWeights>
  PAIRLANE_KERNEL static void combine(X& out, const Combination<X, kWeights...>& value) {
    static_assert((kWeights.total() + ...) <= kMaxTotalWeight);
    constexpr Word kLow = T::gauge_offset(((kWeights.re - kWeights.im) + ...));
    constexpr Word kHigh = T::gauge_offset(((kWeights.re + kWeights.im) + ...));
    const Combination<X, kWeights...> terms = value;
    Vec sum[kGauge + 1];
    PAIRLANE_UNROLL
    for (size_t v = 0; v <= kGauge; ++v) {
      sum[v] = Vec{};
      const X* const* term = terms.term;
      (add_term<kWeights>(sum[v], **term++, v), ...);
    }
    sum[kGauge] += Vec{kLow, kLow, kHigh, kHigh};
    shrink(out.part(0), out.part(1), sum);
  }

  template <class... Expressions>
  PAIRLANE_INLINE static void evaluate(const Assignment<Expressions>&... assignments) {
    (compute(*assignments.out, assignments.value), ...);
  }

 private:
  template <size_t kCount>
  struct Row {
    constexpr Row() = default;
    constexpr Row(const std::array<Word, 2 * kCount>& words) {
      for (size_t v = 0; v < kCount; ++v) entry[v] = {words[2 * v], words[2 * v + 1]};
    }
    PAIRLANE_INLINE Vec operator[](size_t v) const { return Rowers::read(entry[v]); }

    typename Rowers::Constant entry[kCount]{};
  };
  using Extension = Row<kPerBase>[kChannels + 1];

  struct Tables {
    constexpr Tables() {
      for (size_t v = 0; v < kGauge; ++v) {
        moduli[v] = {T::modulus(2 * v), T::modulus(2 * v + 1), v < kPerBase ? T::kB.bits : T::kC.bits};
        zero.entry[v] = {T::kSlack * T::modulus(2 * v), T::kSlack * T::modulus(2 * v + 1)};
      }
      for (size_t k = 0; k <= kChannels; ++k) {
        b_to_c[k] = T::kBToC[k];
        c_to_b[k] = T::kCToB[k];
      }
    }
    typename Rowers::Moduli moduli[kGauge]{};
    Row<kGauge> zero;  // from which a residue can be subtracted
    Row<kGauge> minus_p = T::kMinusP;
    Row<kGauge> lifted = T::kLifted;
    Row<kPerBase> to_quotient = T::kToQuotient;
    Row<kPerBase> over_r = T::kOverR;
    Row<kPerBase> reciprocals = T::kReciprocals;
    Extension b_to_c, c_to_b;
  };
  static constexpr Tables kTables{};

  PAIRLANE_INLINE static Word* at(Element& a, size_t v) { return a.limbs.word + 2 * v; }
  PAIRLANE_INLINE static const Word* at(const Element& a, size_t v) { return a.limbs.word + 2 * v; }

  // An element of Fp is in both halves.
  PAIRLANE_INLINE static Vec get(const Element& a, size_t v) { return Rowers::load_twice(at(a, v)); }
  PAIRLANE_INLINE static Vec get(const Complex& a, size_t v) {
    return Rowers::load(at(a.re, v), at(a.im, v));
  }

  // The sums wrap, and are right once the lift is added.
  template <Weight kWeight, class X>
  PAIRLANE_INLINE static void add_term(Vec& sum, const X& x, size_t v) {
    if constexpr (kWeight.re > 0) sum += get(x, v) * Word{kWeight.re};
    if constexpr (kWeight.re < 0) sum -= get(x, v) * Word{-kWeight.re};
    if constexpr (kWeight.im != 0) {
      const Vec times_i = Rowers::halves(Vec{} - get(x.im, v), get(x.re, v));
      if constexpr (kWeight.im > 0) sum += times_i * Word{kWeight.im};
      if constexpr (kWeight.im < 0) sum -= times_i * Word{-kWeight.im};
    }
  }

  PAIRLANE_KERNEL static void shrink(Element& low, Element& high, const Vec* sum) {
    const Tables& tables = *opaque(&kTables);
    const Vec q = Rowers::multiply(sum[kGauge], Vec{} + T::kQuotientFactor) >> T::kQuotientShift;
    Vec xi[kPerBase];
    PAIRLANE_UNROLL
    for (size_t n = 1; n <= kGauge; ++n) {
      const size_t v = kGauge - n;  // C first, for the next gauge
      Vec x = sum[v] + tables.lifted[v] + Rowers::multiply(q, tables.minus_p[v]);
      if (v < kPerBase) x = Rowers::template fold<T::kB.bits>(x, tables.moduli[v]);
      if (v >= kPerBase) x = xi[v - kPerBase] = Rowers::template fold<T::kC.bits>(x, tables.moduli[v]);
      Rowers::store(at(low, v), at(high, v), x);
    }
    store_gauge(low, high, xi, tables);
  }

  // Over both channels of each half.
  PAIRLANE_INLINE static Vec total(Vec x) { return x + Rowers::template channels<1, 0>(x); }

  PAIRLANE_INLINE static void store_gauge(Element& low, Element& high, const Vec* xi, const Tables& tables) {
    Vec fraction = Vec{} + (Word{1} << (T::kFractionBits - 2));
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kPerBase; ++v) fraction += Rowers::multiply(xi[v], tables.reciprocals[v]);
    const Vec gauge = total(fraction) >> (T::kFractionBits - T::kGaugeBits) & low_bits(T::kGaugeBits);
    Rowers::store(at(low, kGauge), at(high, kGauge), gauge);
  }

  // Algorithm 3, Kawamura's base extension: adds each xi times its row, and then lambda times the last. The
  // Cox, which finds lambda, starts from 1/2.
  template <size_t kBits>
  PAIRLANE_INLINE static void extend(Vec (&sum)[kPerBase], const Vec (&xi)[kPerBase], const Extension& rows) {
    Vec cox = Vec{} + (Word{1} << (kBits - 2));
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kPerBase; ++v) {
      cox += xi[v];
      add_row(sum, Rowers::template channels<0, 0>(xi[v]), rows[2 * v]);
      add_row(sum, Rowers::template channels<1, 1>(xi[v]), rows[2 * v + 1]);
    }
    add_row(sum, total(cox) >> kBits, rows[kChannels]);
  }

  PAIRLANE_INLINE static void add_row(Vec (&sum)[kPerBase], Vec factor, const Row<kPerBase>& row) {
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kPerBase; ++v) {
      sum[v] += Rowers::multiply(factor, row[v]);
      Rowers::pin(sum[v]);
    }
  }

  // Algorithm 2, the Montgomery reduction, of a sum of products in each channel.
  PAIRLANE_KERNEL static void reduce(Element& low, Element& high, const Vec* products) {
    const Tables& tables = *opaque(&kTables);
    const auto* const b = tables.moduli;
    const auto* const c = tables.moduli + kPerBase;
    Vec quotient[kPerBase];
    Vec in_c[kPerBase];
    Vec in_b[kPerBase]{};
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kPerBase; ++v)
      quotient[v] =
          Rowers::reduce(Rowers::multiply(Rowers::reduce(products[v], b[v]), tables.to_quotient[v]), b[v]);
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kPerBase; ++v)
      in_c[v] = Rowers::multiply(Rowers::reduce(products[kPerBase + v], c[v]), tables.over_r[v]);
    extend<T::kB.bits>(in_c, quotient, tables.b_to_c);
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kPerBase; ++v) {
      in_c[v] = Rowers::reduce(in_c[v], c[v]);
      Rowers::store(at(low, kPerBase + v), at(high, kPerBase + v), in_c[v]);
    }
    store_gauge(low, high, in_c, tables);
    extend<T::kC.bits>(in_b, in_c, tables.c_to_b);
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kPerBase; ++v)
      Rowers::store(at(low, v), at(high, v), Rowers::reduce(in_b[v], b[v]));
  }

  PAIRLANE_INLINE static Vec product(const Element& a, const Element& b, size_t v, Vec /*zero*/) {
    return Rowers::multiply(get(a, v), get(b, v));
  }

  // (a.re, a.re) (b.re, b.im) + (a.im, a.im) (-b.im, b.re).
  PAIRLANE_INLINE static Vec product(const Complex& a, const Complex& b, size_t v, Vec zero) {
    const Vec re = get(b.re, v);
    const Vec im = get(b.im, v);
    return Rowers::multiply(get(a.re, v), Rowers::halves(re, im)) +
           Rowers::multiply(get(a.im, v), Rowers::halves(zero - im, re));
  }

  template <class X, size_t kTerms>
  PAIRLANE_KERNEL static void compute(X& out, const Products<X, kTerms>& value) {
    const Products<X, kTerms> terms = value;
    const Row<kGauge>& zero = opaque(&kTables)->zero;
    Vec sum[kGauge];
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kGauge; ++v) {
      sum[v] = Vec{};
      PAIRLANE_UNROLL
      for (size_t n = 0; n < kTerms; ++n) sum[v] += product(*terms.left[n], *terms.right[n], v, zero[v]);
    }
    reduce(out.part(0), out.part(1), sum);
  }

  template <class X>
  PAIRLANE_INLINE static void compute(X& out, const Square<X>& x) {
    compute(out, *x.base * *x.base);
  }

  PAIRLANE_KERNEL static void compute(Complex& out, Scaled<Rns> x) {
    Vec sum[kGauge];
    PAIRLANE_UNROLL
    for (size_t v = 0; v < kGauge; ++v) sum[v] = Rowers::multiply(get(*x.value, v), get(*x.factor, v));
    reduce(out.re, out.im, sum);
  }
};

}  // namespace pairlane::core
