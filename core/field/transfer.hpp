// Between a field's lanes and the canonical words that cross the backend seam.
#pragma once

#include "core/field/element.hpp"

namespace pairlane::core {

template <class F, auto kValue>
struct ConstantOf {
  static constexpr typename F::Constant kLimbs = F::constant(kValue);
};

template <class F, auto kValue>
auto constant() {
  if constexpr (requires { kValue.im; }) {
    return Fp2<F>(ConstantOf<F, kValue.re>::kLimbs, ConstantOf<F, kValue.im>::kLimbs);
  } else {
    return Fp<F>(ConstantOf<F, kValue>::kLimbs);
  }
}

// Element number `index` of each source, divided by F::kR: Montgomery form without its multiplication.
template <class F>
void load_raw(Fp<F>& out, const Sources<F>& from, size_t index) {
  show_sanitizers(from, index * F::Curve::kWords, F::Curve::kWords);
  F::load_raw(out, from.lane, index * F::Curve::kWords);
}

template <class F>
void load_raw(Fp2<F>& out, const Sources<F>& from, size_t index) {
  load_raw(out.re, from, 2 * index);
  load_raw(out.im, from, 2 * index + 1);
}

template <class T, class F>
void load(T& out, const Sources<F>& from, size_t index) {
  load_raw(out, from, index);
  out = out * constant<F, F::kR>();
}

// 1/R, whose limbs are the integer 1.
template <class F>
Fp<F> raw_one() {
  static constexpr typename F::Constant kLimbs{1};
  return kLimbs;
}

// The reverse of load_raw().
template <class T, class F>
void store_raw(const Destinations<F>& to, size_t index, const T& raw) {
  for (size_t part = 0; part < T::kDegree; ++part) {
    typename F::Int values[F::kLanes];
    F::store_raw(values, raw.part(part));
    show_sanitizers(to, (index * T::kDegree + part) * F::Curve::kWords, F::Curve::kWords);
    for (size_t j = 0; j < F::kLanes; ++j) {
      if (to.lane[j] != nullptr) values[j].write(to.lane[j] + (index * T::kDegree + part) * F::Curve::kWords);
    }
  }
}

template <class T, class F>
void store(const Destinations<F>& to, size_t index, const T& value) {
  store_raw(to, index, T(value * raw_one<F>()));
}

}  // namespace pairlane::core
