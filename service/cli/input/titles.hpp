// Tells titles and header rows, which are skipped, from the remains of a job, which are an error.
#pragma once

#include <cstddef>
#include <string_view>

namespace pairlane::service {

/// No title or header row is longer.
inline constexpr std::size_t kMaxTitleBytes = 65536;
/// Whether a line, without its comment, is a title or a header row, and could not have been a job.
[[nodiscard]] bool is_title(std::string_view line);
/// Whether a title has several cells.
[[nodiscard]] bool is_header_row(std::string_view title);

/// is_error_cell() needs no more than this many bytes of a word.
inline constexpr std::size_t kMaxErrorCellBytes = 255;
/// Whether a word that starts with '#' is a spreadsheet's error, and not the start of a comment.
/// `fills_cell` says that it has a cell to itself, in a row of several.
[[nodiscard]] bool is_error_cell(std::string_view word, bool fills_cell);

}  // namespace pairlane::service
