// The Frobenius map and its inverse: squares and square roots in characteristic 2, cubes and cube roots in 3.
// Both are linear, and only move digits. Shifts and masks do that on whole vectors, with no table.
#pragma once

#include "core/papers/eta/polynomial.hpp"

namespace pairlane::core {

// For x^m = x^k + 1 with m odd. With a = low + x^((m + 1)/2) high, the square is low^2 + (x + x^(k + 1))
// high^2, and low^2 + x high^2 is the two halves interleaved.
template <class Curve, class L>
auto power_p(const Polynomial<L, 1, Curve::kDegree>& a) {
  constexpr int kHalf = (Curve::kDegree + 1) / 2;
  constexpr int kMiddle = Curve::kTail[0].exponent;
  static_assert(Curve::kDegree % 2 == 1 && Curve::kTail.size() == 2);
  const auto both = zip<Curve::kDegree>(sum<kHalf>(shifted<0>(a)), sum<kHalf>(shifted<-kHalf>(a)));
  const auto high = both.from([&](auto n) { return Digits<L, 1>{{both.plane[0][n] & 0xaaaaaaaaaaaaaaaa}}; });
  return reduce<Curve>(sum<Curve::kDegree + kMiddle>(shifted<0>(both), shifted<kMiddle>(high)));
}

// The root of even(x^2) + x odd(x^2) is even + x^(1/2) odd, which is short enough as it stands.
template <class Curve, class L>
auto root_p(const Polynomial<L, 1, Curve::kDegree>& a) {
  static_assert(Curve::kSquareRoot[0].exponent + Curve::kDegree / 2 <= Curve::kDegree);
  const auto [even, odd] = unzip(a);
  return sum<Curve::kDegree>(shifted<0>(even), times_sparse<Curve::kSquareRoot>(odd));
}

// Cubing sends bit i of a word to bit 3i of three words. As 3 is prime to 64, that is a permutation of the
// word, i to 3i modulo 64, and then a choice of every third bit.
template <class L>
struct Tripling {
  using Vec = typename L::Vec;

  // Bit k of 3i is bit k of i, flipped or not according to the bits below. So the steps go from the top.
  static Vec permute(Vec x) {
    unroll<5>([&](auto k) { flip<32U / (1U << k)>(x); });
    return x;
  }

  static Vec unpermute(Vec x) {
    unroll<5>([&](auto k) { flip<2U << k>(x); });
    return x;
  }

  // The bits of word number `word` that stand for powers of x^3.
  static constexpr Word cubes_in(size_t word) { return 0x9249249249249249 << (3 - word % 3) % 3; }

 private:
  template <unsigned kDistance>
  static void flip(Vec& x) {
    constexpr Word kLower = [] {
      Word mask = 0;
      for (unsigned i = 0; i < 64; ++i) mask |= Word{(~i & 3 * (i % kDistance) & kDistance) != 0} << i;
      return mask;
    }();
    const Vec moved = ((x >> kDistance) ^ x) & kLower;
    x ^= moved ^ moved << kDistance;
  }
};

template <class Curve, class L>
auto power_p(const Polynomial<L, 2, Curve::kDegree>& a) {
  Polynomial<L, 2, Curve::kDegree> permuted;
  unroll<permuted.kVectors>([&](auto n) {
    permuted.set(n, {{Tripling<L>::permute(a.plane[0][n]), Tripling<L>::permute(a.plane[1][n])}});
  });
  return reduce<Curve>(Polynomial<L, 2, 3 * Curve::kDegree - 2>::from([&](auto n) {
    constexpr int kFirst = n * L::kWordsEach;
    const auto mask = L::pattern([](size_t j) { return Tripling<L>::cubes_in(kFirst + j); });
    return Digits<L, 2>{{L::template words<kFirst, 1, 3>(permuted.plane[0]) & mask,
                         L::template words<kFirst, 1, 3>(permuted.plane[1]) & mask}};
  }));
}

// The digits of x^kResidue, x^(kResidue + 3), x^(kResidue + 6) and so on.
template <unsigned kResidue, class L, size_t kLength>
auto every_third(const Polynomial<L, 2, kLength>& a) {
  return Polynomial<L, 2, (kLength + 2) / 3>::from([&](auto n) {
    Digits<L, 2> digits{};
    unroll<2>([&](auto p) {
      typename L::Vec x{};
      unroll<3>([&](auto k) {
        x |= L::template words<3 * n * L::kWordsEach + k, 3>(a.plane[p]) &
             Tripling<L>::cubes_in(k + 3 - kResidue);
      });
      if constexpr (kResidue > 0) x = x >> kResidue | x << (64 - kResidue);
      digits.plane[p] = Tripling<L>::unpermute(x);
    });
    return digits;
  });
}

// The root of a0(x^3) + x a1(x^3) + x^2 a2(x^3) is a0 + x^(1/3) a1 + x^(2/3) a2 (Barreto, 2004).
template <class Curve, class L>
auto root_p(const Polynomial<L, 2, Curve::kDegree>& a) {
  constexpr size_t kLength = Curve::kCubeRoot[0].exponent + (Curve::kDegree + 2) / 3;
  return reduce<Curve>(sum<kLength>(shifted<0>(every_third<0>(a)),
                                    times_sparse<Curve::kCubeRoot>(every_third<1>(a)),
                                    times_sparse<Curve::kCubeRootSquared>(every_third<2>(a))));
}

}  // namespace pairlane::core
