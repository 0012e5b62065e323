// The power s (p^12 - 1)/r. The multiple s is part of the GT encoding, and never changes:
// 2u (6u^2 + 3u + 1) on bn254 and 3 on bls12-381, as in gnark-crypto, and 1 on the papers' curves.
#pragma once

#include "core/tower/cyclotomic.hpp"

namespace pairlane::core {

template <class F>
Fp12<F> cyclotomic_squared(Fp12<F> f) {
  cyclotomic_square(f);
  return f;
}

template <class F>
void take_step(Fp12<F>& x, ChainStep step, const Fp12<F>* dictionary) {
  for (unsigned k = 0; k < step.squarings; ++k) cyclotomic_square(x);
  if (step.entry > 0) multiply(x, x, dictionary[step.entry - 1]);
  if (step.entry < 0) multiply(x, x, conjugate(dictionary[-step.entry - 1]));
}

// For a dense seed: the curve's signed-window chain.
template <class F>
requires requires { F::Curve::kSeedChain; }
Fp12<F> power_of_absolute_seed(const Fp12<F>& f) {
  using Curve = typename F::Curve;
  Fp12<F> dictionary[Curve::kSeedDictionary.size() + 1];
  Fp12<F> x = f;
  size_t size = 0;
  for (const ChainStep step : Curve::kSeedDictionary) {
    dictionary[size++] = x;
    take_step(x, step, dictionary);
  }
  dictionary[size] = x;
  for (const ChainStep step : Curve::kSeedChain) take_step(x, step, dictionary);
  return x;
}

// For a sparse seed, from the lowest digit: compressed squarings, keeping a copy at each that is not zero.
template <class F>
requires requires { F::Curve::kSeedCompressedBits; }
Fp12<F> power_of_absolute_seed(const Fp12<F>& f) {
  static constexpr SignedDigits kSeed(F::Curve::kSeed);
  constexpr size_t kLast = F::Curve::kSeedCompressedBits;
  static_assert(kSeed.digit[kLast] == 1);
  Fp12<F> kept[kLast + 1 - std::count(kSeed.digit.begin(), kSeed.digit.begin() + kLast, 0)];
  Fp12<F> x = f;
  size_t count = 0;
  for (size_t bit = 0; bit <= kLast; ++bit) {
    if (bit > 0) compressed_square(x);
    if (kSeed.digit[bit] != 0) kept[count++] = kSeed.digit[bit] > 0 ? x : conjugate(x);
  }
  decompress(kept);

  x = kept[count - 1];
  for (size_t n = 1; n < count; ++n) multiply(kept[0], kept[0], kept[n]);
  for (size_t bit = kLast + 1; bit < kSeed.count; ++bit) {
    cyclotomic_square(x);
    if (kSeed.digit[bit] != 0) take_step(kept[0], {0, kSeed.digit[bit]}, &x);
  }
  return kept[0];
}

template <class F>
Fp12<F> power_of_seed(const Fp12<F>& f) {
  if constexpr (F::Curve::kSeedIsNegative) return conjugate(power_of_absolute_seed(f));
  return power_of_absolute_seed(f);
}

// Fuentes-Castaneda, Knapp and Rodriguez-Henriquez (SAC 2011): with a = 12u^3 + 6u^2 + 6u and b = a - 2u,
// the exponent is (a + 6u^2 + 1) + b p + a p^2 + (b - 1) p^3. Each name is the exponent that it holds.
template <class F>
requires(F::Curve::kFamily == Family::bn &&
         F::Curve::kHardPart == HardPart::multiple) Fp12<F> hard_part(const Fp12<F>& f) {
  const Fp12<F> two_u = cyclotomic_squared(power_of_seed(f));
  const Fp12<F> six_u = cyclotomic_squared(two_u) * two_u;
  const Fp12<F> six_uu = power_of_seed(six_u);
  const Fp12<F> a = power_of_seed(cyclotomic_squared(six_uu)) * six_uu * six_u;
  const Fp12<F> b = a * conjugate(two_u);
  return a * six_uu * f * frobenius<1>(b) * frobenius<2>(a) * frobenius<3>(b * conjugate(f));
}

// Scott, Benger, Charlemagne, Dominguez Perez and Kachisa (Pairing 2009), which is Cheung's Algorithm 6: the
// power is y0 y1^2 y2^6 y3^12 y4^18 y5^30 y6^36, by their addition chain. It works in place, to spare the
// stack.
template <class F>
requires(F::Curve::kFamily == Family::bn &&
         F::Curve::kHardPart == HardPart::exact) Fp12<F> hard_part(const Fp12<F>& f) {
  const Fp12<F> u = power_of_seed(f);
  const Fp12<F> uu = power_of_seed(u);
  // a and b start as the inverses of the chain's two values, since y3 to y6 are all inverses.
  Fp12<F> a = power_of_seed(uu);
  multiply(a, a, frobenius<1>(a));  // 1/y6
  cyclotomic_square(a);
  multiply(a, a, frobenius<1>(uu));  // with u, 1/y4
  multiply(a, a, u);
  multiply(a, a, uu);           // 1/y5
  Fp12<F> b = frobenius<1>(u);  // 1/y3
  multiply(b, b, uu);
  multiply(b, b, a);
  multiply(a, a, conjugate(frobenius<2>(uu)));  // 1/y2
  cyclotomic_square(b);
  multiply(b, b, a);
  cyclotomic_square(b);
  multiply(a, b, f);  // 1/y1
  cyclotomic_square(a);
  multiply(a, a, b);
  multiply(a, conjugate(a), frobenius<1>(f));  // with the next two, y0
  multiply(a, a, frobenius<2>(f));
  return a * frobenius<3>(f);
}

// Hayashida, Hayasaka and Teruya (2020): the exponent is (u - 1)^2 (u + p) (u^2 + p^2 - 1) + 3.
template <class F>
requires(F::Curve::kFamily == Family::bls12 &&
         F::Curve::kHardPart == HardPart::multiple) Fp12<F> hard_part(const Fp12<F>& f) {
  Fp12<F> x = f;
  for (int k = 0; k < 2; ++k) multiply(x, power_of_seed(x), conjugate(x));
  multiply(x, power_of_seed(x), frobenius<1>(x));
  return power_of_absolute_seed(power_of_absolute_seed(x)) * frobenius<2>(x) * conjugate(x) *
         cyclotomic_squared(f) * f;
}

template <class F>
Fp12<F> final_exponentiation(const Fp12<F>& f) {
  const Fp12<F> unitary = conjugate(f) * inverse(f);  // the power p^6 - 1
  return hard_part(frobenius<2>(unitary) * unitary);  // p^2 + 1, and the rest
}

}  // namespace pairlane::core
