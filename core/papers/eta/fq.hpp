// The fields of the eta curves, F(2^m) and F(3^m): polynomials modulo a sparse one, one in each lane.
//
// Across the backend seam an element is its encoding as an integer, with one bit for a digit or two.
#pragma once

#include "core/field/lane_io.hpp"
#include "core/papers/eta/carryless.hpp"
#include "core/papers/eta/comb.hpp"
#include "core/papers/eta/frobenius.hpp"

namespace pairlane::core {

// x + phi(x) + ... + phi^(count - 1)(x), in whatever group `add` gives, by the binary digits of count
// (Itoh and Tsujii, 1988). It takes count - 1 Frobenius maps in all.
template <class T, class Add>
T frobenius_sum(const T& x, size_t count, Add add) {
  T total = x;
  for (size_t bit = std::bit_width(count) - 1; bit-- > 0;) {
    total = add(total, frobenius(total, count >> (bit + 1)));
    if ((count >> bit & 1) != 0) total = add(frobenius(total, 1), x);
  }
  return total;
}

template <class CurveType, class L>
class Fq {
  static constexpr size_t kPlanes = CurveType::kCharacteristic - 1;
  using Vec = typename L::Vec;
  using Value = Polynomial<L, kPlanes, CurveType::kDegree>;
  using Encoded = Polynomial<L, 1, kPlanes * CurveType::kDegree>;

 public:
  using Curve = CurveType;
  static constexpr size_t kLanes = L::kLanes;

  Fq() = default;
  Fq(const Fq& other) { *this = other; }
  ~Fq() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies vector by vector
  PAIRLANE_FLAT_KERNEL Fq& operator=(const Fq& other) {
    assign(other.value_);
    return *this;
  }

  static Fq zero() { return Fq(Value{}); }
  static Fq one() {
    Value value{};
    value.plane[0][0] = L::pattern([](size_t j) { return Word{j == 0}; });
    return Fq(value);
  }

  PAIRLANE_FLAT_KERNEL Fq operator+(const Fq& other) const {
    return each([&](size_t n) { return value_[n] + other.value_[n]; });
  }
  // For the benchmarks: a sum without the copy that an assignment would add to it.
  PAIRLANE_FLAT_KERNEL void operator+=(const Fq& other) {
    unroll<Value::kVectors>([&](auto n) { value_.set(n, value_[n] + other.value_[n]); });
  }
  PAIRLANE_FLAT_KERNEL Fq operator-(const Fq& other) const {
    return each([&](size_t n) { return value_[n] + -other.value_[n]; });
  }
  PAIRLANE_FLAT_KERNEL Fq operator-() const {
    return each([&](size_t n) { return -value_[n]; });
  }

  PAIRLANE_FLAT_KERNEL Fq operator*(const Fq& other) const {
    if constexpr (requires { L::Lanes::kHasCarryless; }) {
      return Fq(reduce<Curve>(Carryless<L>::multiply(value_, other.value_)));
    } else {
      return Fq(reduce<Curve>(comb_product(value_, other.value_)));
    }
  }

  // The power p, and its inverse.
  PAIRLANE_FLAT_KERNEL void frobenius() { assign(power_p<Curve>(value_)); }
  PAIRLANE_FLAT_KERNEL void inverse_frobenius() { assign(root_p<Curve>(value_)); }

  [[nodiscard]] LaneMask is_zero() const {
    Vec any{};
    for (const auto& plane : value_.plane) {
      for (const Vec& x : plane) any |= x;
    }
    const auto words = std::bit_cast<std::array<Word, L::kWidth>>(any);
    LaneMask mask = 0;
    for (size_t j = 0; j < kLanes; ++j) mask |= LaneMask{all_zero(&words[j], L::kWordsEach)} << j;
    return mask;
  }

  void assign_if(LaneMask mask, const Fq& other) {
    std::array<Word, L::kWidth> words;
    for (size_t j = 0; j < L::kWidth; ++j) words[j] = mask_of(mask >> j % kLanes & 1);
    Vec chosen;
    std::memcpy(&chosen, words.data(), sizeof(chosen));
    for (size_t p = 0; p < kPlanes; ++p) {
      for (size_t n = 0; n < Value::kVectors; ++n)
        value_.plane[p][n] ^= (value_.plane[p][n] ^ other.value_.plane[p][n]) & chosen;
    }
  }

  // Element number `index` of each lane's words.
  PAIRLANE_FLAT_KERNEL static Fq load(const Sources<Fq>& from, size_t index) {
    show_sanitizers(from, index * Curve::kWords, Curve::kWords);
    Word words[Curve::kWords][kLanes];
    for (size_t i = 0; i < Curve::kWords; ++i) {
      for (size_t j = 0; j < kLanes; ++j) words[i][j] = from.lane[j][index * Curve::kWords + i];
    }
    const auto encoded = std::bit_cast<Encoded>(words);
    if constexpr (kPlanes == 1) return Fq(encoded);
    if constexpr (kPlanes == 2) return Fq(std::bit_cast<Value>(unzip(encoded)));
  }

  PAIRLANE_FLAT_KERNEL void store(const Destinations<Fq>& to, size_t index) const {
    show_sanitizers(to, index * Curve::kWords, Curve::kWords);
    Word words[Curve::kWords][kLanes];
    if constexpr (kPlanes == 1) {
      std::memcpy(words, &value_, sizeof(words));
    } else {
      const auto planes = std::bit_cast<std::array<Polynomial<L, 1, Curve::kDegree>, 2>>(value_);
      const Encoded encoded = zip<2 * Curve::kDegree>(planes[0], planes[1]);
      std::memcpy(words, &encoded, sizeof(words));
    }
    for (size_t j = 0; j < kLanes; ++j) {
      for (size_t i = 0; i < Curve::kWords && to.lane[j] != nullptr; ++i)
        to.lane[j][index * Curve::kWords + i] = words[i][j];
    }
  }

 private:
  explicit Fq(const Value& value) { assign(value); }

  void assign(const Value& value) {
    unroll<Value::kVectors>([&](auto n) { value_.set(n, value[n]); });
  }

  template <class Function>
  static Fq each(Function digits) {
    Fq result;
    unroll<Value::kVectors>([&](auto n) { result.value_.set(n, digits(n)); });
    return result;
  }

  Value value_;
};

// The power p^count.
template <class Curve, class L>
Fq<Curve, L> frobenius(const Fq<Curve, L>& a, size_t count) {
  Fq<Curve, L> result = a;
  for (size_t k = 0; k < count; ++k) result.frobenius();
  return result;
}

template <class Curve, class L>
Fq<Curve, L> square(const Fq<Curve, L>& a) {
  return Curve::kCharacteristic == 2 ? frobenius(a, 1) : a * a;
}

// The product of the other conjugates, over the norm, which is 1 or -1. Unlike Euclid's algorithm it takes
// the same steps in every lane. Zero maps to zero.
template <class Curve, class L>
Fq<Curve, L> inverse(const Fq<Curve, L>& a) {
  using F = Fq<Curve, L>;
  const F others =
      frobenius(frobenius_sum(a, Curve::kDegree - 1, [](const F& x, const F& y) { return x * y; }), 1);
  return Curve::kCharacteristic == 2 ? others : others * (others * a);
}

}  // namespace pairlane::core
