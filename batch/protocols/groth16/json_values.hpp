// Numbers and points in JSON. A number is decimal, or hex after 0x, and is never reduced.
#pragma once

#include "batch/points/points.hpp"
#include "batch/support/json.hpp"

namespace pairlane::detail {

// Returns nothing for any other value than a whole number. One of 2^32 or more gives the largest.
std::optional<std::uint32_t> small_number(const Json& json);

// Gives uncompressed points, in the standard encoding or gnark's. Its functions throw ParseError.
class JsonPoints {
 public:
  JsonPoints(const CurveSpec& curve, Encoding encoding) : curve_(curve), encoding_(encoding) {}

  enum class FirstPart : std::uint8_t { real, imaginary };

  // [x, y] or [x, y, 1], and [0, 1, 0] for infinity. An element of Fp2 is a list of its two parts.
  [[nodiscard]] ByteVector from_list(const Json& point, Group group, const std::string& name,
                                     FirstPart first = FirstPart::real) const;
  // gnark's {"X": x, "Y": y}, and zeros for infinity. An element of Fp2 is {"A0": real, "A1": imaginary}.
  [[nodiscard]] ByteVector from_object(const Json& point, Group group, const std::string& name) const;

  [[nodiscard]] ByteVector infinity(Group group) const;

 private:
  struct Coordinates;
  [[nodiscard]] ByteVector encode(Coordinates coordinates, Group group) const;

  const CurveSpec& curve_;
  Encoding encoding_;
};

}  // namespace pairlane::detail
