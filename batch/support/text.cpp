#include "batch/support/text.hpp"

#include <locale>

#include "batch/support/hex.hpp"

namespace pairlane {
namespace {

// Controls, zero-width characters, line separators and the marks that reorder text.
bool is_invisible(char32_t c) {
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x200b && c <= 0x200f) ||
         (c >= 0x2028 && c <= 0x202e) || (c >= 0x2060 && c <= 0x2069) || c == 0xfeff;
}

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
  static const auto& utf8 =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* const first = reinterpret_cast<const char8_t*>(text.data());
  const char8_t* next = first;
  char32_t character = 0;
  char32_t* written = nullptr;
  std::mbstate_t state{};
  utf8.in(state, first, first + text.size(), next, &character, &character + 1, written);
  // Before GCC 13, libstdc++ lets surrogates through.
  const bool is_valid = next != first && (character < 0xd800 || character > 0xdfff);
  text.remove_prefix(is_valid ? static_cast<std::size_t>(next - first) : 1);
  return is_valid ? std::optional(character) : std::nullopt;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::string_view before = text;
    const std::optional<char32_t> character = take_character(text);
    if (character && !is_invisible(*character)) {
      safe += before.substr(0, before.size() - text.size());
    } else if (!character || *character < 0x80) {
      append_hex(safe += "\\x", as_bytes(before).first(1));
    } else {
      append_hex(safe += "\\u", std::array{static_cast<std::uint8_t>(*character >> 8),
                                           static_cast<std::uint8_t>(*character)});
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
