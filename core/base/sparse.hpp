// Polynomials over F2 or F3 with a few terms, known at compile time.
#pragma once

#include <array>
#include <cstddef>

namespace pairlane::core {

// sign x^exponent. Multiplying by a negative power drops the digits that fall below x^0.
struct Term {
  int exponent;
  int sign = 1;
};

// With x^m = Curve::kTail, the terms of 1/(x^m - kTail) down to x^(1 - kLength). Times a polynomial of that
// length they give its quotient by the modulus, exactly: Barrett's method needs no correction without
// carries.
template <class Curve, std::size_t kLength>
inline constexpr auto kReciprocal = [] {
  constexpr int kDegree = Curve::kDegree;
  constexpr auto kSeries = [] {
    std::array<int, kLength - kDegree> series{1};
    for (int i = 1; i < static_cast<int>(series.size()); ++i) {
      for (const Term term : Curve::kTail) {
        if (const int earlier = i - kDegree + term.exponent; earlier >= 0)
          series[i] += term.sign * series[earlier];
      }
      series[i] = (series[i] % Curve::kCharacteristic + Curve::kCharacteristic) % Curve::kCharacteristic;
    }
    return series;
  }();
  constexpr std::size_t kCount = [&] {
    std::size_t count = 0;
    for (const int digit : kSeries) count += digit != 0 ? 1 : 0;
    return count;
  }();
  std::array<Term, kCount> terms{};
  for (std::size_t i = 0, k = 0; i < kSeries.size(); ++i) {
    if (kSeries[i] != 0) terms[k++] = {-kDegree - static_cast<int>(i), kSeries[i] == 1 ? 1 : -1};
  }
  return terms;
}();

}  // namespace pairlane::core
