// An answer as the command prints it.
#pragma once

#include <optional>
#include <string>

#include "batch/embed.hpp"

namespace pairlane::service {

/// Appends one line. `line` is the job's line number in the input, or nothing for a job made of whole files.
void append_answer(std::string& out, bool is_json, std::optional<std::uint64_t> line, const Answer& answer);

}  // namespace pairlane::service
