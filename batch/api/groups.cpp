#include "pairlane/groups.hpp"

#include <array>

#include "batch/api/calls.hpp"
#include "batch/points/scalars.hpp"
#include "pairlane/info.hpp"

namespace pairlane {

using detail::Context;
using detail::multiplied;
using detail::single_ops;
using detail::spec_of;
using detail::Word;

namespace {

std::array<std::uint8_t, 8> big_endian(std::uint64_t value) { return core::Uint<1>{value}.big_endian(); }

bool same_words(const std::vector<Word>& a, const std::vector<Word>& b) {
  Word difference = 0;
  for (std::size_t i = 0; i < a.size(); ++i) difference |= a[i] ^ b[i];
  return difference == 0;
}

std::vector<Word> combined(detail::ReduceOperation operation, const std::vector<Word>& a,
                           const std::vector<Word>& b) {
  std::vector<Word> out(a.size());
  const Word* const terms[] = {a.data(), b.data()};
  const core::Sum sum{terms, out.data()};
  operation({&sum, 1});
  return out;
}

}  // namespace

template <Group kGroup>
Point<kGroup> Point<kGroup>::generator(Curve curve) {
  return detail::Access::make<Point>(curve, spec_of(curve).generator(kGroup));
}

template <Group kGroup>
Point<kGroup> Point<kGroup>::infinity(Curve curve) {
  return {curve, std::vector<Word>(spec_of(curve).point_words(kGroup))};
}

template <Group kGroup>
Result<Point<kGroup>> Point<kGroup>::decode(Curve curve, Bytes bytes, Encoding encoding) {
  return std::move(detail::decode_points<kGroup>(Context::single(curve), {&bytes, 1}, encoding).front());
}

template <Group kGroup>
std::vector<std::uint8_t> Point<kGroup>::encode(Encoding encoding, Form form) const {
  const core::CurveSpec& spec = spec_of(curve_);
  detail::require_encoding(spec, encoding);
  return detail::encode(spec, {words_.data(), kGroup}, encoding, form);
}

template <Group kGroup>
bool Point<kGroup>::is_infinity() const {
  return core::all_zero(words_.data(), words_.size());
}

template <Group kGroup>
Point<kGroup> Point<kGroup>::operator+(const Point& other) const {
  detail::require_same_curve(curve_, other.curve_);
  return {curve_, combined(single_ops(curve_).of(kGroup).sum, words_, other.words_)};
}

template <Group kGroup>
Point<kGroup> Point<kGroup>::operator-() const {
  Point negated = *this;
  spec_of(curve_).negate_point(kGroup, negated.words_.data());
  return negated;
}

template <Group kGroup>
Point<kGroup> Point<kGroup>::multiply(Bytes scalar) const {
  return {curve_, multiple_of(Context::single(curve_), {words_.data(), kGroup}, scalar)};
}

template <Group kGroup>
Point<kGroup> Point<kGroup>::multiply(const Scalar& scalar) const {
  detail::require_same_curve(curve_, scalar.curve());
  return multiply(scalar.encode());
}

template <Group kGroup>
Point<kGroup> Point<kGroup>::multiply(std::uint64_t scalar) const {
  return multiply(big_endian(scalar));
}

template <Group kGroup>
bool Point<kGroup>::operator==(const Point& other) const {
  return curve_ == other.curve_ && same_words(words_, other.words_);
}

template class Point<Group::g1>;
template class Point<Group::g2>;

template <Group kGroup>
PreparedPoint<kGroup>::PreparedPoint(const Point<kGroup>& point)
    : PreparedPoint(
          std::move(detail::prepare_points<kGroup>(Context::single(point.curve()), {&point, 1}).front())) {}

template <Group kGroup>
Point<kGroup> PreparedPoint<kGroup>::point() const {
  return detail::Access::make<Point<kGroup>>(prepared_->curve, prepared_->point);
}

template class PreparedPoint<Group::g1>;
template class PreparedPoint<Group::g2>;

Gt Gt::one(Curve curve) {
  std::vector<Word> words(spec_of(curve).gt_words());
  words.front() = 1;
  return {curve, std::move(words)};
}

Result<Gt> Gt::decode(Curve curve, Bytes bytes) {
  Gt value = one(curve);
  const core::DecodeError error = core::decode_gt(spec_of(curve), bytes, value.words_.data());
  if (error == core::DecodeError::length) {
    return Error{ErrorCode::bad_length, "the GT value has " + std::to_string(bytes.size()) + " bytes, not " +
                                            std::to_string(info(curve).gt_bytes)};
  }
  if (error != core::DecodeError::none)
    return Error{ErrorCode::bad_encoding,
                 "the GT value has a coefficient that " + std::string(spec_of(curve).not_canonical)};
  if (!single_ops(curve).is_in_gt(value.words_.data()))
    return Error{ErrorCode::not_in_subgroup, "the GT value is not in the order-r subgroup"};
  return value;
}

std::vector<std::uint8_t> Gt::encode() const {
  std::vector<std::uint8_t> bytes(info(curve_).gt_bytes);
  core::encode_gt(spec_of(curve_), words_.data(), bytes.data());
  return bytes;
}

bool Gt::is_one() const { return detail::is_one(spec_of(curve_), {words_.data()}); }

Gt Gt::operator*(const Gt& other) const {
  detail::require_same_curve(curve_, other.curve_);
  return {curve_, combined(single_ops(curve_).multiply, words_, other.words_)};
}

Gt Gt::inverse() const {
  Gt inverted = *this;
  spec_of(curve_).invert_gt(inverted.words_.data());
  return inverted;
}

Gt Gt::power(Bytes exponent) const {
  return {curve_, multiplied(single_ops(curve_).gt_power, words_, exponent)};
}
Gt Gt::power(std::uint64_t exponent) const { return power(big_endian(exponent)); }

Gt Gt::power(const Scalar& exponent) const {
  detail::require_same_curve(curve_, exponent.curve());
  return power(exponent.encode());
}

bool Gt::operator==(const Gt& other) const {
  return curve_ == other.curve_ && same_words(words_, other.words_);
}

}  // namespace pairlane
