// Multi-word integer arithmetic in plain C++, for any 64-bit architecture.
#pragma once

#include "core/base/modulus.hpp"

namespace pairlane::core {

struct PlainWords {
  // These wrap, and return the carry or the borrow.
  template <size_t N>
  PAIRLANE_INLINE static Word add(Uint<N>& a, const Uint<N>& b) {
    return a.add(b);
  }

  template <size_t N>
  PAIRLANE_INLINE static Word subtract(Uint<N>& a, const Uint<N>& b) {
    return a.subtract(b);
  }

  // Modulo 2^(128 N), a column at a time (Comba).
  template <size_t N, size_t kCount>
  PAIRLANE_KERNEL static void sum_of_products(Uint<2 * N>& out, const Uint<N>* const (&left)[kCount],
                                              const Uint<N>* const (&right)[kCount]) {
    Column column;
    PAIRLANE_UNROLL
    for (size_t c = 0; c < 2 * N; ++c) {
      PAIRLANE_UNROLL
      for (size_t k = 0; k < kCount; ++k) {
        PAIRLANE_UNROLL
        for (size_t i = 0; i < N; ++i) {
          if (c - i < N) column.add(DoubleWord{left[k]->word[i]} * right[k]->word[c - i]);
        }
      }
      out.word[c] = column.shift_out();
    }
  }

  // (wide + q p) / 2^(64 N), for the q that makes it exact. The caller knows that it fits.
  template <size_t N>
  PAIRLANE_INLINE static Uint<N> montgomery_reduce(const Uint<2 * N>& wide, const Modulus<N>& modulus) {
    const Modulus<N>& p = *opaque(&modulus);
    Uint<N> out;
    Word q[N];
    Column column;
    PAIRLANE_UNROLL
    for (size_t c = 0; c < 2 * N; ++c) {
      column.low += wide.word[c];  // the carry from the column before is far below 2^127
      PAIRLANE_UNROLL
      for (size_t i = 0; i < N; ++i) {
        if (i == c) q[i] = static_cast<Word>(column.low) * p.minus_inverse;
        if (c - i < N) column.add(DoubleWord{q[i]} * p.value.word[c - i]);
      }
      const Word word = column.shift_out();
      if (c >= N) out.word[c - N] = word;
    }
    return out;
  }

 private:
  struct Column {
    PAIRLANE_INLINE void add(DoubleWord x) {
      low += x;
      high = opaque(high + (low < x));  // or the compiler saves up the carries, and sums them later
    }

    PAIRLANE_INLINE Word shift_out() {
      const auto word = static_cast<Word>(low);
      low = low >> 64 | DoubleWord{high} << 64;
      high = 0;
      return word;
    }

    DoubleWord low = 0;
    Word high = 0;
  };
};

}  // namespace pairlane::core
