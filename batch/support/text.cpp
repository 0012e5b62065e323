#include "batch/support/text.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace pairlane {
namespace {

// The least character that needs so many bytes.
constexpr std::array<char32_t, 5> kLeast = {0, 0, 0x80, 0x800, 0x10000};

// Controls, zero-width characters, line separators and the marks that reorder text.
bool is_invisible(char32_t c) {
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x200b && c <= 0x200f) ||
         (c >= 0x2028 && c <= 0x202e) || (c >= 0x2060 && c <= 0x2069) || c == 0xfeff;
}

void append_escape(std::string& text, char32_t value, bool is_byte) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  text += is_byte ? "\\x" : "\\u";
  for (int shift = is_byte ? 4 : 12; shift >= 0; shift -= 4) text += kDigits[(value >> shift) & 15];
}

}  // namespace

std::size_t utf8_length(char lead) {
  const auto ones = static_cast<std::size_t>(std::countl_one(static_cast<std::uint8_t>(lead)));
  return ones >= 2 && ones <= 4 ? ones : 1;
}

std::optional<char32_t> take_character(std::string_view& text) {
  const std::string_view sequence = text.substr(0, utf8_length(text[0]));
  text.remove_prefix(1);
  char32_t character = static_cast<std::uint8_t>(sequence[0]);
  if (character < 0x80) return character;

  const std::size_t length = sequence.size();
  if (length == 1 || length != utf8_length(sequence[0])) return std::nullopt;
  character &= 0x7fU >> length;
  for (const char next : sequence.substr(1)) {
    if ((next & 0xc0) != 0x80) return std::nullopt;
    character = (character << 6) | (next & 0x3f);
  }
  const bool is_surrogate = character >= 0xd800 && character < 0xe000;
  if (character < kLeast[length] || character > 0x10ffff || is_surrogate) return std::nullopt;
  text.remove_prefix(length - 1);
  return character;
}

void append_utf8(std::string& text, char32_t character) {
  std::size_t length = 1;
  while (length < 4 && character >= kLeast[length + 1]) ++length;
  const char32_t lead_bits = length == 1 ? 0 : 0xff00U >> length;
  text += static_cast<char>(lead_bits | (character >> (6 * (length - 1))));
  while (--length > 0) text += static_cast<char>(0x80 | ((character >> (6 * (length - 1))) & 0x3f));
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const auto first_byte = static_cast<std::uint8_t>(text[0]);
    const std::optional<char32_t> character = take_character(text);
    if (!character) {
      append_escape(safe, first_byte, true);
    } else if (is_invisible(*character)) {
      append_escape(safe, *character, *character < 0x80);
    } else {
      append_utf8(safe, *character);
    }
  }
  return safe;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kMaxCharacters = 200;
  std::string_view rest = text;
  for (std::size_t count = 0; count < kMaxCharacters && !rest.empty(); ++count) take_character(rest);
  text.remove_suffix(rest.size());
  return '\'' + printable(text) + (rest.empty() ? "'" : "...'");
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start <= text.size(); start += pieces.back().size() + 1)
    pieces.push_back(text.substr(start, text.find(separator, start) - start));
  return pieces;
}

}  // namespace pairlane
