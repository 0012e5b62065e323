// clmul128.hpp on four lanes. Include it inside an "avx2,vpclmulqdq" target region.
#pragma once

#include <immintrin.h>

#include "core/base/uint.hpp"

namespace pairlane::core {

struct Clmul256 {
  using Vec [[gnu::vector_size(32)]] = Word;
  static constexpr size_t kWidth = 4;
  static constexpr bool kHasCarryless = true;

  template <int kWords>
  PAIRLANE_INLINE static Vec carryless(Vec a, Vec b) {
    return Vec(_mm256_clmulepi64_epi128(__m256i(a), __m256i(b), kWords));
  }

  PAIRLANE_INLINE static Vec low_words(Vec a, Vec b) { return __builtin_shufflevector(a, b, 0, 4, 2, 6); }
  PAIRLANE_INLINE static Vec high_words(Vec a, Vec b) { return __builtin_shufflevector(a, b, 1, 5, 3, 7); }
};

}  // namespace pairlane::core
