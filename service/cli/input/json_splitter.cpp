#include "service/cli/input/json_splitter.hpp"

#include <algorithm>
#include <utility>

#include "batch/support/bytes.hpp"
#include "batch/support/hex.hpp"
#include "batch/support/json.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

using detail::measure_json;
using detail::ParseError;

constexpr std::string_view kByteOrderMark = "\ufeff";

bool is_space(char c) { return c == ' ' || c == '\t' || is_newline(c); }
bool is_not_space(char c) { return !is_space(c); }
bool is_not_blank(char c) { return c != ' ' && c != '\t'; }
bool ends_number(char c) { return !is_hex_digit(c) && c != 'x' && c != '"'; }
bool is_mark(char c) { return c == '{' || c == '}' || c == '"' || is_newline(c); }

Error too_large() {
  return {ErrorCode::too_large, "the job holds more than " + std::to_string(kMaxJobBytes) + " bytes"};
}

bool is_json(std::string_view text) try {
  return measure_json(text, [] { return false; }, {}) == text.size();
} catch (const ParseError&) {
  return false;
}

// Whether a broken line ends with a whole object, as when a writer appended a job to one that was cut short.
bool ends_with_object(std::string_view line) {
  constexpr int kMostTries = 8;  // a job holds few objects
  std::size_t start = line.size();
  for (int tries = 0; tries < kMostTries && line.ends_with('}'); ++tries) {
    start = line.rfind('{', start - 1);
    if (start == 0 || start == std::string_view::npos) break;
    if (!is_json(line.substr(start))) continue;
    // The value of a member is no job, unless it starts as the line does.
    return line[line.find_last_not_of(' ', start - 1)] != ':' ||
           line.starts_with(line.substr(start, line.find(':', start) - start));
  }
  return false;
}

}  // namespace

std::optional<Line> JsonSplitter::parse(std::string_view& text) {
  while (!text.empty() && !has_stopped_) {
    const char next = text.front();
    if (text.starts_with(kByteOrderMark)) {  // files joined by cat have them in the middle
      text.remove_prefix(kByteOrderMark.size());
      continue;
    }
    if (array_ <= Array::none && is_line_blank_ && next == '[') {
      if (std::optional<Line> job = take_calldata(text)) return job;
    }
    if ((array_ == Array::possible || array_ == Array::closed) && next == '[') {
      array_ = Array::opened;
    } else if (array_ == Array::after_element && next == ',') {
      array_ = Array::after_comma;
    } else if ((array_ == Array::opened || array_ == Array::after_element) && next == ']') {
      array_ = Array::closed;
    } else if (!is_space(next)) {
      if (array_ == Array::closed) return stop({ErrorCode::bad_input, "text follows the array of jobs"});
      if (array_ == Array::after_element)
        return stop({ErrorCode::bad_input, "no ',' or ']' follows a job of the array"});
      if (array_ == Array::possible) array_ = Array::none;
      return take_job(text);
    }
    advance(text, 1);
  }
  text = {};
  return std::nullopt;
}

std::optional<Line> JsonSplitter::finish() {
  if (std::exchange(has_stopped_, true) || array_ < Array::opened) return std::nullopt;
  return Line{.number = line_number_,
              .error = Error{ErrorCode::bad_input, "the input ends inside its array of jobs"}};
}

// Calldata starts with one bracket and a long number, or with two if it has been made JSON. An array of jobs
// has a brace or a third bracket there.
std::optional<Line> JsonSplitter::take_calldata(std::string_view& text) {
  constexpr std::size_t kLeastDigits = 32;
  std::size_t place = 0;
  int brackets = 0;
  for (; brackets < 2 && place < text.size() && text[place] == '['; ++brackets)
    place = has_lines_ ? find<is_not_blank>(text, place + 1) : find<is_not_space>(text, place + 1);
  if (find<ends_number>(text, place) < place + kLeastDigits) return std::nullopt;
  array_ = Array::none;
  const bool starts_in_line = std::ranges::none_of(text.substr(0, place), is_newline);
  if (!starts_in_line && brackets == 2) {
    is_line_blank_ = false;  // so that only the parser says where it ends
    return take_job(text);
  }
  const std::size_t end = find<is_newline>(text, place);
  if (end > kMaxJobBytes) return skip_large_line(text);
  if (!starts_in_line || (!has_lines_ && text[text.find_last_not_of(" \t", end - 1)] == ','))
    return stop({ErrorCode::bad_input, "the job starts as calldata does, but goes on past its line"});
  has_lines_ = true;
  return take(text, end);
}

// A job on one line is left for the workers to parse. Any other job is parsed here too, to find its end.
Line JsonSplitter::take_job(std::string_view& text) {
  const bool starts_line = is_line_blank_ && array_ == Array::none;
  if (const std::size_t size = starts_line ? measure_object_line(text) : 0; size > 0) {
    has_lines_ = true;
    return size > kMaxJobBytes ? skip_large_line(text) : take(text, size);
  }
  // In JSON Lines the parser stays within the line, or a job that was cut short would wait for the next. Only
  // a brace that is alone on its line opens a job of several.
  const std::size_t second = find<is_not_blank>(text, 1);
  const bool is_lone_brace = text.front() == '{' && second < text.size() && is_newline(text[second]);
  const bool stays_in_line = starts_line && (text.front() != '{' || (has_lines_ && !is_lone_brace));
  std::string_view seen;
  const auto see_more = [&] {
    const std::size_t before = seen.size();
    if (before == text.size()) extend(text);
    seen = text.substr(0, kMaxJobBytes + 1);
    if (stays_in_line) seen = {seen.begin(), std::find_if(seen.begin() + before, seen.end(), is_newline)};
    return seen.size() > before;
  };
  Error error{ErrorCode::bad_input, "the line is not one job"};
  try {
    const std::size_t size = measure_json(seen, see_more, "the job");
    if (!starts_line || std::ranges::any_of(text.substr(0, size), is_newline)) return take(text, size);
    const std::size_t next = find<is_not_blank>(text, size);
    const bool ends_line = next == text.size() || is_newline(text[next]);
    if (text.front() == '{' && (ends_line || text[next] == '{' || text[next] == kByteOrderMark.front())) {
      has_lines_ = has_lines_ || ends_line;
      return take(text, size);
    }
  } catch (const ParseError& failure) {
    error = seen.size() > kMaxJobBytes ? too_large() : failure.error;
  }
  return starts_line && (has_lines_ || !is_lone_brace) ? take_broken_line(text, stays_in_line, error)
                                                       : stop(error);
}

// The line is one job, unless it may hold several, or be only a part of one. If the parser went on to the
// next line, that must start a job.
Line JsonSplitter::take_broken_line(std::string_view& text, bool stays_in_line, const Error& error) {
  const std::size_t end = find<is_newline>(text, 0);
  if (end > kMaxJobBytes) return skip_large_line(text);
  const std::size_t next = stays_in_line ? text.size() : find<is_not_space>(text, end);
  const std::string_view line = text.substr(0, text.find_last_not_of(" \t", end - 1) + 1);
  const bool is_array = line == "[" || (line.starts_with('[') && line.find('{') != std::string_view::npos);
  const bool is_part = (may_continue_ && line.ends_with('}')) || (next < text.size() && text[next] != '{');
  if (is_array || is_part || ends_with_object(line)) return stop(error);
  Line job = take(text, line.size());
  has_lines_ = may_continue_ = true;
  return job;
}

Line JsonSplitter::skip_large_line(std::string_view& text) {
  while ((text = {std::ranges::find_if(text, is_newline), text.end()}).empty() && extend(text)) {
  }
  return {.number = line_number_, .error = too_large()};
}

Line JsonSplitter::take(std::string_view& text, std::size_t size) {
  if (array_ != Array::none) array_ = Array::after_element;
  Line line{.number = line_number_, .bytes = copy_of(as_bytes(text).first(size))};
  advance(text, size);
  may_continue_ = line_number_ != line.number;
  return line;
}

// False at the end of the input, or if the text is already too long for a job.
bool JsonSplitter::extend(std::string_view& text) {
  if (text.size() > kMaxJobBytes) return false;
  if (text.data() != buffer_.data() || text.size() != buffer_.size()) text = buffer_ = std::string(text);
  std::optional<std::string_view> more = read_();
  while (more && more->empty()) more = read_();
  text = buffer_.append(more.value_or(""));
  return more.has_value();
}

// Gives the place of the first such character, or the text's size if there is none.
template <auto IsWanted>
std::size_t JsonSplitter::find(std::string_view& text, std::size_t from) {
  while ((from < text.size() || extend(text)) && !IsWanted(text[from])) ++from;
  return from;
}

// A short cut past the parser. Returns the size of a line whose first brace is closed by its last character,
// or stays open past the size limit. Returns 0 for any other line, or if a string holds a brace.
std::size_t JsonSplitter::measure_object_line(std::string_view& text) {
  if (text.front() != '{') return 0;
  std::size_t size = 1;
  bool in_string = false;
  for (int depth = 1; depth > 0; ++size) {
    size = find<is_mark>(text, size);
    if (size > kMaxJobBytes) return size;
    if (size == text.size() || is_newline(text[size]) || (in_string && text[size] != '"')) return 0;
    in_string = in_string != (text[size] == '"');
    depth += static_cast<int>(text[size] == '{') - static_cast<int>(text[size] == '}');
  }
  const std::size_t next = find<is_not_blank>(text, size);
  return next == text.size() || is_newline(text[next]) ? size : 0;
}

Line JsonSplitter::stop(Error error) {
  has_stopped_ = true;
  error.message += "; the jobs after this cannot be told apart, so none of them is read";
  return {.number = line_number_, .error = std::move(error)};
}

void JsonSplitter::advance(std::string_view& text, std::size_t count) {
  for (const char next : text.substr(0, count)) {
    if (!is_line_blank_ && !is_newline(next)) continue;  // most bytes, which change nothing below
    const bool ends_crlf = std::exchange(after_carriage_return_, next == '\r') && next == '\n';
    if (is_newline(next) && !ends_crlf) ++line_number_;
    is_line_blank_ = is_newline(next) || (is_line_blank_ && is_space(next));
  }
  text.remove_prefix(count);
}

}  // namespace pairlane::service
