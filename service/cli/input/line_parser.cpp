#include "service/cli/input/line_parser.hpp"

#include <algorithm>
#include <utility>

#include "batch/support/hex.hpp"
#include "batch/support/number.hpp"
#include "batch/support/text.hpp"
#include "service/cli/input/titles.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

constexpr char32_t kByteOrderMark = 0xfeff;
constexpr std::size_t kMaxIndexDigits = 20;

// Editors and web pages put in no-break spaces and curly quotes, and files joined by cat have byte-order
// marks in the middle.
constexpr std::u32string_view kSpaces = U" \u00a0\u202f\u200b\ufeff";
constexpr std::u32string_view kSeparators = U",;\t";
constexpr std::u32string_view kQuotes = U"\"'\u2018\u2019\u201c\u201d";

bool is_among(std::u32string_view set, char32_t character) {
  return set.find(character) != std::u32string_view::npos;
}

std::string at_column(std::uint64_t column) { return " at column " + std::to_string(column); }

}  // namespace

std::optional<Line> LineParser::parse(std::string_view& text) {
  while (!text.empty()) {
    const char next = text.front();
    const bool ends_crlf = std::exchange(after_carriage_return_, next == '\r') && next == '\n';
    if (is_newline(next)) {
      text.remove_prefix(1);
      if (ends_crlf) continue;
      if (auto line = finish()) return line;
    } else if (at_.in_comment || (line_.error && !may_be_title())) {
      text = {std::ranges::find_if(text, is_newline), text.end()};
    } else if (at_.hash_column != 0) {
      take_hash_word(text);
    } else if (is_hex_digit(next)) {
      take_digits(text);
    } else {
      take_punctuation(text);
    }
  }
  return std::nullopt;
}

std::optional<Line> LineParser::finish() {
  if (at_.hash_column != 0) end_hash_word(U'\n');
  end_cell();
  const Cursor end = std::exchange(at_, {});
  const std::string text = std::exchange(title_, {});
  ++lines_ended_;
  if (line_.token_ends.empty() && !line_.error) return std::nullopt;

  Line line = std::exchange(line_, {});
  line.number = lines_ended_;
  line.is_title = !has_seen_job_ && line.error && !end.has_error_cell && is_title(text);
  has_seen_job_ = !line.is_title;
  // The table starts in the leftmost column that a header row or a job has used.
  if (line.is_title ? is_header_row(text) : table_margin_.has_value())
    table_margin_ = std::min(table_margin_.value_or(end.margin), end.margin);
  line.empty_first_cells = end.margin - std::min(end.margin, table_margin_.value_or(0));
  return line;
}

void LineParser::take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, count_hex_digits(text));
  text.remove_prefix(digits.size());
  keep_for_title(digits);
  end_margin();

  if (at_.word.is_closed) fail(ErrorCode::bad_input, "a quote stands inside a token" + at_column(at_.column));
  if (!at_.word.is_token()) at_.word.column = at_.column + 1;
  if (line_.bytes.size() + (digits.size() / 2) > kMaxJobBytes) {
    fail(ErrorCode::too_large, "the line holds more than " + std::to_string(kMaxJobBytes) + " bytes");
  }
  if (!line_.error) store_digits(digits);

  at_.word.digits += digits.size();
  if (has_indices_ && at_.word.digits <= kMaxIndexDigits) at_.word.start += digits;
  at_.word.last_digit = hex_value(digits.back());
  at_.column += digits.size();
}

void LineParser::store_digits(std::string_view digits) {
  std::vector<std::uint8_t>& bytes = line_.bytes;
  if (at_.word.digits % 2 == 1) {  // the text was cut inside a byte
    bytes.push_back(static_cast<std::uint8_t>((at_.word.last_digit << 4) | hex_value(digits.front())));
    digits.remove_prefix(1);
  }
  append_from_hex(bytes, digits);
}

void LineParser::take_punctuation(std::string_view& text) {
  const std::string_view before = text;
  const char32_t character = take_character(text).value_or(0);
  const std::string_view spelling = before.substr(0, before.size() - text.size());
  if (character != kByteOrderMark) ++at_.column;  // editors do not show it
  if (character == '#') {
    end_word();
    at_.hash_column = at_.column;
    at_.hash_word = spelling;
    return;
  }
  keep_for_title(is_among(kSpaces, character) || is_among(kQuotes, character) ? " " : spelling);

  Word& word = at_.word;
  const bool after_lone_zero =
      word.digits == 1 && word.last_digit == 0 && !word.has_prefix && !word.is_closed;
  if (is_among(kSpaces, character)) {
    end_word();
  } else if (is_among(kSeparators, character)) {
    take_separator(character);
  } else if (character == '+' && has_sums_) {
    take_plus();
  } else if ((character == 'x' || character == 'X') && after_lone_zero) {
    word.has_prefix = true;
    word.digits = 0;
  } else if (is_among(kQuotes, character)) {
    ++word.quotes;
    word.is_closed = word.is_token();
  } else if (!line_.error) {
    end_margin();
    const bool is_fraction = character == '.' && word.digits > 0 && index_in(word);
    fail(ErrorCode::bad_input, quote(spelling) + at_column(at_.column) + " is not a hex digit" +
                                   (is_fraction ? "; an index is a whole number" : "") +
                                   std::string(spelling.front() == '\0' ? kEncodingHint : ""));
  }
}

void LineParser::take_separator(char32_t character) {
  Gap& gap = at_.gap;
  if (character == '\t') {
    end_word();
    if (++gap.tabs == 2) gap.second_tab_column = at_.column;
  } else {
    end_cell();
    if (++gap.commas == 2 && gap.empty_cell_column == 0) gap.empty_cell_column = at_.column;
  }
}

// Collects a word that starts with '#', which is either a spreadsheet's error or the start of a comment.
void LineParser::take_hash_word(std::string_view& text) {
  std::string_view rest = text;
  const char32_t character = take_character(rest).value_or(0);
  if (is_among(kSeparators, character) || is_among(kSpaces, character) || is_among(kQuotes, character) ||
      character == '+' || at_.hash_word.size() >= kMaxErrorCellBytes)
    return end_hash_word(character);
  at_.hash_word.append(text.substr(0, text.size() - rest.size()));
  text = rest;
}

void LineParser::end_hash_word(char32_t next) {
  const bool follows_cell = line_.token_count() > 0 && at_.gap.separators() > 0;
  const std::uint64_t column = std::exchange(at_.hash_column, 0);
  at_.in_comment = true;
  at_.has_error_cell =
      is_error_cell(at_.hash_word, is_among(kSeparators, next) || (follows_cell && !is_among(kSpaces, next)));
  if (!at_.has_error_cell) return;
  fail(ErrorCode::bad_input,
       quote(at_.hash_word) + at_column(column) +
           " is a spreadsheet's error; if it starts a comment, put a space after the '#'");
}

void LineParser::take_plus() {
  end_cell();
  if (line_.token_count() == 0 || at_.gap.commas > 0)
    fail(ErrorCode::bad_input, "the '+'" + at_column(at_.column) + " follows no key");
  if (at_.gap.tabs == 1) at_.gap.tabs = 0;  // one on each side is no empty cell
  at_.plus_column = at_.column;
}

void LineParser::end_margin() {
  if (std::exchange(at_.is_blank, false)) at_.margin = std::max(at_.gap.separators(), at_.gap.empty_quotes);
}

void LineParser::end_cell() {
  end_word();
  if (at_.plus_column != 0) fail(ErrorCode::bad_input, "no key follows the '+'" + at_column(at_.plus_column));
}

void LineParser::end_word() {
  const Word word = std::exchange(at_.word, {});
  if (line_.error) return;
  if (!word.is_token()) {
    if (word.quotes < 2) return;
    ++at_.gap.empty_quotes;
    if (at_.gap.empty_cell_column == 0) at_.gap.empty_cell_column = at_.column;
    return;
  }
  const Gap gap = std::exchange(at_.gap, {});
  const std::optional<std::uint64_t> index = index_in(word);
  const std::uint64_t empty_cell_column =
      gap.empty_cell_column == 0 && gap.commas == 0 ? gap.second_tab_column : gap.empty_cell_column;
  if (empty_cell_column != 0 && line_.token_count() > 0) {
    fail(ErrorCode::bad_input, "the cell that ends" + at_column(empty_cell_column) + " is empty");
  } else if (word.digits % 2 == 1 && !index) {
    fail(ErrorCode::bad_input,
         "the token" + at_column(word.column) + " has an odd number of hex digits, " +
             std::to_string(word.digits) +
             (word.start.empty() || word.digits > kMaxIndexDigits ? "" : "; an index is decimal"));
  } else if (line_.token_count() == 2 * kMaxPairsPerJob + (has_sums_ ? 1 : 0)) {
    fail(ErrorCode::too_large,
         "the line holds more than " + std::to_string(kMaxPairsPerJob) + (has_sums_ ? " keys" : " pairs"));
  } else {
    if (std::exchange(at_.plus_column, 0) != 0)
      line_.joined.push_back(static_cast<std::uint32_t>(line_.token_count()));
    if (index) line_.indices.emplace(line_.token_count(), *index);
    line_.token_ends.push_back(static_cast<std::uint32_t>(line_.bytes.size()));
  }
}

// One that is too large for its type stays too large.
std::optional<std::uint64_t> LineParser::index_in(const Word& word) const {
  if (!has_indices_ || word.has_prefix || word.digits > kMaxIndexDigits ||
      word.start.find_first_not_of("0123456789") != std::string::npos)
    return std::nullopt;
  return parse_decimal<std::uint64_t>(word.start).value_or(UINT64_MAX);
}

bool LineParser::may_be_title() const { return !has_seen_job_ && title_.size() <= kMaxTitleBytes; }

// One byte past the limit shows that the line is too long to be a title.
void LineParser::keep_for_title(std::string_view text) {
  if (may_be_title()) title_.append(text.substr(0, kMaxTitleBytes + 1 - title_.size()));
}

void LineParser::fail(ErrorCode code, std::string message) {
  if (!line_.error) line_ = {.error = Error{code, std::move(message)}};
}

}  // namespace pairlane::service
