// Bytes to words and back. This checks form and range only: the curve and the subgroup are the backends' job.
#pragma once

#include "core/curve/description.hpp"

namespace pairlane::core {

// What can be wrong with a point, in the order it is tested.
enum class DecodeError : std::uint8_t {
  none,
  length,
  compression_flag_set,
  compression_flag_clear,
  sign_flag_set,
  infinity_with_other_bits,
  padding,
  not_canonical,
  zero_without_infinity_flag,
  not_on_curve,
  not_in_subgroup,
};

// Whether a decoded point still needs its y, and which.
enum class MissingY : std::uint8_t { no, smaller, larger };

struct Decoded {
  DecodeError error = DecodeError::none;
  MissingY missing_y = MissingY::no;
};

// Whose flags stand in the spare bits of a coordinate. On bls12-381, gnark and arkworks use ZCash's.
enum class Flags : std::uint8_t { none, zcash, gnark, arkworks };

// One group's points in one encoding, which the curve must have.
class PointCodec {
 public:
  PointCodec(const CurveDescription& curve, Group group, Encoding encoding);

  // Zero for a form that the encoding lacks.
  [[nodiscard]] size_t size(Form form) const;
  // The bytes of one field element, padding included.
  [[nodiscard]] size_t element_size() const { return padding_ + curve_.element_bytes; }
  [[nodiscard]] bool real_part_first() const { return real_part_first_; }
  [[nodiscard]] bool little_endian() const { return flags_ == Flags::arkworks; }

  Decoded decode(Bytes bytes, Word* point) const;
  void encode(const Word* point, Form form, std::uint8_t* out) const;

 private:
  // Where element number `index` of the bytes lies in the words.
  [[nodiscard]] size_t word_offset(size_t index) const;

  const CurveDescription& curve_;
  size_t parts_;
  size_t padding_;
  Flags flags_;
  bool real_part_first_;
};

// A GT value is its coefficients, big-endian, highest first. Decoding gives `length` or `not_canonical`.
DecodeError decode_gt(const CurveDescription& curve, Bytes bytes, Word* value);
void encode_gt(const CurveDescription& curve, const Word* value, std::uint8_t* out);

// A G1 and a G2 point, uncompressed.
inline size_t packed_pair_bytes(const CurveDescription& curve, Encoding encoding) {
  return PointCodec(curve, Group::g1, encoding).size(Form::uncompressed) +
         PointCodec(curve, Group::g2, encoding).size(Form::uncompressed);
}

}  // namespace pairlane::core
