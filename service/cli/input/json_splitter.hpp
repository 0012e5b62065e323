// From text to JSON jobs: JSON Lines, objects one after another, or an array of them.
#pragma once

#include "service/cli/input/splitter.hpp"

namespace pairlane::service {

/// A job's bytes are its text, which ends where its brackets balance. The brackets of broken JSON prove
/// nothing, so a broken job stops the splitter, unless it has a line to itself: then the line is its
/// boundary.
class JsonSplitter : public Splitter {
 public:
  [[nodiscard]] std::optional<Line> parse(std::string_view& text) override;
  [[nodiscard]] std::optional<Line> finish() override;
  [[nodiscard]] bool has_stopped() const override { return has_stopped_; }

 private:
  enum class Array : std::uint8_t { possible, none, closed, opened, after_comma, after_element };

  struct Job {
    Line line;
    char first;
    bool starts_line;
    char last = '\0';  // outside strings, and not white space
    std::int64_t depth = 0;
    std::size_t marks = 0;    // brackets, quotes, commas and colons
    bool has_closed = false;  // its first bracket
    bool has_tail = false;    // text after that
    bool spans_lines = false;
    bool has_twin = false;  // it is too large to keep, and what was kept showed a second job
    bool in_string = false;
    bool in_escape = false;
  };

  /// Gives the fault of an array that is out of order. Otherwise it consumes a character or begins a job.
  std::optional<Line> take_between_jobs(std::string_view& text);
  [[nodiscard]] bool ends_before(const Job& job, char next) const;
  void take(Job& job, std::string_view& text);
  Line end_job(bool ends_line);
  Line stop(Line line, Error fault);
  void advance(std::string_view& text, std::size_t count);
  [[nodiscard]] bool is_in_array() const { return array_ >= Array::opened; }

  std::optional<Job> job_;
  Array array_ = Array::possible;
  std::uint64_t line_number_ = 1;
  bool has_lines_ = false;     // a whole job has had a line to itself
  bool is_in_doubt_ = false;   // the next line could be the rest of the last job
  bool is_line_blank_ = true;  // so far
  bool after_carriage_return_ = false;
  bool has_stopped_ = false;
};

}  // namespace pairlane::service
