// Two 64-bit lanes with a carry-less multiplier. Include it inside a "pclmul" target region.
#pragma once

#include <immintrin.h>

#include "core/base/uint.hpp"

namespace pairlane::core {

struct Clmul128 {
  using Vec [[gnu::vector_size(16)]] = Word;
  static constexpr size_t kWidth = 2;
  static constexpr bool kHasCarryless = true;

  // In each 128 bits, the product of the word of a that bit 0 of kWords chooses and that of b by bit 4.
  template <int kWords>
  PAIRLANE_INLINE static Vec carryless(Vec a, Vec b) {
    return Vec(_mm_clmulepi64_si128(__m128i(a), __m128i(b), kWords));
  }

  // In each 128 bits, that word of a and then that of b.
  PAIRLANE_INLINE static Vec low_words(Vec a, Vec b) { return __builtin_shufflevector(a, b, 0, 2); }
  PAIRLANE_INLINE static Vec high_words(Vec a, Vec b) { return __builtin_shufflevector(a, b, 1, 3); }
};

}  // namespace pairlane::core
