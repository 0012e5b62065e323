// Tells the text that people put among jobs, which is skipped, from what is left of a job, which is an error.
#pragma once

#include <cstddef>
#include <string_view>

namespace pairlane::service {

/// No title or header row is longer.
inline constexpr std::size_t kMaxTitleBytes = 65536;
/// Whether a line, without its comment, is a title or a header row, and could not have been a job.
[[nodiscard]] bool is_title(std::string_view line);

/// No more of a word is needed to tell.
inline constexpr std::size_t kMaxErrorCellBytes = 255;
/// Whether a word that starts with '#' is a spreadsheet's error, and not the start of a comment.
/// `is_in_row` says that a comma, a semicolon or a tab stands next to it.
[[nodiscard]] bool is_error_cell(std::string_view word, bool is_in_row);

}  // namespace pairlane::service
