#include "service/cli/json_splitter.hpp"

#include <algorithm>
#include <utility>

#include "service/common/limits.hpp"

namespace pairlane::service {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

bool is_space(char c) { return c == ' ' || c == '\t' || is_newline(c); }
bool is_plain(char c) { return c != '"' && c != '\\' && !is_newline(c); }

}  // namespace

std::optional<Line> JsonSplitter::parse(std::string_view& text) {
  while (!text.empty()) {
    // Files joined by cat have byte-order marks in the middle.
    if (is_line_blank_ && text.starts_with(kByteOrderMark)) {
      text.remove_prefix(kByteOrderMark.size());
      continue;
    }
    if (!job_ && !skip_between_jobs(text)) continue;
    Job& job =
        job_ ? *job_
             : job_.emplace(Job{.line = {.number = line_number_, .looks_like_job = true}, .indent = indent_});
    if (!ends_before(job, text.front()) && !take(job, text)) continue;
    if (job.line.number == line_number_ && job.depth == 0 && job.last == '}') has_lines_ = true;
    if (is_in_array()) array_ = Array::after_element;
    Line line = std::move(job.line);
    job_.reset();
    return line;
  }
  return std::nullopt;
}

std::optional<Line> JsonSplitter::finish() {
  const bool is_cut_short = is_in_array();
  array_ = Array::none;
  if (std::optional<Job> job = std::exchange(job_, {})) return std::move(job->line);
  if (!is_cut_short) return std::nullopt;
  return Line{.number = line_number_,
              .fault = Error{ErrorCode::bad_input, "the input ends inside its array of jobs"}};
}

// A comma with nothing before it begins a job, which is empty.
bool JsonSplitter::skip_between_jobs(std::string_view& text) {
  const char next = text.front();
  if ((array_ == Array::unknown && next == '[') || (array_ == Array::after_element && next == ',')) {
    array_ = Array::before_element;
  } else if (is_in_array() && next == ']') {
    array_ = Array::unknown;
  } else if (!is_space(next)) {
    if (array_ == Array::unknown) array_ = Array::none;
    return true;
  }
  advance(text, 1);
  return false;
}

bool JsonSplitter::ends_before(const Job& job, char next) const {
  if (is_in_array() && job.depth <= 0 && !job.in_string && (next == ',' || next == ']')) return true;
  if (!is_newline(next)) return begins_another(job, next);
  const bool is_indented = job.is_indented || opens_alone(job);
  return job.depth <= 0 || (!is_indented && (job.in_string || has_lines_));
}

bool JsonSplitter::opens_alone(const Job& job) const {
  return job.line.number == line_number_ && job.depth == 1 && job.last == '{';
}

bool JsonSplitter::begins_another(const Job& job, char next) const {
  if (next != '{' || !is_line_blank_ || job.line.number == line_number_) return false;
  const bool is_deeper = indent_ > job.indent;
  return job.last == ':' ? !job.is_indented && !is_deeper : !job.is_indented || !is_deeper;
}

bool JsonSplitter::take(Job& job, std::string_view& text) {
  const char next = text.front();
  std::size_t count = 1;
  if (is_newline(next)) {
    job.is_indented = job.is_indented || opens_alone(job);
    job.in_string = job.in_escape = false;
  } else if (job.in_string) {
    if (!std::exchange(job.in_escape, false)) {
      job.in_string = next != '"';
      job.in_escape = next == '\\';
      if (is_plain(next))
        count = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    }
  } else if (!is_space(next)) {
    job.last = next;
    job.in_string = next == '"';
    if (next == '{' || next == '[') ++job.depth;
    if (next == '}' || next == ']') --job.depth;
    if (next == ',') ++job.line.commas;
  }
  store(job.line, text.substr(0, count));
  advance(text, count);
  return is_in_array() && job.depth == 0 && job.last == '}';
}

// Over one character of any kind, or over several that are not newlines.
void JsonSplitter::advance(std::string_view& text, std::size_t count) {
  const char first = text.front();
  const bool ends_crlf = std::exchange(after_carriage_return_, first == '\r') && first == '\n';
  if (is_newline(first)) {
    if (!ends_crlf) ++line_number_;
    indent_ = 0;
  }
  is_line_blank_ = is_newline(first) || (is_line_blank_ && is_space(first));
  if (is_line_blank_ && !is_newline(first)) ++indent_;
  text.remove_prefix(count);
}

void JsonSplitter::store(Line& line, std::string_view text) {
  if (!line.fault && line.bytes.size() + text.size() > kMaxJobBytes) {
    line.fault = {ErrorCode::too_large, "the job holds more than " + std::to_string(kMaxJobBytes) + " bytes"};
    line.bytes = std::vector<std::uint8_t>();
  }
  if (!line.fault) line.bytes.insert(line.bytes.end(), text.begin(), text.end());
}

}  // namespace pairlane::service
