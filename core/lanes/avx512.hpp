// Eight 64-bit lanes with a 32-bit multiplier. Include it inside an "avx512f" target region.
// avx2.hpp documents the operations.
#pragma once

#include <immintrin.h>

#include "core/base/uint.hpp"

namespace pairlane::core {

struct Avx512 {
  using Vec [[gnu::vector_size(64)]] = Word;
  static constexpr size_t kWidth = 8;
  static constexpr size_t kMultiplierBits = 32;
  static constexpr size_t kRegisters = 32;

  using Constant = Word;

  PAIRLANE_INLINE static Vec read(const Constant& x) { return splat(x); }
  PAIRLANE_INLINE static Vec splat(Word x) { return Vec{x, x, x, x, x, x, x, x}; }

  template <size_t kCount>
  PAIRLANE_INLINE static Vec load(const Word* words) {
    if constexpr (kCount == kWidth) return Vec(_mm512_loadu_si512(words));
    return Vec(_mm512_maskz_loadu_epi64(low_bits(kCount), words));
  }

  // Here and below, the masked forms avoid GCC 12's false warning about the unmasked ones' unused operand.
  PAIRLANE_INLINE static Vec multiply(Vec a, Vec b) {
    return Vec(_mm512_maskz_mul_epu32(0xff, __m512i(a), __m512i(b)));
  }

  PAIRLANE_INLINE static void pin(Vec& x) { asm volatile("" : "+v"(x)); }
  PAIRLANE_INLINE static unsigned zero_lanes(Vec x) {
    return _mm512_testn_epi64_mask(__m512i(x), __m512i(x));
  }
  PAIRLANE_INLINE static Vec expand(unsigned mask) {
    return Vec(_mm512_maskz_set1_epi64(static_cast<__mmask8>(mask), -1));
  }

  PAIRLANE_INLINE static void transpose(Vec (&rows)[kWidth]) {
    Vec pairs[kWidth];
    Vec quads[kWidth];
    PAIRLANE_UNROLL
    for (size_t i = 0; i < kWidth; i += 2) {
      pairs[i] = Vec(_mm512_maskz_unpacklo_epi64(0xff, __m512i(rows[i]), __m512i(rows[i + 1])));
      pairs[i + 1] = Vec(_mm512_maskz_unpackhi_epi64(0xff, __m512i(rows[i]), __m512i(rows[i + 1])));
    }
    PAIRLANE_UNROLL
    for (size_t k = 0; k < 4; ++k) {
      const size_t i = k / 2 * 4 + k % 2;
      quads[i] = quarters<0x88>(pairs[i], pairs[i + 2]);
      quads[i + 2] = quarters<0xdd>(pairs[i], pairs[i + 2]);
    }
    PAIRLANE_UNROLL
    for (size_t i = 0; i < 4; ++i) {
      rows[i] = quarters<0x88>(quads[i], quads[i + 4]);
      rows[i + 4] = quarters<0xdd>(quads[i], quads[i + 4]);
    }
  }

  PAIRLANE_INLINE static Vec shift_up(Vec below, Vec x) {
    return Vec(_mm512_maskz_alignr_epi64(0xff, __m512i(x), __m512i(below), 7));
  }

  template <size_t kEven, size_t kOdd>
  PAIRLANE_INLINE static Vec within_pairs(Vec x) {
    return Vec(
        _mm512_maskz_shuffle_epi32(0xffff, __m512i(x), _MM_PERM_ENUM(0x44 + kEven * 0x0a + kOdd * 0xa0)));
  }

  template <size_t kLane>
  PAIRLANE_INLINE static Vec spread(Vec x) {
    return Vec(_mm512_maskz_permutexvar_epi64(0xff, __m512i(splat(kLane)), __m512i(x)));
  }

 private:
  // The even (0x88) or odd (0xdd) 128-bit quarters of a, then those of b.
  template <int kPattern>
  PAIRLANE_INLINE static Vec quarters(Vec a, Vec b) {
    return Vec(_mm512_maskz_shuffle_i64x2(0xff, __m512i(a), __m512i(b), kPattern));
  }
};

}  // namespace pairlane::core
