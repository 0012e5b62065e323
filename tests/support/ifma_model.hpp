// core/lanes/ifma.hpp in plain integers, after Intel's description of each instruction. With it the IFMA
// kernels and their bounds are tested on any CPU.
#pragma once

#include <array>
#include <functional>

#include "core/base/uint.hpp"

namespace pairlane::core {

struct IfmaModel {
  static constexpr size_t kWidth = 8;
  static constexpr size_t kMultiplierBits = 52;

  struct Vec {
    Word lane[kWidth];

    Word operator[](size_t j) const { return lane[j]; }
    friend Vec operator+(const Vec& a, const Vec& b) { return zip(a, b, std::plus()); }
    friend Vec operator-(const Vec& a, const Vec& b) { return zip(a, b, std::minus()); }
    friend Vec operator&(const Vec& a, const Vec& b) { return zip(a, b, std::bit_and()); }
    friend Vec operator|(const Vec& a, const Vec& b) { return zip(a, b, std::bit_or()); }
    friend Vec operator^(const Vec& a, const Vec& b) { return zip(a, b, std::bit_xor()); }
    friend Vec operator<<(const Vec& a, size_t n) {
      return each([&a, n](size_t j) { return a[j] << n; });
    }
    friend Vec operator>>(const Vec& a, size_t n) {
      return each([&a, n](size_t j) { return a[j] >> n; });
    }
  };

  using Constant = Word;

  static Vec read(Word x) { return splat(x); }
  static Vec splat(Word x) {
    return each([x](size_t) { return x; });
  }
  template <size_t kCount>
  static Vec load(const Word* words) {
    return each([words](size_t j) { return j < kCount ? words[j] : 0; });
  }

  static Vec multiply(const Vec& a, const Vec& b) {
    return zip(a, b, [](Word x, Word y) { return (x & low_bits(32)) * (y & low_bits(32)); });
  }
  static Vec add_low(const Vec& sum, const Vec& a, const Vec& b) {
    return each([&](size_t j) { return sum[j] + static_cast<Word>(product(a[j], b[j]) & low_bits(52)); });
  }
  static Vec add_high(const Vec& sum, const Vec& a, const Vec& b) {
    return each([&](size_t j) { return sum[j] + static_cast<Word>(product(a[j], b[j]) >> 52); });
  }
  static Vec signed_carry(const Vec& x) {
    return each([&x](size_t j) { return static_cast<Word>(static_cast<std::int64_t>(x[j]) >> 52); });
  }

  static void pin(Vec& /*x*/) {}
  static unsigned zero_lanes(const Vec& x) {
    unsigned mask = 0;
    for (size_t j = 0; j < kWidth; ++j) mask |= static_cast<unsigned>(x[j] == 0) << j;
    return mask;
  }
  static Vec expand(unsigned mask) {
    return each([mask](size_t j) { return Word{0} - (mask >> j & 1); });
  }

  PAIRLANE_KERNEL static void transpose(Vec (&rows)[kWidth]) {
    for (size_t i = 0; i < kWidth; ++i) {
      for (size_t j = 0; j < i; ++j) std::swap(rows[i].lane[j], rows[j].lane[i]);
    }
  }
  static Vec shift_up(const Vec& below, const Vec& x) {
    return each([&](size_t j) { return j == 0 ? below[kWidth - 1] : x[j - 1]; });
  }
  template <size_t kEven, size_t kOdd>
  static Vec within_pairs(const Vec& x) {
    return each([&x](size_t j) { return x[j / 2 * 2 + std::array{kEven, kOdd}[j % 2]]; });
  }
  template <size_t kLane>
  static Vec spread(const Vec& x) {
    return splat(x[kLane]);
  }

  static DoubleWord product(Word a, Word b) { return DoubleWord{a & low_bits(52)} * (b & low_bits(52)); }

  // Out of line, or the unrolled kernels take minutes to compile.
  template <class Function>
  PAIRLANE_KERNEL static Vec each(Function value) {
    Vec out;
    PAIRLANE_UNROLL
    for (size_t j = 0; j < kWidth; ++j) out.lane[j] = value(j);
    return out;
  }

  template <class Function>
  static Vec zip(const Vec& a, const Vec& b, Function operation) {
    return each([&a, &b, operation](size_t j) { return operation(a[j], b[j]); });
  }
};

// core/lanes/avx512.hpp, which is the same without the two IFMA instructions.
struct Avx512Model : IfmaModel {
  static constexpr size_t kMultiplierBits = 32;
  static constexpr size_t kRegisters = 32;
};

}  // namespace pairlane::core
