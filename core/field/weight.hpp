// Small elements re + im i of Fp2: the coefficients of linear combinations, known at compile time.
#pragma once

#include <cstddef>

namespace pairlane::core {

struct Weight {
  int re;
  int im = 0;
  int i_squared = -1;  // that of the field, unless im is 0

  // The entry of the matrix that multiplies (real, imaginary) by this weight.
  [[nodiscard]] constexpr int entry(std::size_t row, std::size_t column) const {
    if (row == column) return re;
    return row == 0 ? i_squared * im : im;
  }

  // How many elements the heavier row of that matrix adds or subtracts, and how many a row subtracts.
  [[nodiscard]] constexpr unsigned total() const { return deficit(0) + (-*this).deficit(0); }
  [[nodiscard]] constexpr unsigned deficit(std::size_t row) const {
    return static_cast<unsigned>((entry(row, 0) < 0 ? -entry(row, 0) : 0) +
                                 (entry(row, 1) < 0 ? -entry(row, 1) : 0));
  }

  [[nodiscard]] constexpr Weight conjugate() const { return {re, -im, i_squared}; }
  constexpr Weight operator-() const { return *this * -1; }
  constexpr Weight operator+(Weight b) const { return {re + b.re, im + b.im, field_of(b)}; }
  constexpr Weight operator*(Weight b) const {
    return {re * b.re + field_of(b) * im * b.im, re * b.im + im * b.re, field_of(b)};
  }
  constexpr Weight operator*(int k) const { return {re * k, im * k, i_squared}; }
  [[nodiscard]] constexpr int field_of(Weight b) const { return im != 0 ? i_squared : b.i_squared; }
  constexpr bool operator==(const Weight&) const = default;
};

// Every field accepts a combination whose weights total this much, and a sum of this many Fp2 products.
inline constexpr unsigned kMaxTotalWeight = 100;
inline constexpr std::size_t kMaxProducts = 3;

}  // namespace pairlane::core
