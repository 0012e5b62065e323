// Standard output and standard error, unbuffered, so that no failure waits for the exit to be noticed.
#pragma once

#include <string_view>

#include <ios>
#include <optional>
#include <string>
#include "batch/embed.hpp"
#include "pairlane/types.hpp"

namespace pairlane::service {

/// Makes a closed pipe or a file size limit fail the write instead of killing the process, and keeps files
/// and sockets from taking the number of a standard stream that was closed. Call it first.
void guard_standard_streams();

/// Throws std::system_error unless all of it is written.
void write_output(std::string_view text);
/// Throws std::system_error, with the file's name, unless all of it is written.
void write_file(const std::string& path, std::string_view text, std::ios::openmode mode = std::ios::trunc);
/// Writes to standard error, where a failure has nowhere to be reported.
void write_stderr(std::string_view text);
/// "pairlane: MESSAGE" as one line of standard error.
void note(std::string_view message);
/// A note that the curve gives no security, if that is so.
void note_if_broken(Curve curve);

/// Appends one line. `line` is the job's line number in the input, or nothing for a job made of whole files.
void append_answer(std::string& out, bool is_json, std::optional<std::uint64_t> line, const Answer& answer,
                   std::span<const detail::AnswerField> fields = {});

}  // namespace pairlane::service
