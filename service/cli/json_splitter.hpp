// From text to JSON jobs, which it does not parse: JSON Lines, indented objects one after another, or an
// array.
#pragma once

#include "service/cli/splitter.hpp"

namespace pairlane::service {

/// A job's bytes are its text. It ends with the line on which its brackets balance, or in an array with its
/// element. One that is cut short must take no other with it. So it also ends where a brace that cannot be
/// its own opens a line, and with its line if an earlier job took just one.
class JsonSplitter : public Splitter {
 public:
  [[nodiscard]] std::optional<Line> parse(std::string_view& text) override;
  [[nodiscard]] std::optional<Line> finish() override;

 private:
  enum class Array : std::uint8_t { unknown, none, before_element, after_element };

  struct Job {
    Line line;
    std::uint64_t indent;
    std::int64_t depth = 0;
    char last = '\0';          // outside strings, and not white space
    bool is_indented = false;  // its first brace stands alone on a line
    bool in_string = false;
    bool in_escape = false;
  };

  /// Returns whether a job begins here.
  bool skip_between_jobs(std::string_view& text);
  /// Returns whether the job is complete.
  bool take(Job& job, std::string_view& text);
  [[nodiscard]] bool ends_before(const Job& job, char next) const;
  [[nodiscard]] bool opens_alone(const Job& job) const;
  [[nodiscard]] bool begins_another(const Job& job, char next) const;
  [[nodiscard]] bool is_in_array() const { return array_ >= Array::before_element; }
  void advance(std::string_view& text, std::size_t count);
  static void store(Line& line, std::string_view text);

  std::optional<Job> job_;
  Array array_ = Array::unknown;
  std::uint64_t line_number_ = 1;
  std::uint64_t indent_ = 0;
  bool has_lines_ = false;     // a whole job has stood on one line
  bool is_line_blank_ = true;  // so far
  bool after_carriage_return_ = false;
};

}  // namespace pairlane::service
