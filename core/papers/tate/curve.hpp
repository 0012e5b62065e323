// The two curves y^2 = x^3 - 3x + b of the Tate pairing, both over Fp: b is B for G1, and -B for G2.
#pragma once

#include "core/curve/point.hpp"
#include "pairlane/types.hpp"

namespace pairlane::core {

template <class Field, Group kGroup>
struct MinusThreeCurve {
  using F = Field;
  using T = Fp<F>;
  using Element = Projective<T>;
  using Curve = typename F::Curve;
  static constexpr auto kB = kGroup == Group::g1 ? Curve::kB : Curve::kP.negate(Curve::kB);

  static T y_squared(const T& x) { return T(T(x * x) * x) - times<3>(x) + constant<F, kB>(); }

  // Infinity counts.
  static LaneMask contains(const Affine<T>& point) {
    return equal(T(point.y * point.y), y_squared(point.x)) | is_infinity(point);
  }

  static Element identity() { return Element::infinity(); }
  static Element read(const Sources<F>& from) {
    Element point;
    load(point, from);
    return point;
  }

  // Renes, Costello and Batina's addition for a = -3. It holds unless the two points differ by one of order
  // 2, so for every input in a group of odd order.
  static void multiply(Element& p, const Element& q) {
    const T b = constant<F, kB>();
    const T xx = p.x * q.x;
    const T yy = p.y * q.y;
    const T zz = p.z * q.z;
    const T xy = p.x * q.y + p.y * q.x;
    const T yz = p.y * q.z + p.z * q.y;
    const T xz = p.x * q.z + p.z * q.x;
    const T b_zz = b * zz;
    const T sum = yy + times<3>(b_zz - xz);
    const T difference = yy - times<3>(b_zz - xz);
    const T s = times<3>(T(b * xz) - xx - times<3>(zz));
    const T t = times<3>(xx - zz);
    p.x = xy * difference + yz * -s;
    p.y = sum * difference + t * s;
    p.z = yz * sum + t * xy;
  }

  static void square(Element& p) { multiply(p, p); }

  // The simplified map of Shallue, van de Woestijne and Ulas, for p = 3 mod 4 (Brier and others, 2010): one
  // of x = (b/3)(1 + 1/(t^4 - t^2)) and -t^2 x has a point, since their y^2 differ by the factor -t^6. For t
  // in {0, 1, -1} that fails, and the generator stands in.
  static Affine<T> map(const T& t) {
    const T tt = t * t;
    const T denominator = T(tt * tt) - tt;
    const T x =
        constant<F, Curve::kP.multiply(kB, Curve::kP.reciprocal(3))>() * (inverse(denominator) + T::one());
    const T wanted = y_squared(x);
    T root = wanted;
    root_candidates<F>({&root, 1});
    Affine<T> point{T(-tt) * x, T(tt * t) * root};
    const LaneMask is_first = equal(T(root * root), wanted);
    assign_if(is_first, point.x, x);
    assign_if(is_first, point.y, root);
    assign_if(is_zero(denominator), point.x,
              constant<F, (kGroup == Group::g1 ? Curve::kG1 : Curve::kG2)[0]>());
    assign_if(is_zero(denominator), point.y,
              constant<F, (kGroup == Group::g1 ? Curve::kG1 : Curve::kG2)[1]>());
    return point;
  }
};

}  // namespace pairlane::core
