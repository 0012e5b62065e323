// Elements of G1, G2 and GT. A value of one of these types is always valid, so it is never checked again.
//
// The operations run on the calling thread. Except on the eta curves, they are written not to branch on, or
// index by, a valid element or a scalar. Arithmetic that mixes curves throws std::invalid_argument.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "pairlane/result.hpp"
#include "pairlane/scalar.hpp"
#include "pairlane/types.hpp"

namespace pairlane {

namespace detail {
struct Access;
struct Prepared;
}  // namespace detail

/// A point of the order-r subgroup. Use it as G1 or G2.
template <Group kGroup>
class Point {
 public:
  [[nodiscard]] static Point generator(Curve curve);
  [[nodiscard]] static Point infinity(Curve curve);
  /// Checks the encoding, the curve equation and the subgroup. Engine::decode_g1 and _g2 do many at once.
  static Result<Point> decode(Curve curve, Bytes bytes, Encoding encoding = Encoding::standard);

  /// Throws std::invalid_argument if the curve lacks that encoding, or the encoding that form.
  [[nodiscard]] std::vector<std::uint8_t> encode(Encoding encoding = Encoding::standard,
                                                 Form form = Form::uncompressed) const;
  [[nodiscard]] Curve curve() const { return curve_; }
  [[nodiscard]] bool is_infinity() const;

  /// Each call ends with an inversion, which sum() shares among many points.
  [[nodiscard]] Point operator+(const Point& other) const;
  /// That of no points is infinity.
  [[nodiscard]] static Point sum(Curve curve, std::span<const Point> points);
  [[nodiscard]] Point operator-(const Point& other) const { return *this + -other; }
  [[nodiscard]] Point operator-() const;
  /// The scalar is a big-endian integer of any length; the time taken depends on that length.
  [[nodiscard]] Point multiply(Bytes scalar) const;
  [[nodiscard]] Point multiply(std::uint64_t scalar) const;
  [[nodiscard]] Point multiply(const Scalar& scalar) const;
  [[nodiscard]] bool operator==(const Point& other) const;

 private:
  friend struct detail::Access;
  Point(Curve curve, std::vector<std::uint64_t> words) : curve_(curve), words_(std::move(words)) {}

  Curve curve_;
  std::vector<std::uint64_t> words_;
};

using G1 = Point<Group::g1>;
using G2 = Point<Group::g2>;
extern template class Point<Group::g1>;
extern template class Point<Group::g2>;

/// A point with the lines of its Miller loop worked out, for a point that many pairings use. Use it as
/// PreparedG2, or as PreparedG1 on tate512-scott; a point of the other group has no lines, and gains nothing.
/// Engine::prepare makes many at once.
template <Group kGroup>
class PreparedPoint {
 public:
  explicit PreparedPoint(const Point<kGroup>& point);

  [[nodiscard]] Point<kGroup> point() const;

 private:
  friend struct detail::Access;
  explicit PreparedPoint(std::shared_ptr<const detail::Prepared> prepared) : prepared_(std::move(prepared)) {}

  std::shared_ptr<const detail::Prepared> prepared_;
};

using PreparedG1 = PreparedPoint<Group::g1>;
using PreparedG2 = PreparedPoint<Group::g2>;
extern template class PreparedPoint<Group::g1>;
extern template class PreparedPoint<Group::g2>;

/// A value of the pairing: an element of the order-r subgroup of the target field.
class Gt {
 public:
  [[nodiscard]] static Gt one(Curve curve);
  /// Checks the length, the coefficients and the subgroup.
  static Result<Gt> decode(Curve curve, Bytes bytes);

  [[nodiscard]] std::vector<std::uint8_t> encode() const;
  [[nodiscard]] Curve curve() const { return curve_; }
  [[nodiscard]] bool is_one() const;

  [[nodiscard]] Gt operator*(const Gt& other) const;
  [[nodiscard]] Gt inverse() const;
  /// The exponent is a big-endian integer of any length; the time taken depends on that length.
  [[nodiscard]] Gt power(Bytes exponent) const;
  [[nodiscard]] Gt power(std::uint64_t exponent) const;
  [[nodiscard]] Gt power(const Scalar& exponent) const;
  [[nodiscard]] bool operator==(const Gt& other) const;

 private:
  friend struct detail::Access;
  Gt(Curve curve, std::vector<std::uint64_t> words) : curve_(curve), words_(std::move(words)) {}

  Curve curve_;
  std::vector<std::uint64_t> words_;
};

}  // namespace pairlane
