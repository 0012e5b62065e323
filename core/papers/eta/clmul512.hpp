// clmul128.hpp on eight lanes. Include it inside an "avx512f,avx512bw,vpclmulqdq" target region.
#pragma once

#include <immintrin.h>

#include "core/base/uint.hpp"

namespace pairlane::core {

struct Clmul512 {
  using Vec [[gnu::vector_size(64)]] = Word;
  static constexpr size_t kWidth = 8;
  static constexpr bool kHasCarryless = true;

  template <int kWords>
  PAIRLANE_INLINE static Vec carryless(Vec a, Vec b) {
    return Vec(_mm512_clmulepi64_epi128(__m512i(a), __m512i(b), kWords));
  }

  PAIRLANE_INLINE static Vec low_words(Vec a, Vec b) {
    return __builtin_shufflevector(a, b, 0, 8, 2, 10, 4, 12, 6, 14);
  }
  PAIRLANE_INLINE static Vec high_words(Vec a, Vec b) {
    return __builtin_shufflevector(a, b, 1, 9, 3, 11, 5, 13, 7, 15);
  }
};

}  // namespace pairlane::core
