// Products of polynomials with no multiplier: Lopez and Dahab's comb (Indocrypt 2000), in windows of four
// digits over F2 and F3 alike.
//
// A table holds every multiple of one operand by a window, and the other operand's windows choose its rows.
// Rows lie between zeros, so that loading one from a few bytes early shifts it. That leaves one shift for a
// whole product: of four digits, between the high halves of the bytes and the low ones.
#pragma once

#include <cstring>

#include "core/papers/eta/polynomial.hpp"

namespace pairlane::core {

template <class Lanes, size_t kPlanes, size_t kLength>
class Comb {
  using L = Horizontally<Lanes>;
  using Vec = typename L::Vec;
  using Sum = Digits<L, kPlanes>;

 public:
  using Operand = Polynomial<L, kPlanes, kLength>;
  using Wide = Polynomial<L, kPlanes, 2 * kLength - 1>;

  PAIRLANE_FLAT_KERNEL static Wide multiply(const Operand& a, const Operand& b) {
    Comb comb;
    comb.tabulate(a);
    Total total{};
    comb.add_rows(total, windows<4>(b));
    total = sum<kTotalLength>(shifted<4>(total));
    comb.add_rows(total, windows<0>(b));
    return sum<2 * kLength - 1>(shifted<0>(total));
  }

 private:
  using Row = Polynomial<L, kPlanes, kLength + 3>;
  static constexpr size_t kStride = Row::kVectors + 1;
  static constexpr size_t kTotalLength = (Operand::kVectors + Row::kVectors) * L::kBitsEach;
  using Total = Polynomial<L, kPlanes, kTotalLength>;
  using Windows = std::array<std::uint8_t, sizeof(Vec) * Operand::kVectors>;

  // A window over F3 is a number from -40 to 40. The second plane of row k is the first of row -k.
  static constexpr int kRadix = kPlanes + 1;
  static constexpr int kRows = kRadix * kRadix * kRadix * kRadix;
  static constexpr int kZeroRow = kPlanes == 1 ? 0 : kRows / 2;

  // The table is a string of bytes, lowest digits first.
  static Vec little_endian(Vec x) {
    if constexpr (std::endian::native == std::endian::big) return __builtin_bswap64(x);
    return x;
  }

  // Where each plane of a row starts.
  using Cursor = std::array<const std::byte*, kPlanes>;

  // Row k, shifted up by `bytes`.
  [[nodiscard]] Cursor find(std::ptrdiff_t k, std::ptrdiff_t bytes = 0) const {
    const auto* zero_row = reinterpret_cast<const std::byte*>(&table_[kZeroRow * kStride + 1]) - bytes;
    const std::ptrdiff_t distance = k * std::ptrdiff_t{kStride * sizeof(Vec)};
    if constexpr (kPlanes == 1) return {opaque(zero_row + distance)};
    if constexpr (kPlanes == 2) return {opaque(zero_row + distance), opaque(zero_row - distance)};
  }

  static Sum read(const Cursor& row, size_t n) {
    Sum digits;
    PAIRLANE_UNROLL
    for (size_t p = 0; p < kPlanes; ++p) {
      std::memcpy(&digits.plane[p], row[p] + n * sizeof(Vec), sizeof(Vec));
      digits.plane[p] = little_endian(digits.plane[p]);
    }
    return digits;
  }

  void write(std::ptrdiff_t k, size_t n, const Sum& digits) {
    PAIRLANE_UNROLL
    for (size_t p = 0; p < kPlanes; ++p)
      table_[(kZeroRow + (p == 0 ? k : -k)) * kStride + 1 + n] = little_endian(digits.plane[p]);
  }

  void tabulate(const Operand& a) {
    PAIRLANE_UNROLL
    for (size_t k = 0; k <= kRows; ++k) table_[k * kStride] = Vec{};
    unroll<Row::kVectors>([&](auto n) { write(0, n, Sum{}); });
    int weight = 1;
    unroll<4>([&](auto digit) {
      const Row multiple = sum<kLength + 3>(shifted<digit>(a));
      const int lowest = kPlanes == 1 ? 0 : -weight / 2;
      for (int k = lowest; k < lowest + weight; ++k) {
        const Cursor row = find(k);
        unroll<Row::kVectors>([&](auto n) { write(weight + k, n, multiple[n] + read(row, n)); });
      }
      weight *= kRadix;
    });
  }

  static constexpr Word kBytes = 0x0101010101010101;

  // The low four bits of each byte, as digits in base kRadix. For 3 that is n + n/2 + 3 (n/4) + 9 (n/8).
  static Vec value(Vec x) {
    const Vec bits = x & 15 * kBytes;
    if constexpr (kPlanes == 1) return bits;
    const Vec top = bits >> 3 & kBytes;
    const Vec upper = (bits >> 2 & 3 * kBytes) + top + top + top;
    return bits + (bits >> 1 & 7 * kBytes) + upper + upper + upper;
  }

  // For each byte, kZeroRow plus its window from bit kShift.
  template <unsigned kShift>
  static Windows windows(const Operand& b) {
    Windows bytes;
    unroll<Operand::kVectors>([&](auto n) {
      Vec x = value(b.plane[0][n] >> kShift);
      if constexpr (kPlanes == 2) x = x + kZeroRow * kBytes - value(b.plane[1][n] >> kShift);
      x = little_endian(x);
      std::memcpy(&bytes[n * sizeof(Vec)], &x, sizeof(Vec));
    });
    return bytes;
  }

  // The rows of one vector's bytes all fall on the same kStride vectors of the total. Those are held in
  // registers, as many at a time as fit.
  PAIRLANE_FLAT_KERNEL void add_rows(Total& total, const Windows& windows) const {
    constexpr size_t kPieces = (kStride * kPlanes + 10) / 11;
    constexpr size_t kPiece = (kStride + kPieces - 1) / kPieces;
    for (size_t block = 0; block < Operand::kVectors; ++block) {
      const size_t bytes = std::min(sizeof(Vec), (kLength + 7) / 8 - block * sizeof(Vec));
      unroll<kPieces>([&](auto piece) {
        constexpr size_t kFirst = piece * kPiece;
        add_piece<kFirst, std::min(kPiece, kStride - kFirst)>(total, block, &windows[block * sizeof(Vec)],
                                                              bytes);
      });
    }
  }

  template <size_t kFirst, size_t kCount>
  void add_piece(Total& total, size_t block, const std::uint8_t* window, std::ptrdiff_t bytes) const {
    Sum sums[kCount];
    unroll<kCount>([&](auto n) { sums[n] = total[block + kFirst + n]; });
    for (std::ptrdiff_t i = 0; i < bytes; ++i) {
      const Cursor row = find(window[i] - kZeroRow, i);
      unroll<kCount>([&](auto n) { sums[n] = sums[n] + read(row, kFirst + n); });
    }
    unroll<kCount>([&](auto n) { total.set(block + kFirst + n, sums[n]); });
  }

  alignas(64) Vec table_[kRows * kStride + 1];
};

// Over F2 a table is cheap beside its use, so one step of Karatsuba's method pays.
template <class Lanes, size_t kPlanes, size_t kLength>
auto comb_product(const Polynomial<Horizontally<Lanes>, kPlanes, kLength>& a,
                  const Polynomial<Horizontally<Lanes>, kPlanes, kLength>& b) {
  if constexpr (kPlanes == 2) {
    return Comb<Lanes, kPlanes, kLength>::multiply(a, b);
  } else {
    constexpr int kHalf = (kLength + 1) / 2;
    const auto product = [&]<auto kTerms>() {
      return Comb<Lanes, 1, kHalf>::multiply(sum<kHalf>(times_sparse<kTerms>(a)),
                                             sum<kHalf>(times_sparse<kTerms>(b)));
    };
    const auto low = product.template operator()<std::array{Term{0}}>();
    const auto high = product.template operator()<std::array{Term{-kHalf}}>();
    const auto middle = product.template operator()<std::array{Term{0}, Term{-kHalf}}>();
    const auto outer = sum<3 * kHalf - 1>(shifted<0>(low), shifted<kHalf>(high));
    const auto inner = sum<3 * kHalf - 1>(shifted<0>(outer), shifted<0>(middle));
    return sum<2 * kLength - 1>(shifted<0>(outer), shifted<kHalf>(inner));
  }
}

// Each lane needs rows from another address, and merging those into vectors costs more than adding them. So
// the lanes take turns at the comb, between two transpositions.
template <class Lanes, size_t kPlanes, size_t kLength>
auto comb_product(const Polynomial<Vertically<Lanes>, kPlanes, kLength>& a,
                  const Polynomial<Vertically<Lanes>, kPlanes, kLength>& b) {
  using Vec = typename Lanes::Vec;
  using Single = Polynomial<Horizontally<Lanes>, kPlanes, kLength>;
  using Wide = Polynomial<Vertically<Lanes>, kPlanes, 2 * kLength - 1>;
  constexpr size_t kWidth = Lanes::kWidth;
  const auto separate = [](Single(&out)[kWidth], const auto& x) {
    unroll<kPlanes * Single::kVectors>([&](auto at) {
      constexpr size_t kPlane = at / Single::kVectors;
      constexpr size_t kVector = at % Single::kVectors;
      Vec block[kWidth];
      unroll<kWidth>([&](auto j) {
        block[j] = Vertically<Lanes>::template words<kVector * kWidth + j>(x.plane[kPlane]);
      });
      Lanes::transpose(block);
      unroll<kWidth>([&](auto j) { out[j].plane[kPlane][kVector] = block[j]; });
    });
  };
  Single left[kWidth];
  Single right[kWidth];
  separate(left, a);
  separate(right, b);
  const auto products = [&]<size_t... kLane>(std::index_sequence<kLane...>) {
    return std::array{comb_product(left[kLane], right[kLane])...};
  }
  (std::make_index_sequence<kWidth>());

  Wide result;
  constexpr size_t kBlocks = (Wide::kVectors + kWidth - 1) / kWidth;
  unroll<kPlanes * kBlocks>([&](auto at) {
    constexpr size_t kFirst = at % kBlocks * kWidth;
    Vec block[kWidth];
    unroll<kWidth>([&](auto j) { block[j] = products[j].plane[at / kBlocks][at % kBlocks]; });
    Lanes::transpose(block);
    unroll<std::min(kWidth, Wide::kVectors - kFirst)>(
        [&](auto j) { result.plane[at / kBlocks][kFirst + j] = block[j]; });
  });
  return result;
}

}  // namespace pairlane::core
