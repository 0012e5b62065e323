// Modular inversion in constant time: Bernstein and Yang, "Fast constant-time gcd computation and modular
// inversion" (2019), with the half-integer delta and the step count from Wuille's analysis for libsecp256k1.
#pragma once

#include "core/base/modulus.hpp"

namespace pairlane::core {

template <size_t N>
class Inverter {
 public:
  using Int = Uint<N>;

  // 1/x, or 0 for x = 0.
  PAIRLANE_KERNEL static Int invert(const Modulus<N>& p, const Int& x) {
    // Invariant: f = d x and g = e x modulo p. The steps end with g = 0 and f = +-1.
    const Signed modulus = split(p.value);
    Signed f = modulus;
    Signed g = split(x);
    Signed d{};
    Signed e{1};
    std::int64_t minus_delta = -1;  // -(delta + 1/2)
    const size_t steps = (45907 * p.value.bit_length() + 26313) / 19929;
    for (size_t done = 0; done < steps; done += kLimbBits) {
      const Matrix m = divsteps(minus_delta, static_cast<Word>(f[0]), static_cast<Word>(g[0]));
      const Signed next_f = apply(m.u, f, m.v, g, 0, modulus);
      g = apply(m.q, f, m.r, g, 0, modulus);
      f = next_f;
      const Signed next_d = apply_modular(m.u, d, m.v, e, modulus, p.minus_inverse);
      e = apply_modular(m.q, d, m.r, e, modulus, p.minus_inverse);
      d = next_d;
    }
    // d is in (-2p, p), so p is added twice if it is negative.
    constexpr std::int64_t kOne = std::int64_t{1} << kLimbBits;
    for (int i = 0; i < 2; ++i) d = apply(kOne, d, 0, d, kOne & (d.back() >> 63), modulus);
    Int inverse = join(d);
    inverse.assign_if(static_cast<Word>(f.back()) >> 63, p.negate(inverse));
    return inverse;
  }

  // Inverts every value with one inversion (Montgomery's trick). Zeros stay zero and harm no other.
  template <size_t kCount>
  PAIRLANE_KERNEL static void invert_each(const Modulus<N>& p, Int (&values)[kCount]) {
    Word was_zero[kCount];
    Int prefix[kCount];
    for (size_t i = 0; i < kCount; ++i) {
      was_zero[i] = values[i].is_zero();
      values[i].word[0] |= was_zero[i];
      prefix[i] = i == 0 ? values[0] : p.montgomery(prefix[i - 1], values[i]);
    }
    // Each prefix lacks a factor 2^(64 N) per product; its inverse has them, and spends them on the way back.
    Int running = invert(p, prefix[kCount - 1]);
    for (size_t i = kCount; i-- > 1;) {
      const Int inverse = p.montgomery(running, prefix[i - 1]);
      running = p.montgomery(running, values[i]);
      values[i] = inverse;
    }
    values[0] = running;
    for (size_t i = 0; i < kCount; ++i) values[i].assign_if(was_zero[i], Int{});
  }

 private:
  static constexpr size_t kRunSteps = 30;
  static constexpr size_t kLimbBits = 2 * kRunSteps;
  static constexpr size_t kLimbs = 64 * N / kLimbBits + 1;
  using Signed = std::array<std::int64_t, kLimbs>;  // only the top limb may be negative

  // Takes (f, g) to (u f + v g, q f + r g) / 2^steps. Each row's magnitudes sum to at most 2^steps.
  struct Matrix {
    std::int64_t u, v, q, r;
  };

  // The steps need only the low bits of f and g.
  struct State {
    std::int64_t minus_delta;
    Word f, g;
  };

  static Signed split(const Int& x) {
    Signed limbs;
    for (size_t i = 0; i < kLimbs; ++i)
      limbs[i] = static_cast<std::int64_t>(x.bits(i * kLimbBits, kLimbBits));
    return limbs;
  }

  static Int join(const Signed& limbs) {
    Int x{};
    for (size_t i = 0; i < kLimbs; ++i) x.set_bits(i * kLimbBits, static_cast<Word>(limbs[i]));
    return x;
  }

  // A run is short enough for both entries of a row to share a word, as low + 2^32 high.
  PAIRLANE_KERNEL static Matrix run(State& state) {
    auto [minus_delta, f, g] = state;
    Word f_row = 1;
    Word g_row = Word{1} << 32;
    for (size_t i = 0; i < kRunSteps; ++i) {
      // If g is odd it gains f, or loses f if delta is positive, in which case f becomes the old g.
      const Word positive = static_cast<Word>(minus_delta >> 63);
      const Word odd = mask_of(g & 1);
      const Word swap = positive & odd;
      g += ((f ^ positive) - positive) & odd;
      g_row += ((f_row ^ positive) - positive) & odd;
      f += g & swap;
      f_row = (f_row + (g_row & swap)) << 1;
      g >>= 1;
      minus_delta = (minus_delta ^ static_cast<std::int64_t>(swap)) - 1;
    }
    state = {minus_delta, f, g};
    const std::int64_t u = static_cast<std::int32_t>(f_row);
    const std::int64_t q = static_cast<std::int32_t>(g_row);
    return {u, (static_cast<std::int64_t>(f_row) - u) >> 32, q, (static_cast<std::int64_t>(g_row) - q) >> 32};
  }

  PAIRLANE_INLINE static Matrix divsteps(std::int64_t& minus_delta, Word f, Word g) {
    State state{minus_delta, f, g};
    const Matrix a = run(state);
    const Matrix b = run(state);
    minus_delta = state.minus_delta;
    return {b.u * a.u + b.v * a.q, b.u * a.v + b.v * a.r, b.q * a.u + b.r * a.q, b.q * a.v + b.r * a.r};
  }

  // (a x + b y + c z) / 2^60, where the division is exact.
  PAIRLANE_INLINE static Signed apply(std::int64_t a, const Signed& x, std::int64_t b, const Signed& y,
                                      std::int64_t c, const Signed& z) {
    Signed out;
    SignedDoubleWord sum = 0;
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kLimbs; ++i) {
      sum += SignedDoubleWord{a} * x[i] + SignedDoubleWord{b} * y[i] + SignedDoubleWord{c} * z[i];
      if (i > 0) out[i - 1] = static_cast<std::int64_t>(static_cast<Word>(sum) & low_bits(kLimbBits));
      sum >>= kLimbBits;
    }
    out.back() = static_cast<std::int64_t>(sum);
    return out;
  }

  // (a x + b y) / 2^60 modulo p, from and to (-2p, p): p is added to a negative input, and then the
  // multiple in (-2^60, 0] that makes the division exact.
  PAIRLANE_INLINE static Signed apply_modular(std::int64_t a, const Signed& x, std::int64_t b,
                                              const Signed& y, const Signed& p, Word minus_inverse) {
    const std::int64_t lift = (a & (x.back() >> 63)) + (b & (y.back() >> 63));
    const Word low =
        static_cast<Word>(a) * static_cast<Word>(x[0]) + static_cast<Word>(b) * static_cast<Word>(y[0]);
    const Word excess = (static_cast<Word>(lift) - low * minus_inverse) & low_bits(kLimbBits);
    return apply(a, x, b, y, lift - static_cast<std::int64_t>(excess), p);
  }
};

}  // namespace pairlane::core
