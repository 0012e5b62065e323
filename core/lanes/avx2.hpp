// Four 64-bit lanes with a 32-bit multiplier. Include it inside an "avx2" target region.
#pragma once

#include <immintrin.h>

#include "core/base/uint.hpp"

namespace pairlane::core {

struct Avx2 {
  // The compiler supplies + - & | ^ << >> and [], lane by lane.
  using Vec [[gnu::vector_size(32)]] = Word;
  static constexpr size_t kWidth = 4;
  static constexpr size_t kMultiplierBits = 32;
  static constexpr size_t kRegisters = 16;

  // A table entry, in the form that an instruction can take straight from memory.
  struct Constant {
    constexpr Constant(Word x = 0) : lane{x, x, x, x} {}
    alignas(32) Word lane[kWidth];
  };

  PAIRLANE_INLINE static Vec read(const Constant& x) { return load<kWidth>(x.lane); }
  PAIRLANE_INLINE static Vec splat(Word x) { return Vec{x, x, x, x}; }

  // Reads kCount words and no more. The other lanes are zero.
  template <size_t kCount>
  PAIRLANE_INLINE static Vec load(const Word* words) {
    if constexpr (kCount == kWidth) return Vec(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(words)));
    return Vec{words[0], kCount > 1 ? words[1] : 0, kCount > 2 ? words[2] : 0, 0};
  }

  // The products of the low 32 bits.
  PAIRLANE_INLINE static Vec multiply(Vec a, Vec b) { return Vec(_mm256_mul_epu32(__m256i(a), __m256i(b))); }

  // a & ~b.
  PAIRLANE_INLINE static Vec and_not(Vec a, Vec b) {
    return Vec(_mm256_andnot_si256(__m256i(b), __m256i(a)));
  }

  // Fixes the order of accumulations. Left alone, GCC hoists the products until they spill.
  PAIRLANE_INLINE static void pin(Vec& x) { asm volatile("" : "+x"(x)); }

  PAIRLANE_INLINE static unsigned zero_lanes(Vec x) {
    return static_cast<unsigned>(_mm256_movemask_pd(__m256d(x == Vec{})));
  }

  // All ones in the lanes of the mask.
  PAIRLANE_INLINE static Vec expand(unsigned mask) { return Vec((splat(mask) & Vec{1, 2, 4, 8}) != Vec{}); }

  PAIRLANE_INLINE static void transpose(Vec (&rows)[kWidth]) {
    const __m256i even01 = _mm256_unpacklo_epi64(__m256i(rows[0]), __m256i(rows[1]));
    const __m256i odd01 = _mm256_unpackhi_epi64(__m256i(rows[0]), __m256i(rows[1]));
    const __m256i even23 = _mm256_unpacklo_epi64(__m256i(rows[2]), __m256i(rows[3]));
    const __m256i odd23 = _mm256_unpackhi_epi64(__m256i(rows[2]), __m256i(rows[3]));
    rows[0] = Vec(_mm256_inserti128_si256(even01, _mm256_castsi256_si128(even23), 1));
    rows[1] = Vec(_mm256_inserti128_si256(odd01, _mm256_castsi256_si128(odd23), 1));
    rows[2] = Vec(_mm256_permute2x128_si256(even01, even23, 0x31));
    rows[3] = Vec(_mm256_permute2x128_si256(odd01, odd23, 0x31));
  }

  // Moves every lane of x up by one. Lane 0 takes the last lane of `below`.
  PAIRLANE_INLINE static Vec shift_up(Vec below, Vec x) {
    const __m256i middle = _mm256_permute2x128_si256(__m256i(below), __m256i(x), 0x21);
    return Vec(_mm256_alignr_epi8(__m256i(x), middle, 8));
  }

  // In each pair of lanes, the even one takes lane kEven of the pair and the odd one lane kOdd.
  template <size_t kEven, size_t kOdd>
  PAIRLANE_INLINE static Vec within_pairs(Vec x) {
    return Vec(_mm256_shuffle_epi32(__m256i(x), 0x44 + kEven * 0x0a + kOdd * 0xa0));
  }

  // One lane, in all of them.
  template <size_t kLane>
  PAIRLANE_INLINE static Vec spread(Vec x) {
    return Vec(_mm256_permute4x64_epi64(__m256i(x), kLane * 0x55));
  }
};

}  // namespace pairlane::core
