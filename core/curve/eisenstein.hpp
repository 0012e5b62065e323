// Digits for a scalar a + b w, where w is the cube root of 1 by which (x, y) -> (beta x, y) multiplies.
//
// In base 2^width there are 4^width of them, in a hexagon around zero. The six units +-w^k turn that into
// itself, and cost a point next to nothing. So a table or a row of buckets needs only one digit of each
// orbit: a third of what signs alone would leave.
#pragma once

#include "core/base/operands.hpp"

namespace pairlane::core {

struct Eisenstein {
  std::int16_t a, b;

  static constexpr Eisenstein of(int a, int b) {
    return {static_cast<std::int16_t>(a), static_cast<std::int16_t>(b)};
  }
  [[nodiscard]] constexpr Eisenstein turned() const { return of(-b, a - b); }  // times w
};

// The first of its orbit, times w^turns, and negated or not. Zero has the first orbit's number.
struct EisensteinDigit {
  Eisenstein value;
  std::uint16_t orbit;
  std::uint8_t turns;
  bool is_negative;

  [[nodiscard]] constexpr bool is_zero() const { return value.a == 0 && value.b == 0; }
};

// Whether it is in the hexagon, and in the sixth of that from 1 up to 1 + w.
constexpr bool starts_orbit(Eisenstein z, size_t width) {
  return z.a > z.b && z.b >= 0 && std::max(2 * z.a - z.b, z.a + z.b) <= 1 << width;
}

// For parts of that many bits with their signs, and a width of 3 or more. They start within 3 * 2^(bits - 1)
// in the hexagon's norm, and a step takes n to n/2^width + 1 at most. So the last finds them inside the
// hexagon.
constexpr size_t count_digits(size_t bits, size_t width) { return bits / width + 1; }

constexpr size_t residue_of(SignedDoubleWord a, SignedDoubleWord b, size_t width) {
  return (static_cast<Word>(a) & low_bits(width)) << width | (static_cast<Word>(b) & low_bits(width));
}

// Lists the digits by their residues, in a table of zeros. Opposite edges have the same residues.
constexpr void fill_digits(std::span<EisensteinDigit> table, size_t width,
                           std::span<const Eisenstein> orbits) {
  for (size_t orbit = 0; orbit < orbits.size(); ++orbit) {
    Eisenstein z = orbits[orbit];
    for (std::uint8_t turns = 0; turns < 3; ++turns, z = z.turned()) {
      table[residue_of(-z.a, -z.b, width)] = {Eisenstein::of(-z.a, -z.b), static_cast<std::uint16_t>(orbit),
                                              turns, true};
      table[residue_of(z.a, z.b, width)] = {z, static_cast<std::uint16_t>(orbit), turns, false};
    }
  }
}

// Removes the lowest digit.
constexpr EisensteinDigit take_digit(SignedDoubleWord& a, SignedDoubleWord& b, const EisensteinDigit* table,
                                     size_t width) {
  const EisensteinDigit digit = table[residue_of(a, b, width)];
  a = (a - digit.value.a) >> width % 64;
  b = (b - digit.value.b) >> width % 64;
  return digit;
}

}  // namespace pairlane::core
