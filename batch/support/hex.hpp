// Bytes to hex and back. The time depends on the values.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "batch/support/bytes.hpp"

namespace pairlane {

inline constexpr std::string_view kHexDigits = "0123456789abcdef";
inline constexpr std::uint8_t kNotHex = 0xff;

inline constexpr std::array<std::uint8_t, 256> kHexValues = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(kNotHex);
  for (std::uint8_t value = 0; value < 16; ++value)
    values[kHexDigits[value]] = values["0123456789ABCDEF"[value]] = value;
  return values;
}();

inline std::uint8_t hex_value(char digit) { return kHexValues[static_cast<std::uint8_t>(digit)]; }
inline bool is_hex_digit(char c) { return hex_value(c) != kNotHex; }

/// Writes lower case.
inline void append_hex(std::string& text, Bytes bytes) {
  text.resize(text.size() + 2 * bytes.size());
  char* next = std::span(text).last(2 * bytes.size()).data();
  for (const std::uint8_t byte : bytes) {
    *next++ = kHexDigits[byte >> 4];
    *next++ = kHexDigits[byte & 15];
  }
}

/// Every character must be a hex digit. If their number is odd, the last is ignored.
inline void append_from_hex(ByteVector& bytes, std::string_view digits) {
  const std::size_t count = digits.size() / 2;
  bytes.resize(bytes.size() + count);
  const std::span<std::uint8_t> out = std::span(bytes).last(count);
  for (std::size_t i = 0; i < count; ++i)
    out[i] = static_cast<std::uint8_t>(hex_value(digits[2 * i]) << 4 | hex_value(digits[2 * i + 1]));
}

}  // namespace pairlane
