#include "service/cli/json_splitter.hpp"

#include <algorithm>
#include <utility>

#include "service/common/limits.hpp"

namespace pairlane::service {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

bool is_newline(char c) { return c == '\n' || c == '\r'; }
bool is_space(char c) { return c == ' ' || c == '\t' || is_newline(c); }
bool is_plain(char c) { return c != '"' && c != '\\' && !is_newline(c); }

}  // namespace

std::optional<Line> JsonSplitter::parse(std::string_view& text) {
  while (!text.empty()) {
    if (!job_ && !skip_between_jobs(text)) continue;
    Job& job =
        job_ ? *job_
             : job_.emplace(Job{.line = {.number = line_number_, .looks_like_job = true}, .indent = indent_});
    if (begins_another(job, text.front()) || take(job, text)) return finish();
  }
  return std::nullopt;
}

std::optional<Line> JsonSplitter::finish() {
  std::optional<Job> job = std::exchange(job_, {});
  if (!job) return std::nullopt;
  return std::move(job->line);
}

// Files joined by cat have byte-order marks in the middle.
bool JsonSplitter::skip_between_jobs(std::string_view& text) {
  const char next = text.front();
  if (text.starts_with(kByteOrderMark)) {
    text.remove_prefix(kByteOrderMark.size());
    return false;
  }
  if (array_ == Array::unknown && !is_space(next)) array_ = next == '[' ? Array::open : Array::none;
  if (!is_space(next) && (array_ != Array::open || (next != '[' && next != ',' && next != ']'))) return true;
  advance(text, 1);
  return false;
}

bool JsonSplitter::begins_another(const Job& job, char next) const {
  const bool is_a_value = job.is_indented && job.last == ':';
  return next == '{' && is_line_blank_ && job.line.number < line_number_ && indent_ <= job.indent &&
         !is_a_value;
}

bool JsonSplitter::take(Job& job, std::string_view& text) {
  const char next = text.front();
  std::size_t count = 1;
  if (is_newline(next)) {
    if (job.depth <= 0) return true;
    if (job.line.number == line_number_ && job.depth == 1 && job.last == '{') job.is_indented = true;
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
  return array_ == Array::open && job.depth == 0 && job.last == '}';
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
