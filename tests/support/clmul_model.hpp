// The lanes of core/papers/eta/clmul512.hpp in plain integers, for a CPU without AVX-512.
#pragma once

#include "core/base/uint.hpp"

namespace pairlane::core {

struct ClmulModel {
  using Vec [[gnu::vector_size(64)]] = Word;
  static constexpr size_t kWidth = 8;
  static constexpr bool kHasCarryless = true;

  template <int kWords>
  static Vec carryless(Vec a, Vec b) {
    Vec product{};
    for (size_t j = 0; j < kWidth; j += 2) {
      const Word x = a[j + (kWords & 1)];
      for (Word y = b[j + (kWords >> 4)]; y != 0; y &= y - 1) {
        const int bit = __builtin_ctzll(y);
        product[j] ^= x << bit;
        product[j + 1] ^= x >> 1 >> (63 - bit);
      }
    }
    return product;
  }

  static Vec low_words(Vec a, Vec b) { return Vec{a[0], b[0], a[2], b[2], a[4], b[4], a[6], b[6]}; }
  static Vec high_words(Vec a, Vec b) { return Vec{a[1], b[1], a[3], b[3], a[5], b[5], a[7], b[7]}; }
};

}  // namespace pairlane::core
