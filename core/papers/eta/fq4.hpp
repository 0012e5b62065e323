// The target field in characteristic 2: Fq2 = Fq[u]/(u^2 + u + 1) and Fq4 = Fq2[v]/(v^2 + v + u).
#pragma once

#include "core/papers/eta/fq.hpp"

namespace pairlane::core {

// c0 + c1 u.
template <class F>
struct Fq2 {
  F c0, c1;

  Fq2 operator+(const Fq2& other) const { return {c0 + other.c0, c1 + other.c1}; }

  Fq2 operator*(const Fq2& other) const {
    const F low = c0 * other.c0;
    return {low + c1 * other.c1, low + (c0 + c1) * (other.c0 + other.c1)};
  }

  [[nodiscard]] Fq2 times_u() const { return {c1, c0 + c1}; }
};

// low + high v.
template <class F>
struct Fq4 {
  using Field = F;
  static constexpr size_t kParts = 4;

  Fq2<F> low, high;

  static Fq4 one() { return {{F::one(), F::zero()}, {F::zero(), F::zero()}}; }

  // The coefficients of 1, u, v and uv.
  static auto& part(auto& f, size_t k) {
    auto& half = k < 2 ? f.low : f.high;
    return k % 2 == 0 ? half.c0 : half.c1;
  }

  // Nine products.
  Fq4 operator*(const Fq4& other) const {
    const Fq2<F> lows = low * other.low;
    return {lows + (high * other.high).times_u(), lows + (low + high) * (other.low + other.high)};
  }

  // Times g + v, in six products.
  [[nodiscard]] Fq4 times_line(const Fq2<F>& g) const {
    const Fq2<F> low_g = low * g;
    return {{low_g.c0 + high.c1, low_g.c1 + high.c0 + high.c1}, low + high + high * g};
  }

  // The power q^2.
  [[nodiscard]] Fq4 conjugate() const { return {low + high, high}; }

  // The image under the power 2^count of u and v alone: u goes to u + 1, and v to v + u, each time.
  [[nodiscard]] Fq4 twisted(size_t count) const {
    Fq4 f = *this;
    for (size_t k = 0; k < count % 4; ++k) {
      const Fq2<F> upper{f.high.c0 + f.high.c1, f.high.c1};
      f = {Fq2<F>{f.low.c0 + f.low.c1, f.low.c1} + upper.times_u(), upper};
    }
    return f;
  }
};

}  // namespace pairlane::core
