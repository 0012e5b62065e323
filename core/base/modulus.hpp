// Plain modular arithmetic on canonical integers: for deriving constants at compile time, and for the
// little that is done outside a backend.
#pragma once

#include "core/base/uint.hpp"

namespace pairlane::core {

// An odd modulus with a spare bit. Arguments and results are below it, unless a comment allows more.
template <size_t N>
class Modulus {
 public:
  using Int = Uint<N>;

  explicit constexpr Modulus(const Int& modulus) : value(modulus) {
    // Newton's iteration doubles the correct low bits of 1/p each time, from one.
    for (int i = 0; i < 6; ++i) minus_inverse *= 2 + value.word[0] * minus_inverse;
    for (size_t i = 0; i < 128 * N; ++i) r_squared_ = add(r_squared_, r_squared_);
  }

  // For a < 2p.
  [[nodiscard]] constexpr Int reduce_once(const Int& a) const {
    Int less = Int::read(a.word);
    less.assign_if(less.subtract(value), a);
    return less;
  }

  [[nodiscard]] constexpr Int add(const Int& a, const Int& b) const { return reduce_once(a + b); }
  [[nodiscard]] constexpr Int negate(const Int& a) const { return reduce_once(value - a); }

  // a * b / 2^(64 N), for any b: Montgomery's multiplication with the two products interleaved.
  [[nodiscard]] constexpr Int montgomery(const Int& a, const Int& b) const {
    Int t{};
    for (size_t i = 0; i < N; ++i) {
      DoubleWord product = DoubleWord{a.word[0]} * b.word[i] + t.word[0];
      const Word q = static_cast<Word>(product) * minus_inverse;
      DoubleWord sum = DoubleWord{q} * value.word[0] + static_cast<Word>(product);
      PAIRLANE_UNROLL
      for (size_t j = 1; j < N; ++j) {
        product = DoubleWord{a.word[j]} * b.word[i] + t.word[j] + static_cast<Word>(product >> 64);
        sum = DoubleWord{q} * value.word[j] + static_cast<Word>(product) + static_cast<Word>(sum >> 64);
        t.word[j - 1] = static_cast<Word>(sum);
      }
      t.word[N - 1] = static_cast<Word>(product >> 64) + static_cast<Word>(sum >> 64);
    }
    return reduce_once(t);
  }

  // For any b.
  [[nodiscard]] constexpr Int multiply(const Int& a, const Int& b) const {
    return montgomery(montgomery(a, r_squared_), b);
  }

  template <size_t M>
  [[nodiscard]] constexpr Int power_var(const Int& base, const Uint<M>& exponent) const {
    Int result{1};
    for (size_t i = exponent.bit_length(); i-- > 0;) {
      result = multiply(result, result);
      if (exponent.bits(i, 1) != 0) result = multiply(result, base);
    }
    return result;
  }

  [[nodiscard]] constexpr Int power_of_two(size_t exponent) const {
    return power_var({2}, Uint<1>{exponent});
  }

  // 1/m for a small m: the multiple of p that is -1 modulo m, plus one, over m.
  [[nodiscard]] constexpr Int reciprocal(Word m) const {
    const Word rest = value % m;
    Word j = 0;
    while ((j * rest + 1) % m != 0) ++j;
    return value / m * j + Int{(j * rest + 1) / m};
  }

  [[nodiscard]] constexpr Int from_signed(int small) const {
    return small < 0 ? negate({static_cast<Word>(-small)}) : Int{static_cast<Word>(small)};
  }

  Int value;
  Word minus_inverse = 1;  // -1/p modulo 2^64

 private:
  Int r_squared_{1};  // 2^(128 N)
};

}  // namespace pairlane::core
