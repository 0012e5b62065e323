// Splits a scalar by an endomorphism: in two on G1 (Gallant, Lambert and Vanstone, 2001), and in four on G2
// (Galbraith and Scott, 2008). Nothing here branches on a scalar.
//
// The endomorphisms are those of point.hpp: (x, y) -> (beta x, y) on G1, and psi on G2.
#pragma once

#include "core/base/operands.hpp"
#include "core/curve/params/parameters.hpp"

namespace pairlane::core {

// The coefficients of a polynomial in the seed u, lowest first.
using SeedPolynomial = std::array<int, 4>;

// The endomorphism's eigenvalue, and a short basis of the splits of zero.
template <Family kFamily, size_t kParts>
struct Lattice;

template <>
struct Lattice<Family::bls12, 2> {
  static constexpr SeedPolynomial kLambda{0, 0, -1};
  static constexpr SeedPolynomial kBasis[2][2] = {{{0, 0, 1}, {1}}, {{1}, {1, 0, -1}}};
};

template <>
struct Lattice<Family::bls12, 4> {
  static constexpr SeedPolynomial kLambda{0, 1};
  static constexpr SeedPolynomial kBasis[4][4] = {
      {{0, 1}, {-1}, {}, {}}, {{}, {0, 1}, {-1}, {}}, {{}, {}, {0, 1}, {-1}}, {{1}, {}, {-1}, {0, 1}}};
};

template <>
struct Lattice<Family::bn, 2> {
  static constexpr SeedPolynomial kLambda{1, 6, 18, 36};
  static constexpr SeedPolynomial kBasis[2][2] = {{{1, 2}, {0, -2, -6}}, {{1, 4, 6}, {1, 2}}};
};

template <>
struct Lattice<Family::bn, 4> {
  static constexpr SeedPolynomial kLambda{0, 0, 6};
  static constexpr SeedPolynomial kBasis[4][4] = {{{1, 2}, {}, {0, 2}, {1}},
                                                  {{0, 2}, {1, 1}, {0, -1}, {0, 1}},
                                                  {{1, 1}, {0, 1}, {0, 1}, {0, -2}},
                                                  {{1, 2}, {0, -1}, {-1, -1}, {0, -1}}};
};

// Babai's rounding: (k, 0, ...) less the nearest point of the lattice.
template <class Curve, size_t kParts>
class Decomposition {
  using L = Lattice<Curve::kFamily, kParts>;
  using Signed = Uint<8>;  // in two's complement

  static constexpr Signed kOrder = Curve::kOrder.template resized<8>();
  static constexpr size_t kFractionBits = 288;

  static constexpr bool is_negative(const Signed& x) { return x.bits(511, 1) != 0; }
  static constexpr Signed magnitude(const Signed& x) { return is_negative(x) ? Signed{} - x : x; }

  static constexpr Signed evaluate(const SeedPolynomial& polynomial) {
    const Signed seed = Curve::kSeed.template resized<8>();
    Signed value{};
    for (size_t i = polynomial.size(); i-- > 0;) {
      const Signed coefficient{static_cast<Word>(std::max(polynomial[i], -polynomial[i]))};
      value = value * (Curve::kSeedIsNegative ? Signed{} - seed : seed);
      value = polynomial[i] < 0 ? value - coefficient : value + coefficient;
    }
    return value;
  }

  // Of the basis from `column` on, without the rows in `taken`.
  static constexpr Signed determinant(size_t column, unsigned taken) {
    Signed sum{column == kParts};
    for (size_t row = kParts; row-- > 0;) {
      if ((taken >> row & 1) == 0)
        sum = evaluate(L::kBasis[row][column]) * determinant(column + 1, taken | 1U << row) - sum;
    }
    return sum;
  }

  struct Row {
    Uint<4> share;  // of this row in (1, 0, ...), times 2^kFractionBits. The row's sign makes it positive.
    DoubleWord entry[kParts];
  };

  static constexpr std::array<Row, kParts> kRows = [] {
    std::array<Row, kParts> rows{};
    for (size_t i = 0; i < kParts; ++i) {
      const Signed minor = determinant(1, 1U << i);
      const bool flips = is_negative(minor) != (is_negative(determinant(0, 0)) != (i % 2 == 1));
      rows[i].share =
          (magnitude(minor) * Signed::power(2, kFractionBits)).divided_var(kOrder).template resized<4>();
      for (size_t j = 0; j < kParts; ++j) {
        const Signed entry = flips ? Signed{} - evaluate(L::kBasis[i][j]) : evaluate(L::kBasis[i][j]);
        rows[i].entry[j] = DoubleWord{entry.word[1]} << 64 | entry.word[0];
      }
    }
    return rows;
  }();

  // Each share is rounded to within 1/2 + 2^-32, so a part is at most that much of its column's magnitudes.
  static constexpr std::array<std::uint8_t, kParts> kBits = [] {
    std::array<std::uint8_t, kParts> bits{};
    for (size_t j = 0; j < kParts; ++j) {
      Signed column{};
      for (size_t i = 0; i < kParts; ++i) column = column + magnitude(evaluate(L::kBasis[i][j]));
      bits[j] = static_cast<std::uint8_t>((column + column / (Word{1} << 30)).bit_length());
    }
    return bits;
  }();

  static constexpr bool is_basis() {
    for (const auto& row : L::kBasis) {
      Signed value{};
      for (size_t j = kParts; j-- > 0;) value = value * evaluate(L::kLambda) + evaluate(row[j]);
      if (magnitude(value).divided_var(kOrder) * kOrder != magnitude(value)) return false;
    }
    return magnitude(determinant(0, 0)) == kOrder;
  }
  static_assert(is_basis() && std::ranges::max(kBits) <= 128);

 public:
  static constexpr Scalar256 kLambda =
      (evaluate(L::kLambda) + (is_negative(evaluate(L::kLambda)) ? kOrder : Signed{})).template resized<4>();

  // For any k. The parts are small, so they can be computed modulo 2^128.
  static SplitScalar split(const Scalar256& k) {
    DoubleWord parts[kParts]{DoubleWord{k.word[1]} << 64 | k.word[0]};
    PAIRLANE_UNROLL
    for (const Row& row : kRows) {
      const Uint<8> product = full_product(k, row.share);
      static_assert(kFractionBits == 4 * 64 + 32);
      const DoubleWord low = (DoubleWord{product.word[5]} << 64 | product.word[4]) >> 32;
      const DoubleWord rounded =
          (DoubleWord{product.word[6]} << 96 | low) + product.bits(kFractionBits - 1, 1);
      PAIRLANE_UNROLL
      for (size_t j = 0; j < kParts; ++j) parts[j] -= rounded * row.entry[j];
    }
    SplitScalar result{};
    for (size_t j = 0; j < kParts; ++j) {
      result.part[j] = static_cast<SignedDoubleWord>(parts[j]);
      result.bits[j] = kBits[j];
    }
    return result;
  }
};

}  // namespace pairlane::core
