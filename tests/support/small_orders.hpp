// Points of bls12-381 that are outside their subgroup by as little as can be.
#pragma once

#include "batch/runtime/access.hpp"
#include "core/codec/codec.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {

// The order is 3 or 11 in G1, and 13 in G2. It is no valid Point, but addition and encoding take it.
template <Group kGroup>
Point<kGroup> point_of_order(unsigned order) {
  static const std::vector<KnownAnswer> known = read_answers("bls12-381.small-orders.txt");
  const ByteVector& bytes =
      std::ranges::find(known, std::to_string(order), &KnownAnswer::expected)->points.front();
  const core::CurveSpec& curve = detail::spec_of(Curve::bls12_381);
  std::vector<core::Word> words(curve.point_words(kGroup));
  core::PointCodec(curve, kGroup, Encoding::standard).decode(bytes, words.data());
  return detail::Access::make<Point<kGroup>>(curve.id, words);
}

// Adds a multiple of that point to an encoded one, which must be valid, and keeps its form.
template <Group kGroup>
void add_part(ByteVector& encoded, unsigned order, int multiple) {
  auto point = Point<kGroup>::decode(Curve::bls12_381, encoded).value();
  const Point<kGroup> part = multiple > 0 ? point_of_order<kGroup>(order) : -point_of_order<kGroup>(order);
  for (int k = 0; k < std::abs(multiple); ++k) point = point + part;
  encoded =
      point.encode(Encoding::standard, (encoded.front() & 0x80) != 0 ? Form::compressed : Form::uncompressed);
}

}  // namespace pairlane::test
