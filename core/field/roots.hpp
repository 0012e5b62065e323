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

// a^((p - 3)/4) for p = 3 mod 4, by sliding windows. It is 1/sqrt(a) for a square, else 1/sqrt(-a).
template <class F>
Fp<F> inverse_root(const Fp<F>& a) {
  constexpr auto kExponent = F::Curve::kP.value / 4;
  static_assert(F::Curve::kP.value % 4 == 3);
  constexpr size_t kWindow = 5;

  Fp<F> odd_power[1 << (kWindow - 1)];
  const Fp<F> a_squared = square(a);
  odd_power[0] = a;
  for (size_t k = 1; k < std::size(odd_power); ++k) odd_power[k] = odd_power[k - 1] * a_squared;

  Fp<F> result = Fp<F>::one();
  for (size_t left = kExponent.bit_length(); left > 0;) {
    size_t width = kExponent.bits(left - 1, 1) == 0 ? 1 : std::min(kWindow, left);
    while (width > 1 && kExponent.bits(left - width, 1) == 0) --width;
    left -= width;
    for (size_t k = 0; k < width; ++k) result = square(result);
    if (const Word digit = kExponent.bits(left, width); digit != 0) result = result * odd_power[digit / 2];
  }
  return result;
}

// A square root if there is one. The caller squares it to find out.
template <class F>
Fp<F> root_candidate(const Fp<F>& a) {
  return a * inverse_root(a);
}

// These take a root of the norm of a, which in Fp is a root of a.
template <class F>
Fp<F> root_from_norm(const Fp<F>& /*a*/, const Fp<F>& norm_root) {
  return norm_root;
}

// The complex method: with t = (re + sqrt(norm))/2 and c = inverse_root(t), the root is c t + (c im/2) i if
// t is a square, and i times that if not.
template <class F>
Fp2<F> root_from_norm(const Fp2<F>& a, const Fp<F>& norm_root) {
  const Fp<F> half = constant<F, F::Curve::kP.reciprocal(2)>();
  Fp<F> t = (a.re + norm_root) * half;
  assign_if(is_zero(a.im), t, a.re);  // there the sum can be zero
  const Fp<F> c = inverse_root(t);
  const Fp2<F> root{c * t, Fp<F>(c * half) * a.im};
  Fp2<F> result = times<Weight{0, 1}>(root);
  assign_if(equal(Fp<F>(square(root.re)), t), result, root);
  return result;
}

template <class F>
Fp2<F> root_candidate(const Fp2<F>& a) {
  return root_from_norm(a, root_candidate(Fp<F>(norm(a))));
}

}  // namespace pairlane::core
