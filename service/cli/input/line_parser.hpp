// From text to lines of hex tokens. It keeps only the decoded bytes, so a line may be of any length.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "service/cli/input/splitter.hpp"

namespace pairlane::service {

/// line = cells [# comment], where commas, semicolons and tabs part cells, and spaces part a cell's tokens. A
/// tab beside a comma or a semicolon is only a space. token = [quotes] [0x] hex digits [quotes]. Empty cells
/// are allowed only at either end. With sums, a '+' may stand between two tokens of a cell. With indices, a
/// token of up to 20 decimal digits is a number too, and needs no even length.
class LineParser : public Splitter {
 public:
  explicit LineParser(Syntax syntax = Syntax::hex)
      : has_sums_(syntax == Syntax::hex_with_sums), has_indices_(syntax == Syntax::hex_with_indices) {}

  [[nodiscard]] std::optional<Line> parse(std::string_view& text) override;
  [[nodiscard]] std::optional<Line> finish() override;

 private:
  // A run of characters between separators.
  struct Word {
    std::uint64_t column = 0;  // of the first digit
    std::uint64_t digits = 0;
    std::uint64_t quotes = 0;
    std::string start;  // its first digits, if there may be indices
    std::uint8_t last_digit = 0;
    bool has_prefix = false;
    bool is_closed = false;  // by a quote

    [[nodiscard]] bool is_token() const { return digits > 0 || has_prefix; }
  };

  // The separators and empty quotes since the last token, or since the start of the line.
  struct Gap {
    std::uint64_t commas = 0;  // and semicolons
    std::uint64_t tabs = 0;
    std::uint64_t empty_quotes = 0;
    std::uint64_t empty_cell_column = 0;  // where the first empty cell of commas or quotes ended, or 0
    std::uint64_t second_tab_column = 0;

    [[nodiscard]] std::uint64_t separators() const { return commas > 0 ? commas : tabs; }
  };

  // Where the parser is in a line.
  struct Cursor {
    Word word;
    Gap gap;
    std::string hash_word;          // from that '#' on
    std::uint64_t column = 0;       // characters consumed
    std::uint64_t margin = 0;       // empty cells before the first that is not
    std::uint64_t hash_column = 0;  // of a '#' whose word has not ended, or 0
    std::uint64_t plus_column = 0;  // of a '+' that waits for its token, or 0
    bool is_blank = true;           // but for separators
    bool has_error_cell = false;
    bool in_comment = false;
  };

  void take_digits(std::string_view& text);
  void store_digits(std::string_view digits);
  void take_punctuation(std::string_view& text);
  void take_separator(char32_t character);
  void take_hash_word(std::string_view& text);
  void end_hash_word(char32_t next);
  void take_plus();
  void end_margin();
  void end_word();
  void end_cell();
  [[nodiscard]] std::optional<std::uint64_t> index_in(const Word& word) const;
  [[nodiscard]] bool may_be_title() const;
  void keep_for_title(std::string_view text);
  void fail(ErrorCode code, std::string message);

  bool has_sums_, has_indices_;
  Line line_;
  Cursor at_;
  std::uint64_t lines_ended_ = 0;
  bool after_carriage_return_ = false;
  bool has_seen_job_ = false;
  std::string title_;  // the line so far, without its comment, until there has been a job
  std::optional<std::uint64_t> table_margin_;  // empty columns to its left, if it has a header row
};

}  // namespace pairlane::service
