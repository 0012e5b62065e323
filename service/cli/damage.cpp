#include "service/cli/damage.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

namespace pairlane::service {
namespace {

using namespace std::string_view_literals;

// What programs print for a value that they lack.
constexpr std::array kMissingValues{"null"sv, "Null"sv, "NULL"sv, "undefined"sv, "None"sv, "nil"sv, "NaN"sv,
                                    "nan"sv,  "NAN"sv,  "NaT"sv,  "NA"sv,        "N/A"sv,  "n/a"sv, "\\N"sv};
// These mean the same, unless there are other words beside them.
constexpr std::array kPlaceholders{"-"sv,     "?"sv,       "none"sv,   "na"sv,   "missing"sv, "empty"sv,
                                   "error"sv, "unknown"sv, "object"sv, "true"sv, "false"sv};
// Excel's errors that have neither of the usual shapes, most of them #N/A in another language, and Access's.
constexpr std::array kOtherErrorCells{
    "#NV"sv,         "#NA"sv,           "#YOK"sv,   "#HIÁNYZIK"sv, "#NENÍ_K_DISPOZICI"sv, "#NEDOSTUPNÝ"sv,
    "#NEDOSTUPNÉ"sv, "#GETTING_DATA"sv, "#ERROR"sv, "#Error"sv,    "#Deleted"sv};

// 32 bytes are 43 characters of base64, and no point is shorter.
constexpr std::size_t kLongestWord = 40;
// A date and a time have fewer digits in a row than the first, and a UUID no more than the second in all.
constexpr std::size_t kTelltaleRun = 16;
constexpr std::size_t kMostDigits = 32;

bool is_hex_digit(unsigned char c) { return std::isxdigit(c) != 0; }
bool is_alphanumeric(unsigned char c) { return std::isalnum(c) != 0; }
bool is_base64(unsigned char c) { return is_alphanumeric(c) || "+/=-_"sv.find(c) != std::string_view::npos; }
bool is_in_token(unsigned char c) { return " \t,;\"'+()<>[]{}"sv.find(c) == std::string_view::npos; }
bool is_control(unsigned char c) { return c < ' ' && c != '\t'; }
bool is_hex(std::string_view text) { return std::ranges::all_of(text, is_hex_digit); }

std::vector<std::string_view> runs_of(std::string_view text, bool (*belongs)(unsigned char)) {
  std::vector<std::string_view> runs;
  for (auto first = text.begin(); (first = std::find_if(first, text.end(), belongs)) != text.end();)
    first = runs.emplace_back(first, std::find_if_not(first, text.end(), belongs)).end();
  return runs;
}

bool has_run_over(std::string_view text, bool (*belongs)(unsigned char), std::size_t length) {
  return std::ranges::any_of(runs_of(text, belongs),
                             [&](std::string_view run) { return run.size() > length; });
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
  return has_run_over(line, is_hex_digit, kTelltaleRun - 1) || has_run_over(line, is_base64, kLongestWord);
}

// LibreOffice's errors are as Err:502.
bool is_missing_value(std::string_view token) {
  return std::ranges::count(kMissingValues, token) > 0 || token.starts_with("Err:");
}

// Also hex that was shortened to fit a screen, or that a spreadsheet took for a number, as in 1.23E+95.
bool could_be_value(std::string_view token) {
  const auto is_same = [&](std::string_view placeholder) {
    return std::ranges::equal(token, placeholder, {}, [](unsigned char c) { return std::tolower(c); });
  };
  const bool is_shortened =
      token.find("..") != std::string_view::npos || token.find("…") != std::string_view::npos;
  if (is_hex(token) || std::ranges::any_of(kPlaceholders, is_same)) return true;
  return (is_shortened || token.ends_with('E') || token.ends_with('e')) &&
         std::ranges::all_of(runs_of(token, is_alphanumeric), is_hex);
}

}  // namespace

bool is_title(std::string_view line) {
  if (line.size() > kMaxTitleBytes || std::ranges::any_of(line, is_control) || holds_bytes(line))
    return false;
  const std::vector<std::string_view> tokens = runs_of(line, is_in_token);
  return std::ranges::none_of(tokens, is_missing_value) && !std::ranges::all_of(tokens, could_be_value);
}

bool is_error_cell(std::string_view word, bool is_in_row) {
  const std::string_view name = word.substr(1);
  // A value too wide for its cell. Excel saves that as 255 of them.
  if (name.find_first_not_of('#') == std::string_view::npos)
    return word.size() >= (is_in_row ? 3 : kMaxErrorCellBytes);
  if (std::islower(static_cast<unsigned char>(name[0])) != 0) return name == "n/a";
  // As #REF! and #NAME?, or as #N/A and #Н/Д, in any language.
  const std::size_t first_letter_bytes = static_cast<unsigned char>(name[0]) < 0x80 ? 1 : 2;
  const bool has_mark = name.size() > 1 && (name.ends_with('!') || name.ends_with('?'));
  const bool has_slash = name.find('/') == first_letter_bytes && name[0] != '!';  // but not as #!/bin/sh
  return has_mark || has_slash || std::ranges::count(kOtherErrorCells, word) > 0;
}

}  // namespace pairlane::service
