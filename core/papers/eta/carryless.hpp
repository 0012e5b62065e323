// Products of polynomials over F2 on a carry-less multiplier, by Karatsuba's method down to single vectors.
#pragma once

#include "core/papers/eta/polynomial.hpp"

namespace pairlane::core {

template <class L>
class Carryless {
  using Lanes = typename L::Lanes;
  using Vec = typename L::Vec;
  static_assert(L::kWordsEach <= 2);

 public:
  template <size_t kLength>
  static Polynomial<L, 1, 2 * kLength - 1> multiply(const Polynomial<L, 1, kLength>& a,
                                                    const Polynomial<L, 1, kLength>& b) {
    constexpr size_t kCount = Polynomial<L, 1, kLength>::kVectors;
    Polynomial<L, 1, 2 * kCount * L::kBitsEach> product;
    by_halves<kCount>(product.plane[0], a.plane[0], b.plane[0]);
    return sum<2 * kLength - 1>(shifted<0>(product));
  }

 private:
  // Writes 2 kCount vectors.
  template <size_t kCount>
  PAIRLANE_FLAT_KERNEL static void by_halves(Vec* __restrict out, const Vec* a, const Vec* b) {
    constexpr size_t kHalf = kCount / 2;
    if constexpr (kCount % 2 == 1) {
      by_pairs<kCount>(out, a, b);
    } else {
      Vec a_sum[kHalf];
      Vec b_sum[kHalf];
      unroll<kHalf>([&](auto i) {
        a_sum[i] = a[i] ^ a[kHalf + i];
        b_sum[i] = b[i] ^ b[kHalf + i];
      });
      Vec middle[kCount];
      by_halves<kHalf>(out, a, b);
      by_halves<kHalf>(out + kCount, a + kHalf, b + kHalf);
      by_halves<kHalf>(middle, a_sum, b_sum);
      unroll<kHalf>([&](auto i) {
        const Vec shared = out[kHalf + i] ^ out[kCount + i];
        out[kHalf + i] = shared ^ middle[i] ^ out[i];
        out[kCount + i] = shared ^ middle[kHalf + i] ^ out[kCount + kHalf + i];
      });
    }
  }

  // The products of the even words of two vectors, and of the odd ones, 128 bits each. Vertically those are
  // two lanes. Horizontally they are Karatsuba's outer terms, and `mixed` is his middle one.
  struct Parts {
    Vec even, odd, mixed;

    Parts operator^(const Parts& other) const {
      return {even ^ other.even, odd ^ other.odd, mixed ^ other.mixed};
    }
  };

  static Parts parts(Vec a, Vec b) {
    Parts result{Lanes::template carryless<0x00>(a, b), Lanes::template carryless<0x11>(a, b), {}};
    if constexpr (L::kWordsEach == 2) {
      const Vec sums = Lanes::low_words(a, b) ^ Lanes::high_words(a, b);
      result.mixed = Lanes::template carryless<0x01>(sums, sums);
    }
    return result;
  }

  static void join(const Parts& x, Vec& low, Vec& high) {
    if constexpr (L::kWordsEach == 2) {
      const Vec middle = x.mixed ^ x.even ^ x.odd;
      low = x.even ^ Lanes::low_words(Vec{}, middle);
      high = x.odd ^ Lanes::high_words(middle, Vec{});
    } else {
      low = Lanes::low_words(x.even, x.odd);
      high = Lanes::high_words(x.even, x.odd);
    }
  }

  // n (n + 1)/2 products: a_i b_j + a_j b_i is (a_i + a_j)(b_i + b_j) plus a_i b_i and a_j b_j.
  template <size_t kCount>
  static void by_pairs(Vec* __restrict out, const Vec* a, const Vec* b) {
    Parts squares[kCount];
    Parts diagonal{};  // the sum of a_i b_i over the i that meet in a column
    Vec carry{};
    unroll<2 * kCount - 1>([&](auto c) {
      constexpr size_t kFirst = c < kCount ? 0 : c - kCount + 1;
      if constexpr (c < kCount) squares[c] = parts(a[c], b[c]);
      diagonal = diagonal ^ squares[c % kCount];
      Parts column = diagonal;
      unroll<(c + 1) / 2 - kFirst>([&](auto k) {
        constexpr size_t kOne = kFirst + k;
        column = column ^ parts(a[kOne] ^ a[c - kOne], b[kOne] ^ b[c - kOne]);
      });
      Vec low;
      Vec high;
      join(column, low, high);
      out[c] = low ^ carry;
      carry = high;
    });
    out[2 * kCount - 1] = carry;
  }
};

}  // namespace pairlane::core
