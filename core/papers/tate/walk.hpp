// The walk of a point through Scott's loop, from P to [r - 1] P, in Jacobian or in affine coordinates.
//
// It doubles as the order test, the paper's line 7a: a finite P of its curve has order r exactly when the
// walk ends at -P. The steps never use b, so they test points of the twist too. They are incomplete, but only
// a point outside the subgroup can meet their exceptions, and both walks remember it.
#pragma once

#include "core/curve/point.hpp"
#include "core/papers/tate/schedule.hpp"

namespace pairlane::core {

// At Q = (a, d) it is offset - slope a - scale d i. With scale = 1, the offset is y - slope x.
template <class F>
struct TateLine {
  Fp<F> offset, slope, scale;
};

// Infinity is replaced by G1's generator; returns those lanes.
template <class F>
LaneMask load_start(Affine<Fp<F>>& start, const Sources<F>& from) {
  load(start, from);
  const LaneMask infinite = is_infinity(start);
  assign_if(infinite, start.x, constant<F, F::Curve::kG1[0]>());
  assign_if(infinite, start.y, constant<F, F::Curve::kG1[1]>());
  return infinite;
}

// (x/z^2, y/z^3), as in section 4.1. An exception leaves z = 0 for good.
template <class F>
class JacobianWalk {
  using T = Fp<F>;

 public:
  // Returns the lanes whose point is infinity.
  LaneMask start(const Sources<F>& from) {
    const LaneMask infinite = load_start(start_, from);
    x_ = start_.x;
    y_ = start_.y;
    z_ = T::one();
    return infinite;
  }

  // The line may be null.
  void advance(Step step, TateLine<F>* line) { step == Step::tangent ? tangent(line) : chord(line); }

  [[nodiscard]] LaneMask ended_in_group() const {
    const T zz = square(z_);
    return equal(x_, T(start_.x * zz)) & equal(-y_, T(start_.y * T(zz * z_))) & ~is_zero(z_);
  }

 private:
  // The slope is rise / 2yz, with rise = 3 (x - z^2)(x + z^2). The line is scaled by 2y z^3.
  void tangent(TateLine<F>* line) {
    const T zz = square(z_);
    const T two_y = times<2>(y_);
    const T two_yy = two_y * y_;
    const T rise = T(times<3>(x_ - zz)) * (x_ + zz);
    const T two_xyy = x_ * two_yy;
    z_ = two_y * z_;
    if (line != nullptr) *line = {two_yy - T(rise * x_), rise * zz, z_ * zz};
    x_ = T(square(rise)) - times<4>(two_xyy);
    y_ = rise * (times<2>(two_xyy) - x_) + two_yy * times<-2>(two_yy);
  }

  // The slope is rise / (run z), and the line is taken through P, and scaled by run z.
  void chord(TateLine<F>* line) {
    const T zz = square(z_);
    const T run = T(start_.x * zz) - x_;
    const T rise = T(start_.y * T(zz * z_)) - y_;
    const T run2 = square(run);
    const T run3 = run2 * run;
    const T x_run2 = x_ * run2;
    z_ = z_ * run;
    if (line != nullptr) *line = {z_ * start_.y + rise * -start_.x, rise, z_};
    x_ = T(square(rise)) - run3 - times<2>(x_run2);
    y_ = rise * (x_run2 - x_) + run3 * -y_;
  }

  Affine<T> start_;
  T x_, y_, z_;
};

// The schoolbook steps, in two halves around an inversion that many walks share (section 4.3).
template <class F>
class AffineTateWalk {
  using T = Fp<F>;

 public:
  LaneMask start(const Sources<F>& from) {
    const LaneMask infinite = load_start(start_, from);
    t_ = start_;
    failed_ = 0;
    return infinite;
  }

  void begin(Step step, SharedInversion<F>& inversion) {
    if (step == Step::tangent) {
      rise_ = times<3>(T(square(t_.x)) - T::one());
      slot_.value = times<2>(t_.y);
    } else {
      rise_ = start_.y - t_.y;
      slot_.value = start_.x - t_.x;
    }
    failed_ |= inversion.push(slot_);
  }

  // Gives the real part of the step's line at a point whose x is a.
  T finish(Step step, SharedInversion<F>& inversion, const T& a) {
    const T slope = rise_ * inversion.pop(slot_);
    T real = t_.y - T(slope * (a + t_.x));
    const T x = T(square(slope)) - t_.x - (step == Step::tangent ? t_.x : start_.x);
    t_.y = T(slope * (t_.x - x)) - t_.y;
    t_.x = x;
    return real;
  }

  [[nodiscard]] LaneMask ended_in_group() const {
    return equal(t_.x, start_.x) & equal(-t_.y, start_.y) & ~failed_;
  }

 private:
  Affine<T> start_, t_;
  T rise_;
  typename SharedInversion<F>::Slot slot_;
  LaneMask failed_;
};

// For a point of either curve.
template <class F>
LaneMask has_order_r(const Sources<F>& from) {
  JacobianWalk<F> walk;
  walk.start(from);
  for (const Step step : TateSchedule<typename F::Curve>::kSteps) walk.advance(step, nullptr);
  return walk.ended_in_group();
}

}  // namespace pairlane::core
