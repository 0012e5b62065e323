// Bytes to hex and back. The time depends on the values.
#pragma once

#include <string>
#include <string_view>

#include "batch/support/bytes.hpp"

namespace pairlane {

// There are no tables here, and the loops go by blocks, so that the compiler vectorizes them. A blob is
// 262,144 digits.
inline constexpr std::size_t kHexBlock = 32;

constexpr bool is_hex_digit(char c) {
  return (static_cast<std::uint8_t>(c - '0') < 10) != (static_cast<std::uint8_t>((c | 0x20) - 'a') < 6);
}

/// Of a hex digit.
constexpr std::uint8_t hex_value(char digit) {
  return static_cast<std::uint8_t>((digit & 15) + (digit > '9' ? 9 : 0));
}

constexpr char hex_digit(std::uint8_t value) {
  return static_cast<char>(value + (value < 10 ? '0' : 'a' - 10));
}

/// How many the text starts with.
inline std::size_t count_hex_digits(std::string_view text) {
  std::size_t count = 0;
  for (; count + 2 * kHexBlock <= text.size(); count += 2 * kHexBlock) {
    std::uint8_t others = 0;
    for (std::size_t i = 0; i < 2 * kHexBlock; ++i) others |= is_hex_digit(text[count + i]) ? 0 : 1;
    if (others != 0) break;
  }
  while (count < text.size() && is_hex_digit(text[count])) ++count;
  return count;
}

/// Writes lower case.
inline void append_hex(std::string& text, Bytes bytes) {
  text.resize(text.size() + 2 * bytes.size());
  const auto convert = [](const std::uint8_t* __restrict in, char* __restrict out, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      out[2 * i] = hex_digit(in[i] >> 4);
      out[2 * i + 1] = hex_digit(in[i] & 15);
    }
  };
  char* out = std::span(text).last(2 * bytes.size()).data();
  for (; bytes.size() >= kHexBlock; bytes = bytes.subspan(kHexBlock), out += 2 * kHexBlock)
    convert(bytes.data(), out, kHexBlock);
  convert(bytes.data(), out, bytes.size());
}

/// Every character must be a hex digit. If their number is odd, the last is ignored.
inline void append_from_hex(ByteVector& bytes, std::string_view digits) {
  bytes.resize(bytes.size() + digits.size() / 2);
  const auto convert = [](const char* __restrict in, std::uint8_t* __restrict out, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      out[i] = static_cast<std::uint8_t>(hex_value(in[2 * i]) << 4 | hex_value(in[2 * i + 1]));
  };
  std::uint8_t* out = std::span(bytes).last(digits.size() / 2).data();
  for (; digits.size() >= 2 * kHexBlock; digits.remove_prefix(2 * kHexBlock), out += kHexBlock)
    convert(digits.data(), out, kHexBlock);
  convert(digits.data(), out, digits.size() / 2);
}

}  // namespace pairlane
