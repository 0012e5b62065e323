// Two 64-bit lanes with a 32-bit multiplier, on SSE2 alone. avx2.hpp documents the operations.
#pragma once

#include <emmintrin.h>

#include "core/base/uint.hpp"

namespace pairlane::core {

struct Sse2 {
  using Vec [[gnu::vector_size(16)]] = Word;
  static constexpr size_t kWidth = 2;
  static constexpr size_t kMultiplierBits = 32;
  static constexpr size_t kRegisters = 16;

  struct Constant {
    constexpr Constant(Word x = 0) : lane{x, x} {}
    alignas(16) Word lane[kWidth];
  };

  PAIRLANE_INLINE static Vec read(const Constant& x) { return load<kWidth>(x.lane); }
  PAIRLANE_INLINE static Vec splat(Word x) { return Vec{x, x}; }

  template <size_t kCount>
  PAIRLANE_INLINE static Vec load(const Word* words) {
    const auto* from = reinterpret_cast<const __m128i*>(words);
    return Vec(kCount == 1 ? _mm_loadl_epi64(from) : _mm_loadu_si128(from));
  }

  PAIRLANE_INLINE static Vec multiply(Vec a, Vec b) { return Vec(_mm_mul_epu32(__m128i(a), __m128i(b))); }
  PAIRLANE_INLINE static Vec and_not(Vec a, Vec b) { return Vec(_mm_andnot_si128(__m128i(b), __m128i(a))); }
  PAIRLANE_INLINE static void pin(Vec& x) { asm volatile("" : "+x"(x)); }

  PAIRLANE_INLINE static unsigned zero_lanes(Vec x) {
    const __m128i halves = _mm_cmpeq_epi32(__m128i(x), _mm_setzero_si128());
    const __m128i both = _mm_and_si128(halves, _mm_slli_epi64(halves, 32));
    return static_cast<unsigned>(_mm_movemask_pd(_mm_castsi128_pd(both)));
  }

  PAIRLANE_INLINE static Vec expand(unsigned mask) { return Vec{} - Vec{mask & 1, mask >> 1 & 1}; }

  PAIRLANE_INLINE static void transpose(Vec (&rows)[kWidth]) {
    const auto a = __m128i(rows[0]);
    const auto b = __m128i(rows[1]);
    rows[0] = Vec(_mm_unpacklo_epi64(a, b));
    rows[1] = Vec(_mm_unpackhi_epi64(a, b));
  }

  PAIRLANE_INLINE static Vec shift_up(Vec below, Vec x) {
    return Vec(_mm_shuffle_pd(__m128d(below), __m128d(x), 1));
  }

  template <size_t kEven, size_t kOdd>
  PAIRLANE_INLINE static Vec within_pairs(Vec x) {
    return Vec(_mm_shuffle_epi32(__m128i(x), 0x44 + kEven * 0x0a + kOdd * 0xa0));
  }

  template <size_t kLane>
  PAIRLANE_INLINE static Vec spread(Vec x) {
    return Vec(_mm_shuffle_epi32(__m128i(x), kLane == 0 ? 0x44 : 0xee));
  }
};

}  // namespace pairlane::core
