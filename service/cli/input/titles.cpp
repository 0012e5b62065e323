#include "service/cli/input/titles.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>
#include <vector>

#include "batch/support/hex.hpp"

namespace pairlane::service {
namespace {

using namespace std::string_view_literals;

// What programs print for a value that they lack. No title may have one as a token.
constexpr std::array kMissingValues{"null"sv, "Null"sv, "NULL"sv, "undefined"sv, "None"sv, "nil"sv, "NaN"sv,
                                    "nan"sv,  "NAN"sv,  "NaT"sv,  "NA"sv,        "N/A"sv,  "n/a"sv, "\\N"sv};
// A title needs a word other than these, in any case. JavaScript joins them, as in "nullnull".
constexpr std::array kPlaceholders{"UNDEFINED"sv, "NULL"sv, "NONE"sv,    "NIL"sv,   "NAN"sv,
                                   "NA"sv,        "INF"sv,  "MISSING"sv, "EMPTY"sv, "ERROR"sv,
                                   "UNKNOWN"sv,   "TRUE"sv, "FALSE"sv};

// Excel's errors in English, which are known in any case.
constexpr std::array kErrorCells{"#N/A"sv,  "#REF!"sv,  "#VALUE!"sv, "#NAME?"sv, "#DIV/0!"sv,
                                 "#NUM!"sv, "#NULL!"sv, "#SPILL!"sv, "#CALC!"sv};
// Errors that lack the shapes of #REF! and #N/A: mostly #N/A in other languages, and the errors of Access.
constexpr std::array kPlainErrorCells{
    "#NV"sv,         "#NA"sv,         "#YOK"sv,          "#HIÁNYZIK"sv, "#NENÍ_K_DISPOZICI"sv,
    "#NEDOSTUPNÝ"sv, "#NEDOSTUPNÉ"sv, "#GETTING_DATA"sv, "#ERROR"sv,    "#DELETED"sv};

// The most letters and digits in a title's word. No point is under 32 bytes, or 43 characters of base64.
constexpr std::ptrdiff_t kLongestWord = 36;
// A date and time has fewer than kMinHexRun digits in a row, and a UUID has kMostDigits in all.
constexpr std::size_t kMinHexRun = 16;
constexpr std::size_t kMostDigits = 32;

bool contains(std::string_view text, const auto& part) { return text.find(part) != std::string_view::npos; }
bool is_alphanumeric(unsigned char c) { return std::isalnum(c) != 0; }
bool is_in_base64(unsigned char c) { return is_alphanumeric(c) || contains("+/-_", static_cast<char>(c)); }
bool is_in_token(unsigned char c) { return !contains(" \t,;|\"'+()<>[]{}", static_cast<char>(c)); }
bool is_in_word(unsigned char c) { return is_alphanumeric(c) || c >= 0x80; }
bool is_binary(unsigned char c) { return c < ' ' && c != '\t' && c != '\f' && c != '\x1b'; }
bool is_hex(std::string_view text) { return std::ranges::all_of(text, is_hex_digit); }

std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& letter : upper) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return upper;
}

std::vector<std::string_view> runs_of(std::string_view text, auto belongs) {
  std::vector<std::string_view> runs;
  for (auto first = text.begin(); (first = std::find_if(first, text.end(), belongs)) != text.end();)
    first = runs.emplace_back(first, std::find_if_not(first, text.end(), belongs)).end();
  return runs;
}

// Bytes in any notation: hex, base64, a0:bd:38, [160, 189, 56] or b'\xa0\xbd'.
bool holds_bytes(std::string_view line) {
  std::size_t digits = 0;  // since the last word
  for (const std::string_view word : runs_of(line, is_alphanumeric)) {
    const bool is_escape = word.data() != line.data() && word.data()[-1] == '\\' && word[0] == 'x' &&
                           word.size() > 2 && is_hex(word.substr(1, 2));
    digits = is_hex(word) ? digits + word.size() : 0;
    if (is_escape || word.starts_with("0x") || word.starts_with("0X") || digits > kMostDigits) return true;
  }
  const auto is_long_hex = [](std::string_view run) { return run.size() >= kMinHexRun; };
  const auto is_long_base64 = [](std::string_view run) {
    return std::ranges::count_if(run, is_alphanumeric) > kLongestWord;
  };
  return std::ranges::any_of(runs_of(line, is_hex_digit), is_long_hex) ||
         std::ranges::any_of(runs_of(line, is_in_base64), is_long_base64);
}

// LibreOffice writes its errors in the form Err:502.
bool is_missing_value(std::string_view token) {
  return std::ranges::count(kMissingValues, token) > 0 || token.starts_with("Err:");
}

// False for a number, for hex that was shortened to fit a screen, and for a placeholder.
bool is_real_word(std::string_view word) {
  if (is_hex(word) || contains(word, "…")) return false;
  const std::string upper = upper_case(word);
  for (std::string_view rest = upper; !rest.empty();) {
    const auto* const found =
        std::ranges::find_if(kPlaceholders, [&](std::string_view one) { return rest.starts_with(one); });
    if (found == kPlaceholders.end()) return true;
    rest.remove_prefix(found->size());
  }
  return false;
}

// A date, as 2026-12-29, or an underline.
bool is_wordless_title(std::string_view token) {
  return !contains(token, "..") &&
         std::ranges::any_of("-/.=_*~"sv, [&](char mark) { return std::ranges::count(token, mark) >= 2; });
}

}  // namespace

bool is_title(std::string_view line) {
  if (line.size() > kMaxTitleBytes || std::ranges::any_of(line, is_binary) || holds_bytes(line)) return false;
  const std::vector<std::string_view> tokens = runs_of(line, is_in_token);
  if (std::ranges::any_of(tokens, is_missing_value) || contains(line, "[object ")) return false;
  return std::ranges::any_of(runs_of(line, is_in_word), is_real_word) ||
         std::ranges::any_of(tokens, is_wordless_title);
}

bool is_header_row(std::string_view title) {
  const auto is_in_cell = [](unsigned char c) { return !contains(",;\t", static_cast<char>(c)); };
  const auto has_text = [](std::string_view cell) {
    return cell.find_first_not_of(' ') != std::string_view::npos;
  };
  return std::ranges::count_if(runs_of(title, is_in_cell), has_text) > 1;
}

bool is_error_cell(std::string_view word, bool fills_cell) {
  const std::string_view name = word.substr(1);
  // A row of '#' stands for a value too wide for its cell. Excel saves it as 255 of them.
  if (name.find_first_not_of('#') == std::string_view::npos)
    return word.size() >= (fills_cell ? 3 : kMaxErrorCellBytes);
  const std::string upper = upper_case(word);
  if (std::ranges::count(kErrorCells, upper) > 0) return true;
  if (std::islower(static_cast<unsigned char>(name[0])) != 0 && !fills_cell) return false;
  // In any language, an error has the shape of #REF! and #NAME?, or that of #N/A and #Н/Д.
  const std::size_t first_letter_bytes = static_cast<unsigned char>(name[0]) < 0x80 ? 1 : 2;
  const bool has_mark = name.size() > 1 && (name.ends_with('!') || name.ends_with('?'));
  const bool has_slash = name.find('/') == first_letter_bytes && name[0] != '!';  // but not as #!/bin/sh
  return has_mark || has_slash ||
         (std::ranges::count(kPlainErrorCells, upper) > 0 && (fills_cell || upper == word));
}

}  // namespace pairlane::service
