// Integers modulo r, the order of the groups, on bn254 and bls12-381.
//
// The operations are written not to branch on, or index by, a value, and a scalar is wiped when it is
// destroyed. They throw std::invalid_argument for any other curve, and for arithmetic that mixes curves.
#pragma once

#include <array>
#include <cstdint>

#include "pairlane/result.hpp"
#include "pairlane/types.hpp"

namespace pairlane {

namespace detail {
struct Access;
}  // namespace detail

class Scalar {
 public:
  Scalar(Curve curve, std::uint64_t value);
  /// From 32 big-endian bytes, which must be below r.
  static Result<Scalar> decode(Curve curve, Bytes bytes);
  /// The residue of a big-endian integer of any length, such as a hash.
  [[nodiscard]] static Scalar reduce(Curve curve, Bytes bytes);
  /// From the operating system's randomness. Throws std::system_error if it has none to give.
  [[nodiscard]] static Scalar random(Curve curve);

  Scalar(const Scalar&) = default;
  Scalar& operator=(const Scalar&) = default;
  ~Scalar();

  [[nodiscard]] std::array<std::uint8_t, 32> encode() const;
  [[nodiscard]] Curve curve() const { return curve_; }
  [[nodiscard]] bool is_zero() const;

  [[nodiscard]] Scalar operator+(const Scalar& other) const;
  [[nodiscard]] Scalar operator-(const Scalar& other) const { return *this + -other; }
  [[nodiscard]] Scalar operator-() const;
  [[nodiscard]] Scalar operator*(const Scalar& other) const;
  /// That of zero is zero.
  [[nodiscard]] Scalar inverse() const;
  [[nodiscard]] bool operator==(const Scalar& other) const;

 private:
  friend struct detail::Access;

  Curve curve_;
  std::array<std::uint64_t, 4> words_;
};

}  // namespace pairlane
