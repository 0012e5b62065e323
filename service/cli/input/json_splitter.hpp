// From text to JSON jobs: JSON Lines, objects one after another, or arrays of them. Or lines of Solidity
// calldata.
#pragma once

#include <functional>

#include "service/cli/input/splitter.hpp"

namespace pairlane::service {

/// In JSON Lines a job is a line, so a syntax error affects only that job. In the other forms only the parser
/// knows where a job ends, so a syntax error stops the splitter.
class JsonSplitter : public Splitter {
 public:
  /// `read` waits for more text when a job runs past what parse() was given. It returns nothing at the end.
  explicit JsonSplitter(std::function<std::optional<std::string_view>()> read) : read_(std::move(read)) {}

  /// Once a job has begun, it reads on to the end of it. `text` is then left as the rest of what was read.
  [[nodiscard]] std::optional<Line> parse(std::string_view& text) override;
  [[nodiscard]] std::optional<Line> finish() override;
  [[nodiscard]] bool has_stopped() const override { return has_stopped_; }

 private:
  enum class Array : std::uint8_t { possible, none, closed, opened, after_comma, after_element };

  // In each of these, the text starts with the job.
  std::optional<Line> take_calldata(std::string_view& text);
  Line take_job(std::string_view& text);
  Line take_broken_line(std::string_view& text, bool stays_in_line, const Error& error);
  Line skip_large_line(std::string_view& text);
  Line take(std::string_view& text, std::size_t size);
  bool extend(std::string_view& text);
  template <auto IsWanted>
  std::size_t find(std::string_view& text, std::size_t from);
  std::size_t measure_object_line(std::string_view& text);

  Line stop(Error error);
  void advance(std::string_view& text, std::size_t count);

  std::function<std::optional<std::string_view>()> read_;
  std::string buffer_;  // for a job that did not arrive in one block
  Array array_ = Array::possible;
  std::uint64_t line_number_ = 1;
  bool has_lines_ = false;     // a job has had a line to itself
  bool may_continue_ = false;  // the last job was a line with a syntax error
  bool is_line_blank_ = true;  // so far
  bool after_carriage_return_ = false;
  bool has_stopped_ = false;
};

}  // namespace pairlane::service
