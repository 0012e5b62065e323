// Unsigned integers of fixed width: the form of constants, and of elements outside a backend.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "core/base/compiler.hpp"

namespace pairlane::core {

using std::size_t;
using Word = std::uint64_t;
__extension__ using DoubleWord = unsigned __int128;
__extension__ using SignedDoubleWord = __int128;

constexpr Word low_bits(size_t count) { return (Word{1} << count) - 1; }

// All ones if `bit` is 1, zero if it is 0.
constexpr Word mask_of(Word bit) { return std::is_constant_evaluated() ? 0 - bit : opaque(0 - bit); }

// Whether the words are all zero, without branching on them.
constexpr bool all_zero(const Word* words, size_t count) {
  Word any = 0;
  for (size_t i = 0; i < count; ++i) any |= words[i];
  return any == 0;
}

template <size_t N>
struct Uint {
  Word word[N];  // least significant first

  static constexpr Uint from_hex(std::string_view hex) {
    Uint x{};
    for (size_t i = 0; i < hex.size(); ++i) {
      const char digit = hex[hex.size() - 1 - i];
      x.word[i / 16] |= static_cast<Word>(digit <= '9' ? digit - '0' : digit - 'a' + 10) << (i % 16 * 4);
    }
    return x;
  }

  // Of at most 8 N bytes.
  static constexpr Uint from_big_endian(std::span<const std::uint8_t> bytes) {
    Uint x{};
    for (size_t i = 0; i < bytes.size(); ++i)
      x.word[i / 8] |= Word{bytes[bytes.size() - 1 - i]} << (i % 8 * 8);
    return x;
  }

  // The low kSize bytes.
  template <size_t kSize = 8 * N>
  [[nodiscard]] constexpr std::array<std::uint8_t, kSize> big_endian() const {
    std::array<std::uint8_t, kSize> bytes{};
    for (size_t i = 0; i < kSize; ++i)
      bytes[kSize - 1 - i] = static_cast<std::uint8_t>(word[i / 8] >> (i % 8 * 8));
    return bytes;
  }

  static constexpr Uint power(Word base, size_t exponent) {
    Uint x{1};
    for (size_t i = 0; i < exponent; ++i) x = x * base;
    return x;
  }

  // Drops the words past the new top.
  template <size_t M>
  [[nodiscard]] constexpr Uint<M> resized() const {
    Uint<M> x{};
    for (size_t i = 0; i < std::min(N, M); ++i) x.word[i] = word[i];
    return x;
  }

  // These go word by word. A whole copy would use wide loads, which stall on words that were just stored.
  static constexpr Uint read(const Word* words) {
    Uint x{};
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) x.word[i] = words[i];
    return x;
  }

  constexpr void write(Word* words) const {
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) words[i] = word[i];
  }

  // Bits `first` to `first + count - 1`, for count < 64. Those past the top are zero.
  [[nodiscard]] constexpr Word bits(size_t first, size_t count) const {
    const size_t at = first / 64;
    const DoubleWord window = DoubleWord{at + 1 < N ? word[at + 1] : 0} << 64 | (at < N ? word[at] : 0);
    return static_cast<Word>(window >> (first % 64)) & low_bits(count);
  }

  // Sets the bits of value << first, dropping those past the top.
  constexpr void set_bits(size_t first, Word value) {
    const size_t at = first / 64;
    const DoubleWord window = DoubleWord{value} << (first % 64);
    if (at < N) word[at] |= static_cast<Word>(window);
    if (at + 1 < N) word[at + 1] |= static_cast<Word>(window >> 64);
  }

  [[nodiscard]] constexpr size_t bit_length() const {
    for (size_t i = N; i-- > 0;) {
      if (word[i] != 0) return 64 * i + static_cast<size_t>(std::bit_width(word[i]));
    }
    return 0;
  }

  [[nodiscard]] constexpr bool is_zero() const { return all_zero(word, N); }

  // The sum and the difference wrap, and return the carry or the borrow.
  constexpr Word add(const Uint& other) {
    DoubleWord sum = 0;
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) {
      sum = (sum >> 64) + word[i] + other.word[i];
      word[i] = static_cast<Word>(sum);
    }
    return static_cast<Word>(sum >> 64);
  }

  constexpr Word subtract(const Uint& other) {
    Word borrow = 0;
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) {
      const DoubleWord difference = DoubleWord{word[i]} - other.word[i] - borrow;
      word[i] = static_cast<Word>(difference);
      borrow = static_cast<Word>(difference >> 64) & 1;
    }
    return borrow;
  }

  // Takes the other value if `bit` is 1.
  constexpr void assign_if(Word bit, const Uint& other) {
    const Word mask = mask_of(bit);
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) word[i] ^= (word[i] ^ other.word[i]) & mask;
  }

  friend constexpr Uint operator+(Uint a, const Uint& b) {
    a.add(b);
    return a;
  }

  friend constexpr Uint operator-(Uint a, const Uint& b) {
    a.subtract(b);
    return a;
  }

  friend constexpr Uint operator*(Uint a, Word factor) {
    DoubleWord product = 0;
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) {
      product = (product >> 64) + DoubleWord{a.word[i]} * factor;
      a.word[i] = static_cast<Word>(product);
    }
    return a;
  }

  friend constexpr Uint<2 * N> full_product(const Uint& a, const Uint& b) {
    Uint<2 * N> product{};
    PAIRLANE_UNROLL
    for (size_t i = 0; i < N; ++i) {
      DoubleWord sum = 0;
      PAIRLANE_UNROLL
      for (size_t j = 0; j < N; ++j) {
        sum = (sum >> 64) + DoubleWord{a.word[j]} * b.word[i] + product.word[i + j];
        product.word[i + j] = static_cast<Word>(sum);
      }
      product.word[i + N] = static_cast<Word>(sum >> 64);
    }
    return product;
  }

  friend constexpr Uint operator*(const Uint& a, const Uint& b) {
    return full_product(a, b).template resized<N>();
  }

  // A bit at a time, for deriving constants. The divisor's top bit must be clear.
  [[nodiscard]] constexpr Uint divided_var(const Uint& divisor) const {
    Uint quotient{};
    Uint rest{};
    for (size_t i = bit_length(); i-- > 0;) {
      rest = rest + rest;
      rest.word[0] |= bits(i, 1);
      if (rest < divisor) continue;
      rest = rest - divisor;
      quotient.set_bits(i, 1);
    }
    return quotient;
  }

  friend constexpr Uint operator/(Uint a, Word divisor) {
    DoubleWord rest = 0;
    for (size_t i = N; i-- > 0;) {
      rest = rest << 64 | a.word[i];
      a.word[i] = static_cast<Word>(rest / divisor);
      rest %= divisor;
    }
    return a;
  }

  friend constexpr Word operator%(const Uint& a, Word divisor) { return (a - a / divisor * divisor).word[0]; }
  friend constexpr bool operator<(Uint a, const Uint& b) { return a.subtract(b) != 0; }
  friend constexpr bool operator==(const Uint& a, const Uint& b) { return (a - b).is_zero(); }
};

template <size_t N, size_t kCount>
constexpr std::array<Word, N * kCount> flatten(const std::array<Uint<N>, kCount>& elements) {
  std::array<Word, N * kCount> words{};
  for (size_t k = 0; k < kCount; ++k) elements[k].write(&words[k * N]);
  return words;
}

// The order of a curve's groups, big-endian.
template <class Curve>
inline constexpr auto kOrderBytes = Curve::kOrder.template big_endian<(Curve::kOrder.bit_length() + 7) / 8>();

}  // namespace pairlane::core
