// UTF-8, and users' text made safe to repeat in a message.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pairlane {

/// Removes the first character of a text that is not empty. Invalid UTF-8 loses one byte and gives nothing.
std::optional<char32_t> take_character(std::string_view& text);

/// One line of valid UTF-8: invalid bytes, and control and invisible characters, become \xNN or \uNNNN.
[[nodiscard]] std::string printable(std::string_view text);
/// printable(), between quotes and cut short if it is long.
[[nodiscard]] std::string quote(std::string_view text);

/// "1 byte", "2 bytes"
[[nodiscard]] std::string counted(std::size_t count, const std::string& noun);

/// Empty strings are kept, so the result always has at least one element.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\ufeff";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

/// For a message about a zero byte in text.
inline constexpr std::string_view kEncodingHint = "; text must be UTF-8, or UTF-16 with its byte-order mark";

/// "a, b, c"
template <class Range, class Name = std::identity>
[[nodiscard]] std::string join(const Range& items, Name name_of = {}, std::string_view separator = ", ") {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : separator).append(name_of(item));
  return text;
}

}  // namespace pairlane
