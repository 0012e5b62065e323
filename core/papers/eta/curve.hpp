// The group law on y^2 + y = x^3 + x in characteristic 2, and on y^2 = x^3 - x + 1 in characteristic 3.
#pragma once

#include "core/papers/eta/fq.hpp"

namespace pairlane::core {

// (x/z, y/z). In words a point is affine, and (0, 0) stands for infinity.
template <class F>
struct EtaPoint {
  static constexpr bool kBinary = F::Curve::kCharacteristic == 2;

  F x, y, z;

  static EtaPoint infinity() { return {F::zero(), F::one(), F::zero()}; }

  static EtaPoint load(const Sources<F>& from) {
    EtaPoint point{F::load(from, 0), F::load(from, 1), F::one()};
    assign_if(point.x.is_zero() & point.y.is_zero(), point, infinity());
    return point;
  }

  EtaPoint operator-() const { return {x, kBinary ? y + z : -y, z}; }
};

template <class F>
void assign_if(LaneMask mask, EtaPoint<F>& out, const EtaPoint<F>& value) {
  out.x.assign_if(mask, value.x);
  out.y.assign_if(mask, value.y);
  out.z.assign_if(mask, value.z);
}

template <class F>
void store(const Destinations<F>& to, const EtaPoint<F>& p) {
  const F scale = inverse(p.z);
  (p.x * scale).store(to, 0);
  (p.y * scale).store(to, 1);
}

template <class F>
EtaPoint<F> frobenius(const EtaPoint<F>& p, size_t count) {
  return {frobenius(p.x, count), frobenius(p.y, count), frobenius(p.z, count)};
}

// For a point that has just been loaded. Infinity counts.
template <class F>
LaneMask is_on_curve(const EtaPoint<F>& p) {
  const F cube = square(p.x) * p.x;
  const F rest = EtaPoint<F>::kBinary ? p.x + p.y : p.z - p.x;
  return (cube + rest - square(p.y)).is_zero() | p.z.is_zero();
}

// Affinely (x^4 + 1, y^4 + x^4) in characteristic 2, and (x + 1/y^2, -y - 1/y^3) in 3. It has no exception.
template <class F>
EtaPoint<F> doubled(const EtaPoint<F>& p) {
  const EtaPoint<F> power = frobenius(p, EtaPoint<F>::kBinary ? 2 : 1);
  if constexpr (EtaPoint<F>::kBinary) return {power.x + power.z, power.y + power.x, power.z};
  return {p.x * power.y + p.y * power.z, -(p.y * power.y + p.z * power.z), p.z * power.y};
}

// The third point of the chord, whose x is slope^2 - x1 - x2, negated. If the points are equal, or one has
// z = 0, it gives (0, 0, 0).
template <class F>
EtaPoint<F> chord_sum(const EtaPoint<F>& a, const EtaPoint<F>& b) {
  const F x = a.x * b.z;
  const F y = a.y * b.z;
  const F z = a.z * b.z;
  const F other_x = b.x * a.z;
  const F rise = b.y * a.z - y;
  const F run = other_x - x;
  const F run2 = square(run);
  const F run3 = run2 * run;
  const F h = square(rise) * z - run2 * (x + other_x);
  return -EtaPoint<F>{run * h, rise * (h - run2 * x) + run3 * y, run3 * z};
}

template <class F>
EtaPoint<F> complete_sum(const EtaPoint<F>& a, const EtaPoint<F>& b) {
  EtaPoint<F> sum = chord_sum(a, b);
  assign_if(sum.y.is_zero() & sum.z.is_zero(), sum, doubled(a));
  assign_if(a.z.is_zero(), sum, b);
  assign_if(b.z.is_zero(), sum, a);
  return sum;
}

// For a point of the curve that has just been loaded.
//
// The curve is the subgroup of order r, plus the 5 or 7 points over the prime field. The trace, the sum of a
// point's m Frobenius images, is infinity on the first and m times the point on the second. So the test is
// that the other m - 1 images sum to -P. A point of order r meets no exception on the way, and for any other
// an exception leaves z = 0 for good.
template <class F>
LaneMask is_in_subgroup(const EtaPoint<F>& p) {
  constexpr size_t kHalf = F::Curve::kDegree / 2;
  // The longest stride comes first, while z is 1 and need not move.
  const EtaPoint<F> two = chord_sum(p, {frobenius(p.x, kHalf), frobenius(p.y, kHalf), p.z});
  const EtaPoint<F> minus_others = -frobenius(frobenius_sum(two, kHalf, chord_sum<F>), 1);
  const auto& [x, y, z] = minus_others;
  return ((x - p.x * z).is_zero() & (y - p.y * z).is_zero() & ~z.is_zero()) | p.z.is_zero();
}

}  // namespace pairlane::core
