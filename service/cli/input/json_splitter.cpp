#include "service/cli/input/json_splitter.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "batch/support/hashing.hpp"
#include "batch/support/json.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

bool is_space(char c) { return c == ' ' || c == '\t' || is_newline(c); }
bool is_mark(char c) { return "{}[]\",:"sv.find(c) != std::string_view::npos; }
bool is_plain(char c) { return c != '"' && c != '\\' && !is_newline(c); }

constexpr std::array kMemberNames{R"("proof")"sv, R"("publicSignals")"sv};

// How many jobs the text seems to hold, up to two, by the names of their members.
std::size_t count_jobs(std::string_view text) {
  std::size_t jobs = 0;
  for (const std::string_view name : kMemberNames) {
    if (const std::size_t first = text.find(name); first != std::string_view::npos)
      jobs = std::max<std::size_t>(jobs, text.find(name, first + 1) == std::string_view::npos ? 1 : 2);
  }
  return jobs;
}

// Whether a whole job follows other text, as when a writer that died in one job appended the next.
bool ends_with_job(const Line& line) {
  constexpr int kMostTries = 8;  // one for each object that may come before its first name
  const std::string_view text = as_text(line.bytes);
  std::size_t start = std::min(text.find(kMemberNames[0]), text.find(kMemberNames[1]));
  for (int tries = 0; tries < kMostTries && start != std::string_view::npos && start > 0; ++tries) {
    start = text.rfind('{', start - 1);
    if (start == 0 || start == std::string_view::npos) break;
    if (!detail::find_syntax_error(Bytes(line.bytes).subspan(start), {})) return true;
  }
  return false;
}

}  // namespace

std::optional<Line> JsonSplitter::parse(std::string_view& text) {
  while (!text.empty() && !has_stopped_) {
    // Files joined by cat have byte-order marks in the middle.
    if (text.starts_with(kByteOrderMark) && (!job_ || job_->has_closed || is_line_blank_)) {
      text.remove_prefix(kByteOrderMark.size());
    } else if (!job_) {
      if (auto fault = take_between_jobs(text)) return fault;
    } else if (ends_before(*job_, text.front())) {
      return end_job(is_newline(text.front()) || is_line_blank_);
    } else {
      take(*job_, text);
      // Only a job that may be a line of JSON Lines waits to see what follows it.
      const bool may_be_line = job_->starts_line && !job_->spans_lines && !is_in_array();
      if (!may_be_line && (job_->has_closed || job_->line.error)) return end_job(false);
    }
  }
  text = {};
  return std::nullopt;
}

std::optional<Line> JsonSplitter::finish() {
  if (has_stopped_ || (!job_ && !is_in_array())) return std::nullopt;
  const Error cut_short{ErrorCode::bad_input, "the input ends inside its array of jobs"};
  Line line = job_ ? end_job(true) : Line{.number = line_number_, .error = cut_short};
  has_stopped_ = true;
  return line;
}

std::optional<Line> JsonSplitter::take_between_jobs(std::string_view& text) {
  const char next = text.front();
  if ((array_ == Array::possible || array_ == Array::closed) && next == '[') {
    array_ = Array::opened;
  } else if (array_ == Array::after_element && next == ',') {
    array_ = Array::after_comma;
  } else if ((array_ == Array::opened || array_ == Array::after_element) && next == ']') {
    array_ = Array::closed;
  } else if (!is_space(next)) {
    if (array_ == Array::closed)
      return stop({.number = line_number_}, {ErrorCode::bad_input, "text follows the array of jobs"});
    if (array_ == Array::after_element)
      return stop({.number = line_number_},
                  {ErrorCode::bad_input, "no ',' or ']' follows a job of the array"});
    if (is_in_array() && (next == ',' || next == ']'))
      return stop({.number = line_number_}, {ErrorCode::bad_input, "the array has a ',' too many"});
    if (array_ == Array::possible) array_ = Array::none;
    job_ = Job{.line = {.number = line_number_}, .first = next, .starts_line = is_line_blank_};
    return std::nullopt;
  }
  advance(text, 1);
  return std::nullopt;
}

bool JsonSplitter::ends_before(const Job& job, char next) const {
  if (job.line.bytes.empty() && !job.line.error) return false;
  if (is_newline(next)) {
    // A brace alone on a line opens an indented job. In JSON Lines any other open line was cut short.
    const bool is_cut_short = has_lines_ && !job.spans_lines && job.marks > 1 && !is_in_array();
    return job.depth <= 0 || job.in_string || job.has_closed || is_cut_short;
  }
  if (job.in_string) return false;
  if (is_in_array()) return job.depth <= 0 && (next == ',' || next == ']');
  // What follows a closed job is the next one, unless it shows that the job was closed too soon.
  if (job.has_closed)
    return !job.has_tail && (next == '{' || (job.first == '{' && !is_space(next) && next != ',' &&
                                             next != '}' && next != ']'));
  // A brace that opens the second line is the next job too, unless it is indented as the value of a member.
  if (next != '{' || !is_line_blank_ || job.spans_lines) return false;
  const bool is_value = job.last == ':' && !job.line.error && !is_newline(as_text(job.line.bytes).back());
  return has_lines_ || (job.marks > 1 && !is_value);
}

void JsonSplitter::take(Job& job, std::string_view& text) {
  const char next = text.front();
  std::size_t count = 1;
  if (job.in_string) {
    if (!std::exchange(job.in_escape, false)) {
      job.in_string = next != '"';
      job.in_escape = next == '\\';
      if (is_plain(next))
        count = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    }
  } else if (!is_space(next)) {
    job.last = next;
    job.has_tail = job.has_closed;
    job.spans_lines = job.line.number != line_number_;
    job.in_string = next == '"';
    if (is_mark(next)) ++job.marks;
    if (next == '{' || next == '[') ++job.depth;
    if ((next == '}' || next == ']') && --job.depth <= 0) job.has_closed = true;
    if (next == ',') ++job.line.commas;
  }

  Line& line = job.line;
  if (!line.error) {
    const std::string_view kept = text.substr(0, std::min(count, kMaxJobBytes - line.bytes.size()));
    line.bytes.insert(line.bytes.end(), kept.begin(), kept.end());
    if (kept.size() < count) {
      line.error = {ErrorCode::too_large,
                    "the job holds more than " + std::to_string(kMaxJobBytes) + " bytes"};
      job.has_twin = count_jobs(as_text(line.bytes)) > 1;
      line.bytes = std::vector<std::uint8_t>();
    }
  }
  advance(text, count);
}

// A line of its own is left for the workers to parse. Any other job is parsed here too, before the next.
Line JsonSplitter::end_job(bool ends_line) {
  Job job = *std::exchange(job_, {});
  while (!job.line.bytes.empty() && is_space(as_text(job.line.bytes).back())) job.line.bytes.pop_back();
  const std::string_view text = as_text(job.line.bytes);
  const std::size_t jobs = job.has_twin ? 2 : count_jobs(text);
  if (job.first == '[' && (jobs > 1 || !job.has_closed))
    return stop(std::move(job.line), {ErrorCode::bad_input, "an array stands where one job should"});

  const bool has_own_line = job.starts_line && ends_line && !job.spans_lines && !is_in_array();
  const bool is_object = job.first == '{' && job.has_closed && !job.has_tail;
  const bool holds_two = jobs > 1 || (!is_object && ends_with_job(job.line));
  // The rest of a job starts with punctuation, or closes brackets that it did not open.
  const bool is_rest =
      is_in_doubt_ && !is_object && (text.ends_with('}') || (job.first != '{' && is_mark(job.first)));
  if (!has_own_line || holds_two || is_rest) {
    std::optional<Error> fault =
        job.line.error ? job.line.error : detail::find_syntax_error(job.line.bytes, "the job");
    if (fault) return stop(std::move(job.line), std::move(*fault));
  }

  const bool is_whole = has_own_line && is_object && jobs > 0;
  has_lines_ = has_lines_ || is_whole;
  if (job.marks > 0) is_in_doubt_ = !is_whole;
  if (is_in_array()) array_ = Array::after_element;
  return std::move(job.line);
}

Line JsonSplitter::stop(Line line, Error fault) {
  has_stopped_ = true;
  fault.message += "; the jobs after this cannot be told apart, so none of them is read";
  line.error = std::move(fault);
  return line;
}

// Over one character of any kind, or over several that are not newlines.
void JsonSplitter::advance(std::string_view& text, std::size_t count) {
  const char first = text.front();
  const bool ends_crlf = std::exchange(after_carriage_return_, first == '\r') && first == '\n';
  if (is_newline(first) && !ends_crlf) ++line_number_;
  is_line_blank_ = is_newline(first) || (is_line_blank_ && is_space(first));
  text.remove_prefix(count);
}

}  // namespace pairlane::service
