// The arithmetic of RFC 9380's hashes to a BLS12 curve, to its twist, and to a BN curve: T is Fp<F> or
// Fp2<F>.
#pragma once

#include <span>

#include "core/curve/params/bls12_381_isogenies.hpp"
#include "core/curve/point.hpp"

namespace pairlane::core {

// The RFC's sgn0: the parity of the lowest part that is not zero.
template <class T>
LaneMask is_odd(const T& value) {
  using F = typename T::Field;
  constexpr size_t kWords = F::Curve::kWords;
  Word words[F::kLanes][T::kDegree * kWords];
  Destinations<F> to;
  for (size_t j = 0; j < F::kLanes; ++j) to.lane[j] = words[j];
  store(to, 0, value);
  LaneMask odd = 0;
  for (size_t j = 0; j < F::kLanes; ++j) {
    const Word highest = words[j][(T::kDegree - 1) * kWords] & mask_of(all_zero(words[j], kWords));
    odd |= static_cast<LaneMask>((words[j][0] | highest) & 1) << j;
  }
  return odd;
}

// Shallue and van de Woestijne's map (section 6.6.1), with Z = 1, to y^2 = g(x) = x^3 + 3.
//
// The RFC tests g(x1) and g(x2) for squares, and then takes a root: three powers. Two will do, because
// g(x3) = g(x1) g(x2) (w^3/4)^2 where x3 = 1 + w^2 (from their paper of 2006). If neither is a square,
// their candidates are roots of their negatives, and so give a root of g(x3). Where the RFC's inv0 gives 0,
// x1 is -1/2, which is on the curve.
template <class F>
Affine<Fp<F>> map_svdw(const Fp<F>& u) {
  using T = Fp<F>;
  using Curve = typename F::Curve;
  static_assert(Curve::kB == 3);
  constexpr auto& kP = Curve::kP;
  constexpr auto kC3 = kP.add(kP.multiply({4}, Curve::kBeta), {2});  // sqrt(-12)
  static_assert(kC3 % 2 == 0);

  const T one = T::one();
  const T t = times<4>(T(square(u)));
  const T sum = one + t;
  const T difference = one - t;
  const T over_both = inverse(T(sum * difference));
  const T offset = T(T(u * difference) * over_both) * constant<F, kC3>();
  const T w = T(T(square(sum)) * over_both) *
              constant<F, kP.multiply(kC3, kP.add(kP.reciprocal(3), kP.reciprocal(3)))>();
  const T middle = constant<F, kP.negate(kP.reciprocal(2))>();

  const T x[] = {middle - offset, middle + offset};
  const T g[] = {Equation<T>::y_squared(x[0]), Equation<T>::y_squared(x[1])};
  T y[] = {g[0], g[1]};
  root_candidates(std::span<T>(y));

  const T w_squared = square(w);
  Affine<T> point{one + w_squared, T(T(y[0] * y[1]) * T(w * w_squared)) * constant<F, kP.reciprocal(4)>()};
  for (const size_t k : {1, 0}) {
    const LaneMask is_square = equal(T(square(y[k])), g[k]);
    assign_if(is_square, point.x, x[k]);
    assign_if(is_square, point.y, y[k]);
  }
  assign_if(is_odd(u) ^ is_odd(point.y), point.y, T(-point.y));
  return point;
}

// The simplified SWU map (section 6.6.2), and then the isogeny.
template <class T>
class SwuMap {
  using F = typename T::Field;
  using Curve = typename F::Curve;
  using Source = IsogenousCurve<Curve, T::kDegree>;
  static constexpr size_t kWords = T::kDegree * Curve::kWords;

 public:
  // Up to kMaxRoots elements. An element is a square exactly when its norm is, and where the norm is not, the
  // candidate for its root is a root of minus the norm. So one power both chooses x and gives the root of a
  // norm.
  static void map(std::span<const T> u, Projective<T>* images) {
    const size_t count = u.size();
    T x[kMaxRoots];
    T y[kMaxRoots];
    Fp<F> norms[kMaxRoots];
    Fp<F> roots[kMaxRoots];
    for (size_t n = 0; n < count; ++n) {
      x[n] = first_candidate(u[n]);
      roots[n] = norms[n] = norm(y_squared(x[n]));
    }
    root_candidates(std::span(roots, count));
    for (size_t n = 0; n < count; ++n) {
      move_to_second_candidate(~equal(Fp<F>(square(roots[n])), norms[n]), u[n], x[n], roots[n]);
      y[n] = y_squared(x[n]);
    }
    roots_from_norms(std::span(y, count), roots);
    for (size_t n = 0; n < count; ++n) {
      assign_if(is_odd(u[n]) ^ is_odd(y[n]), y[n], T(-y[n]));
      images[n] = isogeny({x[n], y[n]});
    }
  }

 private:
  static T element(std::span<const Word> table, size_t index = 0) {
    T value;
    load(value, Sources<F>::all(table.data()), index);
    return value;
  }

  static T y_squared(const T& x) {
    return T(T(T(square(x)) + element(Source::kA)) * x) + element(Source::kB);
  }

  static T first_candidate(const T& u) {
    const T one = T::one();
    const T t = times<Source::kZ>(T(square(u)));
    const T sum = T(square(t)) + t;
    T divisor = -sum;
    assign_if(is_zero(sum), divisor, T(times<Source::kZ>(one)));
    return T(element(Source::kB) * T(sum + one)) * inverse(T(element(Source::kA) * divisor));
  }

  // With t = Z u^2 it is t x, whose y^2 is t^3 times that of x.
  static void move_to_second_candidate(LaneMask lanes, const T& u, T& x, Fp<F>& norm_root) {
    const T t = times<Source::kZ>(T(square(u)));
    const Fp<F> factor = Fp<F>(norm(T(t * u))) * constant<F, Source::kRootOfMinusNormZ>();
    assign_if(lanes, x, T(t * x));
    assign_if(lanes, norm_root, Fp<F>(norm_root * factor));
  }

  struct Evaluation {
    T value, derivative;
  };

  static Evaluation horner(std::span<const Word> coefficients, const T& x) {
    Evaluation at{element(coefficients), T::zero()};
    for (size_t k = 1; k < coefficients.size() / kWords; ++k) {
      at.derivative = T(at.derivative * x) + at.value;
      at.value = T(at.value * x) + element(coefficients, k);
    }
    return at;
  }

  // The kernel gets z = 0.
  static Projective<T> isogeny(const Affine<T>& point) {
    const auto [n, n_prime] = horner(Source::kNumerator, point.x);
    const auto [h, h_prime] = horner(Source::kKernel, point.x);
    const T slope = n_prime * h + n * T(times<-2>(h_prime));
    return {n * h, T(point.y * element(Source::kScale)) * slope, T(square(h)) * h};
  }
};

// The RFC's multiple h_eff: 1 - u on the curve, and on the twist (u^2 - u - 1) + (u - 1) psi + 2 psi^2
// (Budroni and Pintore, 2017). With m = |u| = -u, that is m (m + 1 - psi) + (2 psi - 1) psi - 1.
template <class T>
void clear_cofactor(Projective<T>& point) {
  static_assert(T::Field::Curve::kSeedIsNegative);
  Projective<T> result = times_absolute_seed(point);
  add_point(result, point);
  if constexpr (T::kDegree == 2) {
    const Projective<T> image = psi(point);
    add_point(result, negated(image));
    result = times_absolute_seed(result);
    Projective<T> twice = psi(image);
    double_point(twice);
    add_point(point, image);
    add_point(result, twice);
    add_point(result, negated(point));
  }
  point = result;
}

}  // namespace pairlane::core
