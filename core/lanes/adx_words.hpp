// The operations of plain_words.hpp on MULX, ADCX and ADOX. A row is in assembly because no compiler keeps
// the two carry chains of the intrinsics apart.
#pragma once

#include <immintrin.h>

#include "core/base/modulus.hpp"

namespace pairlane::core {

struct AdxWords {
  template <size_t N>
  PAIRLANE_INLINE static Word add(Uint<N>& a, const Uint<N>& b) {
    unsigned char carry = 0;
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) {
      unsigned long long sum = 0;
      carry = _addcarry_u64(carry, a.word[i], b.word[i], &sum);
      a.word[i] = sum;
    }
    return carry;
  }

  template <size_t N>
  PAIRLANE_INLINE static Word subtract(Uint<N>& a, const Uint<N>& b) {
    unsigned char borrow = 0;
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) {
      unsigned long long difference = 0;
      borrow = _subborrow_u64(borrow, a.word[i], b.word[i], &difference);
      a.word[i] = difference;
    }
    return borrow;
  }

  template <size_t N, size_t kCount>
  PAIRLANE_INLINE static void sum_of_products(Uint<2 * N>& out, const Uint<N>* const (&left)[kCount],
                                              const Uint<N>* const (&right)[kCount]) {
    multiply(out, *left[0], *right[0]);
    PAIRLANE_UNROLL
    for (size_t k = 1; k < kCount; ++k) {
      Uint<2 * N> product;
      multiply(product, *left[k], *right[k]);
      add(out, product);
    }
  }

  template <size_t N>
  PAIRLANE_INLINE static Uint<N> montgomery_reduce(const Uint<2 * N>& wide, const Modulus<N>& p) {
    Word t[2 * N];
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) t[i] = wide.word[i];
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) add_row(t + i, p.value, t[i] * p.minus_inverse);
    Uint<N> out = Uint<N>::read(t + N);
    add(out, Uint<N>::read(wide.word + N));
    return out;
  }

 private:
  template <size_t N>
  PAIRLANE_KERNEL static void multiply(Uint<2 * N>& out, const Uint<N>& a, const Uint<N>& b) {
    Word t[2 * N]{};
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) {
      add_row(t + i, a, b.word[i]);
      out.word[i] = t[i];
    }
    PAIRLANE_UNROLL
    for (size_t i = N; i < 2 * N; ++i) out.word[i] = t[i];
  }

#define PAIRLANE_ADX_STEP(at, next) \
  "mulx 8*" #at "(%[a]), %[low], %[high]\n\tadcx %[low], %[t" #at "]\n\tadox %[high], %[" #next "]\n\t"
#define PAIRLANE_ADX_ROW(steps) "xor %k[top], %k[top]\n\t" steps "adc $0, %[top]"

  // t[0..N] = t[0..N-1] + a factor. The low halves ride the carry flag, the high halves the overflow flag.
  PAIRLANE_INLINE static void add_row(Word* t, const Uint<4>& a, Word factor) {
    Word low = 0;
    Word high = 0;
    asm(PAIRLANE_ADX_ROW(PAIRLANE_ADX_STEP(0, t1) PAIRLANE_ADX_STEP(1, t2) PAIRLANE_ADX_STEP(2, t3)
                             PAIRLANE_ADX_STEP(3, top))
        : [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]), [top] "=&r"(t[4]),
          [low] "=&r"(low), [high] "=&r"(high)
        : [a] "r"(&a), "d"(factor)
        : "cc", "memory");
  }

  PAIRLANE_INLINE static void add_row(Word* t, const Uint<6>& a, Word factor) {
    Word low = 0;
    Word high = 0;
    asm(PAIRLANE_ADX_ROW(PAIRLANE_ADX_STEP(0, t1) PAIRLANE_ADX_STEP(1, t2) PAIRLANE_ADX_STEP(2, t3)
                             PAIRLANE_ADX_STEP(3, t4) PAIRLANE_ADX_STEP(4, t5) PAIRLANE_ADX_STEP(5, top))
        : [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]), [t4] "+&r"(t[4]),
          [t5] "+&r"(t[5]), [top] "=&r"(t[6]), [low] "=&r"(low), [high] "=&r"(high)
        : [a] "r"(&a), "d"(factor)
        : "cc", "memory");
  }

#undef PAIRLANE_ADX_ROW
#undef PAIRLANE_ADX_STEP
};

}  // namespace pairlane::core
