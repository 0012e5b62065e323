// Polynomials over F2 and F3, in bit planes, over any layout of core/papers/eta/layout.hpp.
//
// F2 has one plane. F3 has two: the digits that are 1, and those that are -1. Digits past a polynomial's
// length are zero.
#pragma once

#include <algorithm>

#include "core/base/sparse.hpp"
#include "core/papers/eta/layout.hpp"

namespace pairlane::core {

// One vector of each plane.
template <class L, size_t kPlanes>
struct Digits {
  using Vec = typename L::Vec;
  Vec plane[kPlanes];

  // In F3, Kawahara, Aoki and Takagi's six instructions (Pairing 2008), or seven where there is no and-not.
  Digits operator+(const Digits& other) const {
    const Vec* a = plane;
    const Vec* b = other.plane;
    if constexpr (kPlanes == 1) {
      return {{a[0] ^ b[0]}};
    } else if constexpr (L::kWidth == 1) {
      const Vec t = (a[0] | b[1]) ^ (a[1] | b[0]);
      return {{(a[1] | b[1]) ^ t, (a[0] | b[0]) ^ t}};
    } else {
      const Vec plus = a[0] ^ b[0];
      const Vec minus = a[1] ^ b[1];
      return {{L::Lanes::and_not(plus ^ a[1], minus), L::Lanes::and_not(minus ^ a[0], plus)}};
    }
  }

  Digits operator-() const {
    if constexpr (kPlanes == 2) return {{plane[1], plane[0]}};
    return *this;
  }
};

template <class L, size_t kPlanes, size_t kLength>
struct Polynomial {
  using Vec = typename L::Vec;
  static constexpr size_t kVectors = (kLength + L::kBitsEach - 1) / L::kBitsEach;

  Vec plane[kPlanes][kVectors];

  // The polynomial whose vector n is digits(n), less what passes the length.
  template <class Function>
  static Polynomial from(Function digits) {
    Polynomial result;
    unroll<kVectors>([&](auto n) { result.set(n, digits(n)); });
    result.trim();
    return result;
  }

  Digits<L, kPlanes> operator[](size_t n) const {
    Digits<L, kPlanes> digits;
    PAIRLANE_UNROLL
    for (size_t p = 0; p < kPlanes; ++p) digits.plane[p] = plane[p][n];
    return digits;
  }

  void set(size_t n, const Digits<L, kPlanes>& digits) {
    PAIRLANE_UNROLL
    for (size_t p = 0; p < kPlanes; ++p) plane[p][n] = digits.plane[p];
  }

  void trim() {
    const Vec mask = L::pattern([](size_t j) {
      const size_t first = (kVectors - 1) * L::kBitsEach + 64 * j;
      return first + 64 <= kLength ? ~Word{0} : low_bits(kLength - std::min(first, kLength));
    });
    PAIRLANE_UNROLL
    for (size_t p = 0; p < kPlanes; ++p) plane[p][kVectors - 1] &= mask;
  }

  static constexpr bool has_digits_from(int first) {
    return first < static_cast<int>(kLength) && first + static_cast<int>(L::kBitsEach) > 0;
  }

  // A vector of digits from that of x^kFirst up, which need not start a word nor lie within the length.
  template <int kFirst>
  [[nodiscard]] Digits<L, kPlanes> window() const {
    constexpr int kShift = kFirst & 63;
    constexpr int kWord = (kFirst - kShift) / 64;
    Digits<L, kPlanes> digits;
    PAIRLANE_UNROLL
    for (size_t p = 0; p < kPlanes; ++p) {
      digits.plane[p] = L::template words<kWord>(plane[p]) >> kShift;
      if constexpr (kShift > 0) digits.plane[p] |= L::template words<kWord + 1>(plane[p]) << (64 - kShift);
    }
    return digits;
  }
};

// A polynomial times a sparse one, as a term of sum().
template <auto kTerms, class P>
struct SparseProduct {
  const P& factor;

  template <int kFirst, class Sum>
  void add_window(Sum& sum, bool& started) const {
    unroll<kTerms.size()>([&](auto k) {
      if constexpr (constexpr Term kTerm = kTerms[k]; P::has_digits_from(kFirst - kTerm.exponent)) {
        Sum digits = factor.template window<kFirst - kTerm.exponent>();
        if (kTerm.sign < 0) digits = -digits;
        sum = std::exchange(started, true) ? sum + digits : digits;
      }
    });
  }
};

template <auto kTerms, class P>
SparseProduct<kTerms, P> times_sparse(const P& a) {
  return {a};
}

// a x^kExponent.
template <int kExponent, class P>
auto shifted(const P& a) {
  return times_sparse<std::array{Term{kExponent}}>(a);
}

// The sum of sparse products, modulo x^kLength.
template <size_t kLength, auto kTerms, class L, size_t kPlanes, size_t kAny, class... Rest>
Polynomial<L, kPlanes, kLength> sum(SparseProduct<kTerms, Polynomial<L, kPlanes, kAny>> first, Rest... rest) {
  return Polynomial<L, kPlanes, kLength>::from([&](auto n) {
    constexpr int kFirst = n * L::kBitsEach;
    Digits<L, kPlanes> digits{};
    bool started = false;
    first.template add_window<kFirst>(digits, started);
    (rest.template add_window<kFirst>(digits, started), ...);
    return digits;
  });
}

// The remainder by the curve's modulus: c - q (x^m - tail), where only the low m digits of anything matter.
template <class Curve, class L, size_t kPlanes, size_t kLength>
Polynomial<L, kPlanes, Curve::kDegree> reduce(const Polynomial<L, kPlanes, kLength>& c) {
  const auto q =
      sum<std::min(Curve::kDegree, kLength - Curve::kDegree)>(times_sparse<kReciprocal<Curve, kLength>>(c));
  return sum<Curve::kDegree>(shifted<0>(c), times_sparse<Curve::kTail>(q));
}

// even(x^2) + x odd(x^2) over F2.
template <size_t kLength, class L, size_t kHalf>
Polynomial<L, 1, kLength> zip(const Polynomial<L, 1, kHalf>& even, const Polynomial<L, 1, kHalf>& odd) {
  Polynomial<L, 1, kLength> result;
  unroll<(result.kVectors + 1) / 2>([&](auto n) {
    typename L::Vec a = even.plane[0][n];
    typename L::Vec b = odd.plane[0][n];
    L::zip(a, b);
    result.plane[0][2 * n] = a;
    if constexpr (2 * n + 1 < Polynomial<L, 1, kLength>::kVectors) result.plane[0][2 * n + 1] = b;
  });
  return result;
}

template <class L, size_t kLength>
std::array<Polynomial<L, 1, (kLength + 1) / 2>, 2> unzip(const Polynomial<L, 1, kLength>& x) {
  std::array<Polynomial<L, 1, (kLength + 1) / 2>, 2> halves;
  unroll<(Polynomial<L, 1, kLength>::kVectors + 1) / 2>([&](auto n) {
    typename L::Vec a = x.plane[0][2 * n];
    typename L::Vec b = L::template words<(2 * n + 1) * L::kWordsEach>(x.plane[0]);
    L::unzip(a, b);
    halves[0].plane[0][n] = a;
    halves[1].plane[0][n] = b;
  });
  return halves;
}

}  // namespace pairlane::core
