#include "batch/support/hex.hpp"

namespace pairlane {

void append_hex(std::string& text, Bytes bytes) {
  text.resize(text.size() + 2 * bytes.size());
  char* next = std::span(text).last(2 * bytes.size()).data();
  for (const std::uint8_t byte : bytes) {
    *next++ = kHexDigits[byte >> 4];
    *next++ = kHexDigits[byte & 15];
  }
}

void append_from_hex(Blob& bytes, std::string_view digits) {
  const std::size_t count = digits.size() / 2;
  bytes.resize(bytes.size() + count);
  const std::span<std::uint8_t> out = std::span(bytes).last(count);
  for (std::size_t i = 0; i < count; ++i)
    out[i] = static_cast<std::uint8_t>(hex_value(digits[2 * i]) << 4 | hex_value(digits[2 * i + 1]));
}

}  // namespace pairlane
