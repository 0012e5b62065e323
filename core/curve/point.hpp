// The group law on E(Fp) and on the twist E'(Fp2): T is Fp<F> or Fp2<F>.
//
// The formulas are Renes, Costello and Batina's ("Complete addition formulas for prime order elliptic
// curves", 2016, a = 0). Both groups have odd order, so they hold for every input, infinity included.
// With b = n/d, each is multiplied through by d^2, which leaves b nothing but small weights.
#pragma once

#include <utility>

#include "core/curve/params/parameters.hpp"
#include "core/field/roots.hpp"

namespace pairlane::core {

// (0, 0), which is on neither curve, stands for infinity.
template <class T>
struct Affine {
  T x, y;
};

// (x/z, y/z). Infinity is (0, 1, 0).
template <class T>
struct Projective {
  T x, y, z;

  static Projective infinity() { return {T::zero(), T::one(), T::zero()}; }
};

template <class T>
struct Equation {
  using Curve = typename T::Field::Curve;
  static constexpr Weight kN = T::kDegree == 1 ? Weight{Curve::kB} : Derived<Curve>::kTwistNumerator;
  static constexpr Weight kD = T::kDegree == 1 ? Weight{1} : Derived<Curve>::kTwistDenominator;

  static T b() {
    if constexpr (T::kDegree == 1) {
      return constant<typename T::Field, typename Curve::Int{Curve::kB}>();
    } else {
      return constant<typename T::Field, Derived<Curve>::kTwistB>();
    }
  }

  static T y_squared(const T& x) { return T(T(square(x)) * x) + b(); }
};

template <class T, class F>
void load(Affine<T>& out, const Sources<F>& from) {
  load(out.x, from, 0);
  load(out.y, from, 1);
}

template <class T, class F>
void store(const Destinations<F>& to, const Projective<T>& point) {
  const T scale = inverse(point.z);
  store(to, 0, T(point.x * scale));
  store(to, 1, T(point.y * scale));
}

template <class T>
LaneMask is_infinity(const Affine<T>& point) {
  return is_zero(point.x) & is_zero(point.y);
}

// Infinity counts.
template <class T>
LaneMask is_on_curve(const Affine<T>& point) {
  return equal(T(square(point.y)), Equation<T>::y_squared(point.x)) | is_infinity(point);
}

// For a point of any three coordinates.
template <class Point>
requires requires(Point point) { point.z; }
void assign_if(LaneMask mask, Point& out, const Point& value) {
  assign_if(mask, out.x, value.x);
  assign_if(mask, out.y, value.y);
  assign_if(mask, out.z, value.z);
}

template <class T>
inline constexpr Word kInfinityWords[2 * T::kDegree * T::Field::Curve::kWords]{};

// As (x/R, y/R, 1/R), which needs no multiplication.
template <class T, class F>
void load(Projective<T>& out, const Sources<F>& from) {
  LaneMask infinite = 0;
  for (size_t j = 0; j < F::kLanes; ++j)
    infinite |= LaneMask{all_zero(from.lane[j], std::size(kInfinityWords<T>))} << j;
  load_raw(out.x, from, 0);
  load_raw(out.y, from, 1);
  const Fp<F> over_r = raw_one<F>();
  out.z = T::zero();
  assign_if(infinite, out.y.part(0), over_r);
  assign_if(infinite ^ kAllLanes<F>, out.z.part(0), over_r);
}

// False where z = 0.
template <class T>
LaneMask equal(const Projective<T>& a, const Affine<T>& b) {
  T x;
  T y;
  together(set(x, b.x * a.z), set(y, b.y * a.z));
  return equal(a.x, x) & equal(a.y, y) & ~is_zero(a.z);
}

// With B = d y^2 and E = 3n z^2, the double is (2d xy (B - 3E), (B + 3E)^2 - 12 E^2, 4B 2d yz).
// The Miller loop takes its tangent from the same values, so the products come in two open stages.
template <class T>
class Doubling {
  static constexpr Weight kN = Equation<T>::kN;
  static constexpr Weight kD = Equation<T>::kD;

 public:
  template <class... More>
  PAIRLANE_INLINE explicit Doubling(Projective<T>& point, const More&... more) : point_(point) {
    together(set(yy_, square(point.y)), set(e_, square(point.z)), set(xy_, point.x * point.y),
             set(yz_, point.y * point.z), more...);
    yz_ = times<kD * 2>(yz_);
    e_ = times<kN * 3>(e_);
  }

  [[nodiscard]] const T& two_d_yz() const { return yz_; }
  [[nodiscard]] auto b() const { return times<kD>(yy_); }
  [[nodiscard]] const T& e() const { return e_; }

  template <class... More>
  PAIRLANE_INLINE void finish(const More&... more) {
    const T sum = b() + times<3>(e());
    const T difference = b() - times<3>(e());
    together(set(point_.y, sum * sum + e_ * times<-12>(e_)), set(point_.x, times<kD * 2>(xy_) * difference),
             set(point_.z, times<4>(b()) * yz_), more...);
  }

 private:
  Projective<T>& point_;
  T xy_, yz_, yy_, e_;
};

template <class T>
void double_point(Projective<T>& point) {
  Doubling<T>(point).finish();
}

template <class T>
void add_point(Projective<T>& a, const Projective<T>& b) {
  constexpr Weight kN = Equation<T>::kN;
  constexpr Weight kD = Equation<T>::kD;
  T xx;
  T yy;
  T zz;
  T xy;
  T yz;
  T xz;
  together(set(xy, T(a.x + a.y) * T(b.x + b.y)), set(yz, T(a.y + a.z) * T(b.y + b.z)),
           set(xz, T(a.x + a.z) * T(b.x + b.z)), set(xx, a.x * b.x), set(yy, a.y * b.y), set(zz, a.z * b.z));
  const T sum = times<kD>(yy) + times<kN * 3>(zz);
  const T difference = times<kD>(yy) - times<kN * 3>(zz);
  xy = times<kD>(xy - xx - yy);
  yz = times<kD>(yz - yy - zz);
  xz = times<kN * 3>(xz - xx - zz);
  xx = times<kD * 3>(xx);
  together(set(a.x, xy * difference + yz * -xz), set(a.y, sum * difference + xx * xz),
           set(a.z, yz * sum + xx * xy));
}

// (x/z^2, y/2z^3), and never infinity. The doubled y spares the formulas a halving. They do not use b.
template <class T>
struct Jacobian {
  T x, y, z;
};

template <class T>
void double_point(Jacobian<T>& point) {
  auto& [x, y, z] = point;
  T slope;
  T yy;
  T xyy;
  together(set(slope, square(x)), set(yy, square(y)));
  together(set(xyy, x * yy), set(z, y * z));
  slope = times<3>(slope);
  x = T(square(slope)) - times<2>(xyy);
  y = slope * times<2>(xyy - x) + yy * -yy;
}

// Adds a point with another x, whose y is doubled too. Returns the factor by which z has grown.
template <class T>
T add_distinct(Jacobian<T>& point, const Affine<T>& other) {
  auto& [x, y, z] = point;
  T run;
  T rise;
  const T zz = square(z);
  together(set(run, other.x * zz), set(rise, z * zz));
  run = run - x;
  const T growth = times<2>(run);
  together(set(rise, other.y * rise), set(z, z * growth));
  rise = rise - y;
  T gg;
  T rr;
  together(set(gg, square(growth)), set(rr, square(rise)));
  T cube;
  T xgg;
  together(set(cube, run * gg), set(xgg, x * gg));
  x = rr - cube - times<2>(xgg);
  y = rise * times<2>(xgg - x) + cube * times<-2>(y);
  return growth;
}

// A long run goes through Jacobian coordinates, where a doubling has a product less. It also has a stage
// more, which a field that packs products into lanes would pay for.
template <class T>
void double_repeatedly(Projective<T>& point, size_t count) {
  if constexpr (!T::Field::kPacksProducts) {
    if (count >= 8) {
      auto& [x, y, z] = point;
      const LaneMask infinite = is_zero(z);
      Jacobian<T> run{x * z, times<2>(y) * T(square(z)), z};
      for (; count > 0; --count) double_point(run);
      x = times<2>(run.x) * run.z;
      y = run.y;
      z = times<2>(run.z) * T(square(run.z));
      assign_if(infinite, y, T::one());
    }
  }
  for (; count > 0; --count) double_point(point);
}

template <class T>
Projective<T> negated(const Projective<T>& point) {
  return {point.x, -point.y, point.z};
}

template <class T>
Projective<T> times_absolute_seed(const Projective<T>& point) {
  constexpr auto kSeed = T::Field::Curve::kSeed;
  Projective<T> multiple = point;
  size_t doublings = 0;
  for (size_t bit = kSeed.bit_length() - 1; bit-- > 0;) {
    ++doublings;
    if (kSeed.bits(bit, 1) == 0) continue;
    double_repeatedly(multiple, std::exchange(doublings, 0));
    add_point(multiple, point);
  }
  double_repeatedly(multiple, doublings);
  return multiple;
}

// Untwist, Frobenius, twist. On G2 it is multiplication by p.
template <class F>
Affine<Fp2<F>> psi(const Affine<Fp2<F>>& q) {
  using Constants = Derived<typename F::Curve>;
  Affine<Fp2<F>> image;
  together(set(image.x, conjugate(q.x) * constant<F, Constants::psi(2)>()),
           set(image.y, conjugate(q.y) * constant<F, Constants::psi(3)>()));
  return image;
}

template <class F>
Projective<Fp2<F>> psi(const Projective<Fp2<F>>& q) {
  const auto [x, y] = psi(Affine<Fp2<F>>{q.x, q.y});
  return {x, y, conjugate(q.z)};
}

// A cube root of 1 in Fp. On G1 it is beta. On G2 the square of psi multiplies x by it, and y by -1.
template <class T>
inline constexpr auto kTurningFactor = [] {
  using Constants = Derived<typename T::Field::Curve>;
  if constexpr (T::kDegree == 1) {
    return T::Field::Curve::kBeta;
  } else {
    return Constants::multiply(Constants::conjugate(Constants::psi(2)), Constants::psi(2)).re;
  }
}();

// Applies the group's endomorphism `count` times: (x, y) -> (beta x, y) once at most, or psi up to thrice.
template <template <class> class Point, class T>
void apply_endomorphism(Point<T>& point, size_t count) {
  if (count >= T::kDegree) point.x = point.x * constant<typename T::Field, kTurningFactor<T>>();
  if constexpr (T::kDegree == 2) {
    if (count >= 2) point.y = -point.y;
    if (count % 2 == 1) point = psi(point);
  }
}

// For a point of a BLS12 curve or of its twist. (beta x, y) = [-u^2] P exactly on G1, and psi(Q) = [u] Q
// exactly on G2 (Scott, "A note on group membership tests for G1, G2 and GT on BLS pairing-friendly curves").
template <class T>
LaneMask is_in_bls12_subgroup(const Affine<T>& point) {
  using F = typename T::Field;
  const Projective<T> multiple = times_absolute_seed(Projective<T>{point.x, point.y, T::one()});
  if constexpr (T::kDegree == 1) {
    const Affine<T> image{point.x * constant<F, F::Curve::kBeta>(), -point.y};
    return equal(times_absolute_seed(multiple), image) | is_infinity(point);
  } else {
    return equal(F::Curve::kSeedIsNegative ? negated(multiple) : multiple, psi(point)) | is_infinity(point);
  }
}

}  // namespace pairlane::core
