// The terms in which a parameter file describes a BN or BLS12 curve, and the constants that follow from it.
//
// E: y^2 = x^3 + b over Fp. Tower: Fp2 = Fp[i]/(i^2 - kISquared), Fp12 = Fp2[w]/(w^6 - xi).
// kISquared is negative and odd, and kWords leaves at least two bits above p.
#pragma once

#include <array>

#include "core/base/modulus.hpp"
#include "core/field/weight.hpp"

namespace pairlane::core {

enum class Family : std::uint8_t { bn, bls12 };

// D: y^2 = x^3 + b/xi, which (x w^2, y w^3) maps to E. M: y^2 = x^3 + b xi, mapped by (x/w^2, y/w^3).
enum class Twist : std::uint8_t { d, m };

// Which multiple of (p^4 - p^2 + 1)/r ends the final exponentiation: 1, or the one that is fastest.
enum class HardPart : std::uint8_t { exact, multiple };

template <size_t N>
struct ComplexInt {
  Uint<N> re, im;
};

// One step of an exponentiation: x = x^(2^squarings) times the power number `entry` of the base, counted
// from 1, or times its inverse for -entry.
struct ChainStep {
  unsigned squarings;
  int entry;
};

// The non-adjacent form, lowest digit first, except that a leading 3 stays binary, which saves a doubling.
struct SignedDigits {
  explicit constexpr SignedDigits(Uint<3> n) {
    for (; !n.is_zero(); n = n / 2) {
      const bool rounds_up = n % 4 == 3 && n != Uint<3>{3};
      digit[count++] = rounds_up ? -1 : static_cast<int>(n % 2);
      if (rounds_up) n = n + Uint<3>{1};
    }
  }

  std::array<int, 192> digit{};
  size_t count = 0;
};

template <class Curve>
struct Derived {
  using Int = typename Curve::Int;
  using Complex = ComplexInt<Curve::kWords>;
  static constexpr const auto& kP = Curve::kP;

  static constexpr Complex multiply(const Complex& a, const Complex& b) {
    return {kP.add(kP.multiply(a.re, b.re),
                   kP.multiply(kP.multiply(a.im, b.im), kP.from_signed(Curve::kISquared))),
            kP.add(kP.multiply(a.re, b.im), kP.multiply(a.im, b.re))};
  }
  static constexpr Complex conjugate(const Complex& a) { return {a.re, kP.negate(a.im)}; }
  static constexpr Complex from_weight(Weight k) { return {kP.from_signed(k.re), kP.from_signed(k.im)}; }

  // The twist's b is kTwistNumerator / kTwistDenominator. Formulas clear the denominator.
  static constexpr bool kDivisive = Curve::kTwist == Twist::d;
  static constexpr Weight kTwistNumerator = kDivisive ? Weight{Curve::kB} : Curve::kXi * Curve::kB;
  static constexpr Weight kTwistDenominator = kDivisive ? Curve::kXi : Weight{1};
  static constexpr Complex kTwistB = [] {
    constexpr Weight kConjugate = kTwistDenominator.conjugate();
    const Int over_norm = kP.reciprocal(static_cast<Word>((kTwistDenominator * kConjugate).re));
    return multiply(from_weight(kTwistNumerator * kConjugate), {over_norm, {}});
  }();

  // (w^k)^(p^n) = kFrobenius[n - 1][k] w^k.
  static constexpr std::array<std::array<Complex, 6>, 3> kFrobenius = [] {
    std::array<std::array<Complex, 6>, 3> table{};
    for (size_t k = 0; k < 6; ++k) {
      table[0][k] = k == 0 ? Complex{{1}, {}} : multiply(table[0][k - 1], Curve::kGamma);
      table[1][k] = multiply(conjugate(table[0][k]), table[0][k]);
      table[2][k] = multiply(table[1][k], table[0][k]);
    }
    return table;
  }();

  // psi, which is untwist, Frobenius, twist, takes (x, y) to (conj(x) psi(2), conj(y) psi(3)).
  // The inverse of gamma^k is its conjugate over its norm, and the norms are sixth roots of unity.
  static constexpr Complex psi(size_t k) {
    return kDivisive ? kFrobenius[0][k] : multiply(conjugate(kFrobenius[0][k]), kFrobenius[1][6 - k]);
  }
};

}  // namespace pairlane::core
