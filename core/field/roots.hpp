// Inverses and square roots. No lane branches, and zero maps to zero.
#pragma once

#include "core/base/inverse.hpp"
#include "core/field/transfer.hpp"

namespace pairlane::core {

// The lanes share one scalar inversion, which is several times faster than Fermat's power in the lanes.
template <class F>
Fp<F> inverse(const Fp<F>& a) {
  using Curve = typename F::Curve;
  typename F::Int values[F::kLanes];
  F::store_raw(values, a);
  Inverter<Curve::kWords>::invert_each(Curve::kP, values);
  Sources<F> from;
  for (size_t j = 0; j < F::kLanes; ++j) from.lane[j] = values[j].word;
  Fp<F> over_r_squared;
  load_raw(over_r_squared, from, 0);
  return over_r_squared * constant<F, Curve::kP.multiply(F::kR, F::kR)>();
}

template <class F>
Fp2<F> inverse(const Fp2<F>& a) {
  return conjugate(a) * inverse(Fp<F>(norm(a)));
}

// Montgomery's trick: push() every value, invert(), then pop() their inverses in the opposite order.
// The caller keeps one Slot for each, so it can work on a value just as its inverse appears.
template <class F>
class SharedInversion {
 public:
  struct Slot {
    Fp<F> value;
    Fp<F> before;
  };

  // Takes slot.value. Where it is zero it becomes 1, so as not to wipe out the others; returns those lanes.
  LaneMask push(Slot& slot) {
    const LaneMask zero = is_zero(slot.value);
    assign_if(zero, slot.value, one_);
    slot.before = running_;
    running_ = running_ * slot.value;
    return zero;
  }

  void invert() { running_ = inverse(running_); }

  // After invert(): multiplies all of the inverses, at the cost of one product.
  void scale_by(const Fp<F>& factor) { running_ = running_ * factor; }

  Fp<F> pop(const Slot& slot) {
    Fp<F> result = running_ * slot.before;
    running_ = running_ * slot.value;
    return result;
  }

 private:
  Fp<F> one_ = Fp<F>::one();
  Fp<F> running_ = one_;
};

// A power is one chain of products, which leaves the multiplier waiting. So roots take this many values at
// once.
inline constexpr size_t kMaxRoots = 2;

// Replaces each a by a^((p - 3)/4) for p = 3 mod 4, by sliding windows. That is 1/sqrt(a) for a square, else
// 1/sqrt(-a).
template <class F>
void inverse_roots(std::span<Fp<F>> values) {
  constexpr auto kExponent = F::Curve::kP.value / 4;
  static_assert(F::Curve::kP.value % 4 == 3);
  constexpr size_t kWindow = 5;
  using Values = Fp<F>[kMaxRoots];
  const auto square_each = [&](Fp<F>* a) {
    if (values.size() == 1) return together(set(a[0], square(a[0])));
    together(set(a[0], square(a[0])), set(a[1], square(a[1])));
  };
  const auto multiply_each = [&](Fp<F>* out, const Fp<F>* a, const Fp<F>* b) {
    if (values.size() == 1) return together(set(out[0], a[0] * b[0]));
    together(set(out[0], a[0] * b[0]), set(out[1], a[1] * b[1]));
  };

  Fp<F>* const result = values.data();
  Values odd_power[1 << (kWindow - 1)];
  for (size_t n = 0; n < values.size(); ++n) odd_power[0][n] = values[n];
  square_each(result);
  for (size_t k = 1; k < std::size(odd_power); ++k) multiply_each(odd_power[k], odd_power[k - 1], result);

  for (size_t left = kExponent.bit_length(); left > 0;) {
    const bool is_first = left == kExponent.bit_length();
    size_t width = kExponent.bits(left - 1, 1) == 0 ? 1 : std::min(kWindow, left);
    while (width > 1 && kExponent.bits(left - width, 1) == 0) --width;
    left -= width;
    const Word digit = kExponent.bits(left, width);
    if (is_first) {
      for (size_t n = 0; n < values.size(); ++n) result[n] = odd_power[digit / 2][n];
      continue;
    }
    for (size_t k = 0; k < width; ++k) square_each(result);
    if (digit != 0) multiply_each(result, result, odd_power[digit / 2]);
  }
}

// Replaces each value by a square root, if it has one. The caller squares that to find out.
template <class F>
void root_candidates(std::span<Fp<F>> values) {
  Fp<F> inverses[kMaxRoots];
  for (size_t n = 0; n < values.size(); ++n) inverses[n] = values[n];
  inverse_roots<F>({inverses, values.size()});
  for (size_t n = 0; n < values.size(); ++n) values[n] = values[n] * inverses[n];
}

// These are given a root of each value's norm, which in Fp is a root of the value.
template <class F>
void roots_from_norms(std::span<Fp<F>> values, const Fp<F>* norm_roots) {
  for (size_t n = 0; n < values.size(); ++n) values[n] = norm_roots[n];
}

// The complex method: with t = (re + sqrt(norm))/2 and c its inverse root, the root is c t + (c im/2) i if
// t is a square, and i times that if not.
template <class F>
void roots_from_norms(std::span<Fp2<F>> values, const Fp<F>* norm_roots) {
  const Fp<F> half = constant<F, F::Curve::kP.reciprocal(2)>();
  Fp<F> t[kMaxRoots];
  Fp<F> c[kMaxRoots];
  for (size_t n = 0; n < values.size(); ++n) {
    t[n] = (values[n].re + norm_roots[n]) * half;
    assign_if(is_zero(values[n].im), t[n], values[n].re);  // there the sum can be zero
    c[n] = t[n];
  }
  inverse_roots<F>({c, values.size()});
  for (size_t n = 0; n < values.size(); ++n) {
    const Fp2<F> root{c[n] * t[n], Fp<F>(c[n] * half) * values[n].im};
    values[n] = times<Weight{0, 1}>(root);
    assign_if(equal(Fp<F>(square(root.re)), t[n]), values[n], root);
  }
}

template <class F>
void root_candidates(std::span<Fp2<F>> values) {
  Fp<F> norms[kMaxRoots];
  for (size_t n = 0; n < values.size(); ++n) norms[n] = norm(values[n]);
  root_candidates(std::span(norms, values.size()));
  roots_from_norms(values, norms);
}

}  // namespace pairlane::core
