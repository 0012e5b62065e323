// The two ways to lay the words of bit strings over a vector, after Bhattacharya and others, section 3.
//
//   Horizontally<Lanes>   a vector holds consecutive words of one string
//   Vertically<Lanes>     a vector holds the same word of one string in each lane
//
// Plain 64-bit words are both.
#pragma once

#include <type_traits>
#include <utility>

#include "core/base/uint.hpp"

namespace pairlane::core {

struct OneWord {
  using Vec = Word;
  static constexpr size_t kWidth = 1;
};

// Calls body(0) to body(kCount - 1), each with an argument that is a constant expression.
template <size_t kCount, class Body>
void unroll(Body body) {
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    (body(std::integral_constant<size_t, kIndex>()), ...);
  }
  (std::make_index_sequence<kCount>());
}

template <class LanesType, bool kVertical>
struct Layout {
  using Lanes = LanesType;
  using Vec = typename Lanes::Vec;
  static constexpr size_t kWidth = Lanes::kWidth;
  static constexpr size_t kLanes = kVertical ? kWidth : 1;
  static constexpr size_t kWordsEach = kWidth / kLanes;  // of a string, in a vector
  static constexpr size_t kBitsEach = 64 * kWordsEach;

  // The vector that has word(j) for the word number j of each string.
  template <class Function>
  static Vec pattern(Function word) {
    return [&]<size_t... kSlot>(std::index_sequence<kSlot...>) { return Vec{word(kSlot % kWordsEach)...}; }
    (std::make_index_sequence<kWidth>());
  }

  // The vector whose word j is word (kFirst + kStride j) / kRepeat of a string. Words outside it are zero.
  template <int kFirst, int kStride = 1, int kRepeat = 1, size_t kCount>
  static Vec words(const Vec (&string)[kCount]) {
    constexpr int kEach = kWordsEach;
    constexpr auto kWord = [](size_t j) { return (kFirst + kStride * static_cast<int>(j)) / kRepeat; };
    constexpr int kBase = (kWord(0) - (kWord(0) < 0 ? kEach - 1 : 0)) / kEach;
    if constexpr (kEach == 1) {
      return vector<kBase>(string);
    } else {
      constexpr auto kAt = [kWord](size_t j) { return kWord(j) - kBase * kEach; };
      static_assert(kAt(kEach - 1) < 3 * kEach);
      return [&]<size_t... kSlot>(std::index_sequence<kSlot...>) {
        const Vec near = __builtin_shufflevector(vector<kBase>(string), vector<kBase + 1>(string),
                                                 (kAt(kSlot) % (2 * kEach))...);
        return __builtin_shufflevector(near, vector<kBase + 2>(string),
                                       (kAt(kSlot) < 2 * kEach ? kSlot : kAt(kSlot) - kEach)...);
      }
      (std::make_index_sequence<kWidth>());
    }
  }

  // Interleaves the bits of a and b, those of a first. The lower half of the result goes to a.
  // Each exchange swaps one bit of a bit's position with the choice between a and b.
  static void zip(Vec& a, Vec& b) {
    unroll<kExchanges>([&](auto k) { exchange<1U << k>(a, b); });
    if constexpr (kWidth > 1 && !kVertical) interleave<std::uint8_t, sizeof(Vec), false>(a, b);
    if constexpr (kWidth > 1 && kVertical) {
      interleave<std::uint8_t, 16, false>(a, b);
      interleave<Word, 16, false>(a, b);
    }
  }

  static void unzip(Vec& a, Vec& b) {
    if constexpr (kWidth > 1 && !kVertical) interleave<std::uint8_t, sizeof(Vec), true>(a, b);
    if constexpr (kWidth > 1 && kVertical) {
      interleave<Word, 16, true>(a, b);
      interleave<std::uint8_t, 16, true>(a, b);
    }
    unroll<kExchanges>([&](auto k) { exchange<1U << (kExchanges - 1 - k)>(a, b); });
  }

 private:
  static constexpr size_t kExchanges = kWidth == 1 ? 6 : 3;  // a vector can move whole bytes

  template <int kIndex, size_t kCount>
  static Vec vector(const Vec (&string)[kCount]) {
    if constexpr (kIndex >= 0 && kIndex < static_cast<int>(kCount)) return string[kIndex];
    return Vec{};
  }

  template <unsigned kDistance>
  static void exchange(Vec& a, Vec& b) {
    constexpr Word kLower = ~Word{0} / ((Word{1} << kDistance) + 1);
    const Vec moved = ((a >> kDistance) ^ b) & kLower;
    b ^= moved;
    a ^= moved << kDistance;
  }

  // Interleaves the items within each group of kGroupBytes, or undoes that.
  template <class Item, size_t kGroupBytes, bool kUndo>
  static void interleave(Vec& a, Vec& b) {
    // NOLINTNEXTLINE(modernize-use-using): GCC drops a dependent vector_size from an alias
    typedef Item Items __attribute__((vector_size(sizeof(Vec))));
    constexpr size_t kItems = sizeof(Vec) / sizeof(Item);
    constexpr auto kSource = [](size_t half, size_t i) {
      constexpr size_t kGroup = kGroupBytes / sizeof(Item);
      const size_t at = half * kGroup + i % kGroup;
      const size_t within = kUndo ? at % kGroup * 2 % kGroup + half : at / 2;
      return (kUndo ? at % kGroup * 2 / kGroup : at % 2) * kItems + i / kGroup * kGroup + within;
    };
    [&]<size_t... kItem>(std::index_sequence<kItem...>) {
      const Items low = __builtin_shufflevector(Items(a), Items(b), kSource(0, kItem)...);
      b = Vec(__builtin_shufflevector(Items(a), Items(b), kSource(1, kItem)...));
      a = Vec(low);
    }
    (std::make_index_sequence<kItems>());
  }
};

template <class Lanes>
using Horizontally = Layout<Lanes, false>;
template <class Lanes>
using Vertically = Layout<Lanes, true>;

}  // namespace pairlane::core
