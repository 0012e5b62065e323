// Fp12 = Fp6[w]/(w^2 - v). Unless a comment says otherwise, `out` may be an operand.
#pragma once

#include "core/curve/params/parameters.hpp"
#include "core/tower/fp6.hpp"

namespace pairlane::core {

template <class F>
struct Fp12 {
  Fp6<F> even, odd;

  // The coefficient of w^k.
  Fp2<F>& operator[](size_t k) { return coefficient(k % 2 == 0 ? even : odd, k / 2); }
  const Fp2<F>& operator[](size_t k) const { return coefficient(k % 2 == 0 ? even : odd, k / 2); }

  static Fp12 one() {
    const Fp2<F> zero = Fp2<F>::zero();
    return {{Fp2<F>::one(), zero, zero}, {zero, zero, zero}};
  }

 private:
  template <class Half>
  PAIRLANE_INLINE static auto& coefficient(Half& half, size_t k) {
    if (k == 0) return half.c0;
    return k == 1 ? half.c1 : half.c2;
  }
};

// In words, the coefficients lie in the tower's order, lowest first: 1, v, v^2, w, v w, v^2 w.
template <class F>
void load(Fp12<F>& out, const Sources<F>& from) {
  for (size_t k = 0; k < 6; ++k) load(out[k], from, k % 2 * 3 + k / 2);
}

template <class F>
void store(const Destinations<F>& to, const Fp12<F>& value) {
  for (size_t k = 0; k < 6; ++k) store(to, k % 2 * 3 + k / 2, value[k]);
}

template <class F>
void assign_if(LaneMask mask, Fp12<F>& out, const Fp12<F>& value) {
  for (size_t k = 0; k < 6; ++k) assign_if(mask, out[k], value[k]);
}

template <class F>
LaneMask equal(const Fp12<F>& a, const Fp12<F>& b) {
  LaneMask same = kAllLanes<F>;
  for (size_t k = 0; k < 6; ++k) same &= equal(a[k], b[k]);
  return same;
}

// The power p^6. In the cyclotomic subgroup that is the inverse.
template <class F>
Fp12<F> conjugate(const Fp12<F>& a) {
  return {a.even, -a.odd};
}

// Karatsuba over Fp6: 27 products in Fp2.
template <class F>
void multiply(Fp12<F>& out, const Fp12<F>& a, const Fp12<F>& b) {
  const Fp6<F> a_sum = a.even + a.odd;
  const Fp6<F> b_sum = b.even + b.odd;
  const Fp6Product<F> evens(a.even, b.even);
  const Fp6Product<F> odds(a.odd, b.odd);
  const Fp6Product<F> sums(a_sum, b_sum);
  Fp6<F> e;
  Fp6<F> o;
  Fp6<F> s;
  together(set(e.c0, evens.c0()), set(e.c1, evens.c1()), set(e.c2, evens.c2()),  //
           set(o.c0, odds.c0()), set(o.c1, odds.c1()), set(o.c2, odds.c2()),     //
           set(s.c0, sums.c0()), set(s.c1, sums.c1()), set(s.c2, sums.c2()));
  out.even.c0 = e.c0 + times_xi(o.c2);
  out.even.c1 = e.c1 + o.c0;
  out.even.c2 = e.c2 + o.c1;
  out.odd.c0 = s.c0 - e.c0 - o.c0;
  out.odd.c1 = s.c1 - e.c1 - o.c1;
  out.odd.c2 = s.c2 - e.c2 - o.c2;
}

template <class F>
Fp12<F> operator*(const Fp12<F>& a, const Fp12<F>& b) {
  Fp12<F> product;
  multiply(product, a, b);
  return product;
}

// The complex method: with t = even odd, the square is (even + odd)(even + v odd) - t - v t + 2 t w.
template <class F>
void square(Fp12<F>& out, const Fp12<F>& a) {
  const Fp6<F> sum = a.even + a.odd;
  const Fp6<F> twisted_sum{a.even.c0 + times_xi(a.odd.c2), a.even.c1 + a.odd.c0, a.even.c2 + a.odd.c1};
  Fp6<F> s;
  Fp6<F> t;
  multiply_two(s, {sum, twisted_sum}, t, {a.even, a.odd});
  out.even.c0 = s.c0 - t.c0 - times_xi(t.c2);
  out.even.c1 = s.c1 - t.c1 - t.c0;
  out.even.c2 = s.c2 - t.c2 - t.c1;
  out.odd.c0 = times<2>(t.c0);
  out.odd.c1 = times<2>(t.c1);
  out.odd.c2 = times<2>(t.c2);
}

// The conjugate over the norm to Fp6.
template <class F>
Fp12<F> inverse(const Fp12<F>& a) {
  Fp6<F> e;
  Fp6<F> o;
  multiply_two(e, {a.even, a.even}, o, {a.odd, a.odd});
  const Fp6<F> scale = inverse(Fp6<F>{e.c0 - times_xi(o.c2), e.c1 - o.c0, e.c2 - o.c1});
  const Fp6<F> minus_odd = -a.odd;
  Fp12<F> result;
  multiply_two(result.even, {a.even, scale}, result.odd, {minus_odd, scale});
  return result;
}

// The power p^kPower, for 1, 2 or 3.
template <size_t kPower, class F>
Fp12<F> frobenius(const Fp12<F>& a) {
  constexpr auto& kFactor = Derived<typename F::Curve>::kFrobenius[kPower - 1];
  Fp12<F> out;
  if constexpr (kPower == 2) {
    out[0] = a[0];
    out[3] = -a[3];
    together(
        set(out[1], a[1] * constant<F, kFactor[1].re>()), set(out[2], a[2] * constant<F, kFactor[2].re>()),
        set(out[4], a[4] * constant<F, kFactor[4].re>()), set(out[5], a[5] * constant<F, kFactor[5].re>()));
  } else {
    out[0] = conjugate(a[0]);
    together(set(out[1], conjugate(a[1]) * constant<F, kFactor[1]>()),
             set(out[2], conjugate(a[2]) * constant<F, kFactor[2]>()),
             set(out[3], conjugate(a[3]) * constant<F, kFactor[3]>()),
             set(out[4], conjugate(a[4]) * constant<F, kFactor[4]>()),
             set(out[5], conjugate(a[5]) * constant<F, kFactor[5]>()));
  }
  return out;
}

}  // namespace pairlane::core
