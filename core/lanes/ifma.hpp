// Eight 64-bit lanes with a 52-bit multiplier. Include it inside an "avx512f,avx512ifma" target region.
#pragma once

#include "core/lanes/avx512.hpp"

namespace pairlane::core {

struct Ifma : Avx512 {
  using SignedVec [[gnu::vector_size(64)]] = std::int64_t;
  static constexpr size_t kMultiplierBits = 52;

  // The sum plus the low, or the high, 52 bits of the product of the low 52 bits.
  PAIRLANE_INLINE static Vec add_low(Vec sum, Vec a, Vec b) {
    return Vec(_mm512_madd52lo_epu64(__m512i(sum), __m512i(a), __m512i(b)));
  }
  PAIRLANE_INLINE static Vec add_high(Vec sum, Vec a, Vec b) {
    return Vec(_mm512_madd52hi_epu64(__m512i(sum), __m512i(a), __m512i(b)));
  }

  // What a signed column holds above its low 52 bits.
  PAIRLANE_INLINE static Vec signed_carry(Vec x) { return Vec(SignedVec(x) >> 52); }
};

}  // namespace pairlane::core
