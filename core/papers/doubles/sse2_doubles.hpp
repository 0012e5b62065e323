// Two doubles that hold integers, on SSE2 alone.
#pragma once

#include <emmintrin.h>

#include "core/base/uint.hpp"

namespace pairlane::core {

struct Sse2Doubles {
  using Real = double;
  // The compiler supplies + - and *. On integers below 2^53 they are exact, whether it fuses them or not.
  using Vec [[gnu::vector_size(16)]] = double;

  // Rounds to the nearest, and traps on nothing, for as long as it lives. Then the caller's modes and flags
  // are back.
  class Environment {
   public:
    Environment() { _mm_setcsr(_MM_MASK_MASK | _MM_ROUND_NEAREST); }
    Environment(const Environment&) = delete;
    Environment& operator=(const Environment&) = delete;
    ~Environment() { _mm_setcsr(callers_); }

   private:
    unsigned callers_ = _mm_getcsr();
  };

  PAIRLANE_INLINE static Vec constant(double low, double high) { return Vec{low, high}; }
  // A value of `bits` bits.
  PAIRLANE_INLINE static Vec digit(Word x, size_t /*bits*/) {
    return _mm_set1_pd(static_cast<double>(static_cast<std::int64_t>(x)));
  }
  // For a value of at most `limit` in magnitude.
  PAIRLANE_INLINE static std::int64_t integer(Real x, Word /*limit*/) { return static_cast<std::int64_t>(x); }

  PAIRLANE_INLINE static Vec load(const Real* two) { return _mm_load_pd(two); }
  PAIRLANE_INLINE static void store(Real* two, Vec x) { _mm_store_pd(two, x); }

  // Lane kFirst of a, and lane kSecond of b.
  template <int kFirst, int kSecond>
  PAIRLANE_INLINE static Vec pick(Vec a, Vec b) {
    return _mm_shuffle_pd(a, b, kFirst | kSecond << 1);
  }

  // b if the mask is all ones, a if it is zero.
  PAIRLANE_INLINE static Vec choose(Word mask, Vec a, Vec b) {
    const __m128d bits = _mm_castsi128_pd(_mm_set1_epi64x(static_cast<long long>(mask)));
    return _mm_xor_pd(a, _mm_and_pd(_mm_xor_pd(a, b), bits));
  }

  // Fixes the order of accumulations, and hides a value from algebra.
  PAIRLANE_INLINE static void pin(Vec& x) { asm volatile("" : "+x"(x)); }

  // Returns x / radix, rounded, and leaves the remainder in x: at most radix/2 + 2 in magnitude, since the
  // product is out by under 2^-52 of itself, fused or not. Adding 3 * 2^51 drops the fraction (Bernstein).
  PAIRLANE_INLINE static Vec carry(Vec& x, double low_radix, double high_radix) {
    constexpr double kShift = 0x3p51;
    Vec quotient = x * Vec{1 / low_radix, 1 / high_radix} + kShift;
    asm("" : "+x"(quotient));
    quotient -= kShift;
    x -= quotient * Vec{low_radix, high_radix};
    return quotient;
  }
};

}  // namespace pairlane::core
