// What the readers of hex lines and of JSON share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "pairlane/result.hpp"

namespace pairlane::service {

inline bool is_newline(char c) { return c == '\n' || c == '\r'; }

struct Line {
  std::uint64_t number = 0;              ///< from 1
  std::vector<std::uint8_t> bytes = {};  ///< of all tokens, one after another; or the text of a JSON job
  std::vector<std::uint32_t> token_ends = {};  ///< in `bytes`
  std::optional<Error> error = {};             ///< the leftmost; with one, the line has no tokens
  bool is_title = false;                       ///< or a header row; only a line above the first job can be
  std::uint64_t empty_first_cells = 0;         ///< beyond those of the header row
  std::vector<std::uint32_t> joined = {};      ///< the tokens that follow a '+'
  std::map<std::size_t, std::uint64_t> indices = {};  ///< by token, those that are decimal numbers

  [[nodiscard]] std::size_t token_count() const { return token_ends.size(); }
  [[nodiscard]] Bytes token(std::size_t index) const {
    return Bytes(bytes).first(token_ends[index]).subspan(index == 0 ? 0 : token_ends[index - 1]);
  }
};

enum class Syntax : std::uint8_t { hex, hex_with_sums, hex_with_indices, json };

class Splitter {
 public:
  Splitter() = default;
  Splitter(const Splitter&) = delete;
  Splitter& operator=(const Splitter&) = delete;
  virtual ~Splitter() = default;

  /// Consumes UTF-8, cut between characters, up to the end of the first job.
  [[nodiscard]] virtual std::optional<Line> parse(std::string_view& text) = 0;
  /// At the end of the input, returns the last job if it was still open.
  [[nodiscard]] virtual std::optional<Line> finish() = 0;
  /// True once the splitter cannot tell where jobs begin. Its last job's error says so, and no more follow.
  [[nodiscard]] virtual bool has_stopped() const { return false; }
};

}  // namespace pairlane::service
