// What the command prints, as text and as JSON.
#pragma once

#include <cstdint>
#include <string>

#include "service/wire/solve.hpp"

namespace pairlane::service {

enum class Format : std::uint8_t { text, json };

void append_hex(std::string& out, Bytes bytes);
/// One line, with its newline, for the job on that line of the input, or for a job of whole files.
void append_answer(std::string& out, Format format, std::optional<std::uint64_t> line, const Answer& answer);
/// The version, the CPU's features and the curves.
[[nodiscard]] std::string describe_build(Format format);

}  // namespace pairlane::service
