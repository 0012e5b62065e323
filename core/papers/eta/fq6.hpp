// The target field in characteristic 3: Fq6 = Fq[u, v]/(u^3 - u - 1, v^2 + 1).
#pragma once

#include "core/papers/eta/fq.hpp"

namespace pairlane::core {

// re + im v.
template <class F>
struct Gaussian {
  F re, im;

  Gaussian operator+(const Gaussian& other) const { return {re + other.re, im + other.im}; }
  Gaussian operator-(const Gaussian& other) const { return {re - other.re, im - other.im}; }

  Gaussian operator*(const Gaussian& other) const {
    const F reals = re * other.re;
    const F imaginaries = im * other.im;
    return {reals - imaginaries, (re + im) * (other.re + other.im) - reals - imaginaries};
  }

  // This, plus or minus v times the other.
  [[nodiscard]] Gaussian plus_v(const Gaussian& other) const { return {re - other.im, im + other.re}; }
  [[nodiscard]] Gaussian minus_v(const Gaussian& other) const { return {re + other.im, im - other.re}; }
};

// c[0] + c[1] u + c[2] u^2.
template <class F>
struct Fq6 {  // NOLINT(readability-identifier-naming): clang-tidy 14 sees the index of the implicit copy
  using Field = F;
  static constexpr size_t kParts = 6;

  Gaussian<F> c[3];

  static Fq6 one() { return {{{F::one(), F::zero()}, {F::zero(), F::zero()}, {F::zero(), F::zero()}}}; }

  // The coefficients of 1, u, u^2, v, uv and u^2 v.
  static auto& part(auto& f, size_t k) { return k < 3 ? f.c[k].re : f.c[k - 3].im; }

  // Fifteen products, by the values at 1, -1, v, -v and infinity (Gorla, Puttmann and Shokrollahi, SAC 2007).
  // The first four are a Fourier transform, whose inverse needs no division because 4 = 1.
  Fq6 operator*(const Fq6& other) const {
    using G = Gaussian<F>;
    const G(&d)[3] = other.c;
    const G even[] = {c[0] + c[2], d[0] + d[2]};
    const G odd[] = {c[0] - c[2], d[0] - d[2]};
    const G at_one = (even[0] + c[1]) * (even[1] + d[1]);
    const G at_minus_one = (even[0] - c[1]) * (even[1] - d[1]);
    const G at_v = odd[0].plus_v(c[1]) * odd[1].plus_v(d[1]);
    const G at_minus_v = odd[0].minus_v(c[1]) * odd[1].minus_v(d[1]);
    const G u4 = c[2] * d[2];

    const G real_sum = at_one + at_minus_one;
    const G imaginary_sum = at_v + at_minus_v;
    const G real_difference = at_one - at_minus_one;
    const G u3 = real_difference.plus_v(at_v - at_minus_v);
    // u^3 = u + 1 and u^4 = u^2 + u. The terms of u and u^3 add up to twice real_difference.
    return {{real_sum + imaginary_sum - u4 + u3, u4 - real_difference, real_sum - imaginary_sum + u4}};
  }

  // The power q^3.
  [[nodiscard]] Fq6 conjugate() const {
    return {{{c[0].re, -c[0].im}, {c[1].re, -c[1].im}, {c[2].re, -c[2].im}}};
  }

  // The image under the power 3^count of u and v alone: u goes to u + 1, and v to -v, each time.
  [[nodiscard]] Fq6 twisted(size_t count) const {
    Fq6 f = count % 2 == 1 ? conjugate() : *this;
    for (size_t k = 0; k < count % 3; ++k) f = {{f.c[0] + f.c[1] + f.c[2], f.c[1] - f.c[2], f.c[2]}};
    return f;
  }
};

}  // namespace pairlane::core
