// From text to lines of hex tokens. It keeps only the decoded bytes, so a line may be of any length.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "service/cli/splitter.hpp"

namespace pairlane::service {

/// line = cells [# comment], where commas and semicolons part cells, and white space parts a cell's tokens.
/// token = [quotes] [0x] hex digits [quotes]. Empty cells are allowed only at either end.
/// With sums, a '+' may stand between two tokens of a cell.
class LineParser : public Splitter {
 public:
  explicit LineParser(bool has_sums = false) : has_sums_(has_sums) {}

  [[nodiscard]] std::optional<Line> parse(std::string_view& text) override;
  [[nodiscard]] std::optional<Line> finish() override;

 private:
  // What stands between separators.
  struct Word {
    std::uint64_t column = 0;  // of the first digit
    std::uint64_t digits = 0;
    std::uint64_t quotes = 0;
    std::uint8_t last_digit = 0;
    bool has_prefix = false;
    bool is_closed = false;  // by a quote

    [[nodiscard]] bool is_token() const { return digits > 0 || has_prefix; }
  };

  // Where the parser is in a line.
  struct Cursor {
    Word word;
    std::uint64_t column = 0;             // characters consumed
    std::uint64_t run = 0;                // hex digits just consumed
    std::uint64_t empty_cell_column = 0;  // where the first inner empty cell ended, or 0
    std::uint64_t plus_column = 0;        // of a '+' that waits for its token, or 0
    bool cell_has_token = false;
    bool in_comment = false;
  };

  void take_digits(std::string_view& text);
  void store_digits(std::string_view digits);
  void take_punctuation(std::string_view& text);
  void take_plus();
  void end_word();
  void end_cell();
  void note_empty_cell();
  void fail(ErrorCode code, std::string message);

  bool has_sums_;
  Line line_;
  Cursor at_;
  std::uint64_t lines_ended_ = 0;
  bool after_carriage_return_ = false;
};

}  // namespace pairlane::service
