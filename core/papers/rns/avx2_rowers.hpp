// Cheung's Rowers in AVX2 lanes: the arithmetic of two channels, for two elements at once. The low half of a
// vector belongs to one element and the high half to the other. Include it inside an "avx2" target region.
#pragma once

#include "core/lanes/avx2.hpp"

namespace pairlane::core {

struct Avx2Rowers {
  using Vec = Avx2::Vec;
  static constexpr size_t kOperandBits = 32;
  static constexpr size_t kReductionBits = 32;

  // A table entry for two channels.
  struct Constant {
    constexpr Constant(Word first = 0, Word second = 0) : lane{first, second, first, second} {}
    alignas(32) Word lane[4];
  };

  struct Moduli {
    constexpr Moduli() = default;
    constexpr Moduli(Word first, Word second, size_t bits)
        : value(first, second),
          minus_inverse(Modulus<1>({first}).minus_inverse, Modulus<1>({second}).minus_inverse),
          epsilon((Word{1} << bits) - first, (Word{1} << bits) - second) {}
    Constant value, minus_inverse, epsilon;
  };

  PAIRLANE_INLINE static Vec read(const Constant& x) { return Avx2::load<4>(x.lane); }
  PAIRLANE_INLINE static Vec multiply(Vec a, Vec b) { return Avx2::multiply(a, b); }
  PAIRLANE_INLINE static void pin(Vec& x) { Avx2::pin(x); }

  // Two words for each half.
  PAIRLANE_INLINE static Vec load(const Word* low, const Word* high) {
    return Vec(
        _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(high), reinterpret_cast<const __m128i*>(low)));
  }
  PAIRLANE_INLINE static Vec load_twice(const Word* both) {
    return Vec(_mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(both))));
  }
  PAIRLANE_INLINE static void store(Word* low, Word* high, Vec x) {
    _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(high), reinterpret_cast<__m128i*>(low), __m256i(x));
  }

  // The low half of a, and the high half of b.
  PAIRLANE_INLINE static Vec halves(Vec a, Vec b) {
    return Vec(_mm256_blend_epi32(__m256i(a), __m256i(b), 0xf0));
  }

  // In each half, the first channel takes channel kFirst and the second kSecond.
  template <size_t kFirst, size_t kSecond>
  PAIRLANE_INLINE static Vec channels(Vec x) {
    return Avx2::within_pairs<kFirst, kSecond>(x);
  }

  // x / 2^32 modulo each modulus, by Montgomery's method. It takes half the steps of folding a product twice.
  PAIRLANE_INLINE static Vec reduce(Vec x, const Moduli& m) {
    return (x + multiply(multiply(x, read(m.minus_inverse)), read(m.value))) >> kReductionBits;
  }
  static constexpr double reduced_bound(double x, double modulus) { return x / 0x1p32 + modulus; }

  // x modulo each modulus 2^kBits - epsilon, for a small x: it gives under 2^kBits + (x >> kBits) epsilon.
  template <size_t kBits>
  PAIRLANE_INLINE static Vec fold(Vec x, const Moduli& m) {
    return (x & low_bits(kBits)) + multiply(x >> kBits, read(m.epsilon));
  }
};

}  // namespace pairlane::core
