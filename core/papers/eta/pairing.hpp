// The eta pairing: Algorithms 1 and 2 of Bhattacharya, Das, Roychowdhury, Bellur and Iyer, "SIMD-based
// implementations of eta pairing over finite fields of small characteristics".
//
// A loop never squares its accumulator, so its value is a plain product over its steps. Any range of steps
// can thus be computed apart from the rest, which is how Rodriguez-Henriquez (ECC 2010) spreads one pairing
// over cores.
#pragma once

#include "core/papers/eta/curve.hpp"
#include "core/papers/eta/fq4.hpp"
#include "core/papers/eta/fq6.hpp"

namespace pairlane::core {

// From one line to the next, P takes roots and Q takes powers.
template <class F>
struct EtaWalk {
  F xp, yp, xq, yq;

  void lower_p() {
    xp.inverse_frobenius();
    yp.inverse_frobenius();
  }
  void raise_q() {
    xq.frobenius();
    yq.frobenius();
  }
};

// Algorithm 1. A step is one line: seven products.
template <class F>
class BinaryLoop {
 public:
  using Target = Fq4<F>;
  static constexpr size_t kSteps = (F::Curve::kDegree + 1) / 2;

  BinaryLoop(const EtaPoint<F>& p, const EtaPoint<F>& q) : at_{p.x, p.y, q.x, q.y} {}

  // The factor before the first step.
  [[nodiscard]] Target opening() const {
    const F t = at_.xp + one_ + at_.xq;
    return {{(at_.xp + one_) * t + at_.yp + at_.yq, t}, {one_, F::zero()}};
  }

  void step(Target& f) {
    const F t = at_.xp;
    at_.lower_p();
    f = f.times_line({t * (at_.xp + at_.xq) + at_.yp + at_.yq + at_.xp + one_, t + at_.xq});
    at_.raise_q();
  }

  void skip() {
    at_.lower_p();
    at_.raise_q();
  }

 private:
  EtaWalk<F> at_;
  F one_ = F::one();
};

// Algorithm 2. With t = xP + xQ and w = yP yQ, a line is w v - (t - u)^2. A step is two lines, multiplied
// together first: 10 products, and 15 more into the accumulator.
template <class F>
class TernaryLoop {
 public:
  using Target = Fq6<F>;
  static constexpr size_t kSteps = (F::Curve::kDegree - 1) / 4;
  static_assert(F::Curve::kDegree % 4 == 1);

  TernaryLoop(const EtaPoint<F>& p, const EtaPoint<F>& q) : at_{p.x, -p.y, q.x, q.y} {
    at_.lower_p();
    at_.xp = at_.xp + one_;
  }

  [[nodiscard]] Target opening() const {
    const F zero = F::zero();
    const F t = at_.xp + at_.xq;
    return Target{{{-(at_.yp * t), at_.yq}, {at_.yp, zero}, {zero, zero}}} *
           Target{{{-(t * t), at_.yp * at_.yq}, {-t, zero}, {-one_, zero}}};
  }

  // With s = t + t' and p = t t', the real part is (p - s u + u^2)^2 - w w'. With a = w t' + w' t, the
  // imaginary part is minus w t'^2 + w' t^2 + a u + (w + w') u^2.
  void step(Target& f) {
    advance();
    const F t0 = at_.xp + at_.xq;
    const F w0 = at_.yp * at_.yq;
    advance();
    const F t1 = at_.xp + at_.xq;
    const F w1 = at_.yp * at_.yq;

    const F s = t0 + t1;
    const F p = t0 * t1;
    const F ww = w0 * w1;
    const F minus_w = -(w0 + w1);
    const F minus_a = ww + p - (w0 + t0) * (w1 + t1);
    f = f * Target{{{p * p + s - ww, minus_a * s - p * minus_w},
                    {p * s + s + one_, minus_a},
                    {s * s - p + one_, minus_w}}};
  }

  void skip() {
    advance();
    advance();
  }

 private:
  void advance() {
    at_.lower_p();
    at_.raise_q();
  }

  EtaWalk<F> at_;
  F one_ = F::one();
};

template <class F>
using EtaLoop = std::conditional_t<F::Curve::kCharacteristic == 2, BinaryLoop<F>, TernaryLoop<F>>;

// The product of the steps from `first` to before `end`, for points that have just been loaded.
template <class F>
auto eta_miller(const EtaPoint<F>& p, const EtaPoint<F>& q, size_t first, size_t end) {
  using Target = typename EtaLoop<F>::Target;
  EtaLoop<F> loop(p, q);
  Target f = first == 0 ? loop.opening() : Target::one();
  for (size_t i = 0; i < first; ++i) loop.skip();
  for (size_t i = first; i < end; ++i) loop.step(f);
  return f;
}

// The power (q^k - 1)/#E, which is (q^2 - 1)(q + 1 - 2^((m + 1)/2)) in characteristic 2, and
// (q^3 - 1)(q + 1)(q + 1 + 3^((m + 1)/2)) in characteristic 3. The paper misprints the second.
template <class Target>
Target eta_final_exponentiation(const Target& f) {
  using F = typename Target::Field;
  constexpr size_t kDegree = F::Curve::kDegree;
  constexpr bool kBinary = F::Curve::kCharacteristic == 2;
  const auto power_q = [](const Target& x) { return x.twisted(kDegree); };

  // 1/f is the product of its other conjugates, over its norm to Fq.
  const Target conjugate = f.conjugate();
  const Target half_norm = f * conjugate;
  Target others = power_q(half_norm);
  if constexpr (!kBinary) others = others * power_q(others);
  const Target norm = half_norm * others;
  const F scale = inverse(Target::part(norm, 0));
  for (size_t k = 0; k < Target::kParts / 2; ++k) Target::part(others, k) = Target::part(others, k) * scale;

  Target unitary = conjugate * conjugate * others;
  if constexpr (!kBinary) unitary = power_q(unitary) * unitary;
  Target power = unitary.twisted((kDegree + 1) / 2);
  for (size_t k = 0; k < Target::kParts; ++k)
    Target::part(power, k) = frobenius(Target::part(power, k), (kDegree + 1) / 2);
  return power_q(unitary) * unitary * (kBinary ? power.conjugate() : power);
}

}  // namespace pairlane::core
