// Says what is wrong with a point, and guesses why.
#include "batch/points/points.hpp"

#include <algorithm>

#include "batch/points/subgroup.hpp"
#include "batch/support/text.hpp"
#include "pairlane/info.hpp"

namespace pairlane::detail {
namespace {

using core::PointCodec;

bool has_length(const PointCodec& codec, size_t length) {
  return length > 0 && (length == codec.size(Form::uncompressed) || length == codec.size(Form::compressed));
}

std::string explain_length(const CurveSpec& curve, Group group, Encoding encoding, size_t length,
                           bool is_in_pair) {
  const PointCodec codec(curve, group, encoding);
  std::string text =
      "has " + counted(length, "byte") + ", not " + std::to_string(codec.size(Form::uncompressed));
  if (codec.size(Form::compressed) > 0)
    text += " (or " + std::to_string(codec.size(Form::compressed)) + " compressed)";

  if (const Group other = other_group(group); has_length({curve, other, encoding}, length))
    return text + "; that is the length of a " + label(other) + " point" +
           (is_in_pair ? ", and G1 comes first in a pair" : "");
  for (const Encoding candidate : curve.encodings) {
    if (has_length({curve, group, candidate}, length)) {
      return text + "; that is its length in the " + std::string(name(candidate)) + " encoding";
    }
  }
  for (const CurveSpec& candidate : core::curve_specs()) {
    if (candidate.security_bits < std::min(curve.security_bits, 100U))
      continue;  // no hint leads to a weak curve
    if (has_length({candidate, group, Encoding::standard}, length))
      return text + "; that is its length on " + std::string(candidate.name);
  }
  return text;
}

// Tries the two usual mix-ups in an uncompressed point: the order of the bytes, and that of Fp2's halves.
std::string guess_cause(const Context& context, Group group, Encoding encoding, Bytes bytes,
                        bool is_in_pair) {
  const PointCodec codec(context.curve, group, encoding);
  if (bytes.size() != codec.size(Form::uncompressed)) return "";
  if (std::string hint = hint_at_padding(context.curve, encoding, bytes); !hint.empty()) return hint;
  const size_t element = codec.element_size();
  const size_t coordinate = bytes.size() / 2;
  const auto reversed_in = [&](std::vector<std::uint8_t> copy, size_t width) {
    for (size_t at = 0; at < copy.size(); at += width)
      std::ranges::reverse(std::span(copy).subspan(at, width));
    return copy;
  };
  const std::vector<std::uint8_t> little_endian = reversed_in({bytes.begin(), bytes.end()}, coordinate);
  if (coordinate > element && is_valid(context, group, encoding, reversed_in(little_endian, element))) {
    if (!is_in_pair) return "; it is valid with the real and imaginary parts exchanged";
    return std::string("; this is a valid point with the ") +
           (codec.real_part_first() ? "imaginary" : "real") + " part first";
  }
  if (!is_valid(context, group, encoding, little_endian)) return "";
  return std::string("; this is a valid point with ") + (codec.little_endian() ? "big" : "little") +
         "-endian coordinates";
}

}  // namespace

std::string label(Group group) { return group == Group::g1 ? "G1" : "G2"; }

bool is_valid(const Context& context, Group group, Encoding encoding, Bytes bytes) {
  const Context this_thread(context.curve, context.route, context.comparing);
  Arena arena;
  PointState point = PointState::from_bytes(bytes);
  validate(this_thread, group, encoding, {&point, 1}, arena);
  return point.error() == DecodeError::none;
}

std::string hint_at_padding(const CurveSpec& curve, Encoding encoding, Bytes bytes) {
  if (encoding == Encoding::eip2537 || std::ranges::count(curve.encodings, Encoding::eip2537) == 0) return "";
  const size_t element = PointCodec(curve, Group::g1, Encoding::eip2537).element_size();
  const size_t padding = element - curve.element_bytes;
  const auto is_zero = [](Bytes some) { return std::ranges::count(some, 0) == std::ssize(some); };
  if (bytes.size() < element + padding || is_zero(bytes) || !is_zero(bytes.first(padding)) ||
      !is_zero(bytes.subspan(element, padding)))
    return "";
  return "; it is padded as in EIP-2537, which needs the encoding eip2537";
}

Error diagnose(const Context& context, Group group, Encoding encoding, const PointState& point,
               const std::string& subject) {
  const bool is_in_pair = subject.empty();
  const auto error = [&](ErrorCode code, const std::string& cause) {
    return Error{code, (is_in_pair ? "the " + label(group) + " point" : subject) + ' ' + cause, {}, group};
  };
  const auto error_with_guess = [&](ErrorCode code, const std::string& cause) {
    return error(code, cause + guess_cause(context, group, encoding, point.encoded, is_in_pair));
  };
  switch (point.error()) {
    case DecodeError::length:
      return error(ErrorCode::bad_length,
                   explain_length(context.curve, group, encoding, point.encoded.size(), is_in_pair));
    case DecodeError::compression_flag_set:
      return error_with_guess(ErrorCode::bad_encoding,
                              "has the compression flag, but the length of an uncompressed point");
    case DecodeError::compression_flag_clear:
      return error(ErrorCode::bad_encoding, "has the length of a compressed point, but no compression flag");
    case DecodeError::sign_flag_set:
      return error_with_guess(ErrorCode::bad_encoding, "is uncompressed, but has the sign flag");
    case DecodeError::infinity_with_other_bits:
      return error_with_guess(ErrorCode::bad_encoding, "has the infinity flag, but other bits are set too");
    case DecodeError::padding:
      return error_with_guess(ErrorCode::bad_encoding,
                              "has a coordinate whose padding bytes are not all zero");
    case DecodeError::not_canonical:
      return error_with_guess(ErrorCode::bad_encoding,
                              "has a coordinate that " + std::string(context.curve.not_canonical));
    case DecodeError::zero_without_infinity_flag:
      return error(ErrorCode::not_on_curve,
                   std::string("is (0, 0), which is not on the curve; infinity ") +
                       (PointCodec(context.curve, group, encoding).little_endian() ? "ends" : "starts") +
                       " with the byte 0x40");
    case DecodeError::not_on_curve:
      return error_with_guess(ErrorCode::not_on_curve, "is not on the curve");
    case DecodeError::not_in_subgroup:
      return error(ErrorCode::not_in_subgroup, "is on the curve but not in the order-r subgroup");
    case DecodeError::none:
      break;
  }
  throw std::logic_error("a valid point was diagnosed");
}

}  // namespace pairlane::detail
