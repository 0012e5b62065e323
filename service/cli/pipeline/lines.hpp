// One answer for each line of the input, in order, while the input is still arriving.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "service/cli/input/input.hpp"
#include "service/cli/input/line_parser.hpp"
#include "service/cli/output/format.hpp"

namespace pairlane::service {

/// The worst of a run's answers. The numbers are exit statuses.
enum class Outcome : std::uint8_t { answered = 0, some_false = 1, some_error = 2 };

[[nodiscard]] Outcome outcome_of(const Answer& answer);

/// What a command makes of its lines, and how to keep its workers busy.
struct LineWork {
  std::string what_a_job_is;
  bool skips_titles;
  /// It must give one for a line that has a fault of its own.
  std::function<std::optional<Error>(const Line&)> find_error;
  /// One answer for each line that has no fault. Threads may share it.
  std::function<std::vector<Answer>(std::span<const Line* const>)> solve;
  unsigned threads_per_chunk = 1;
  unsigned chunks_at_once = 1;
  Syntax syntax = Syntax::hex;
};

/// Throws for a failure that is no job's fault, such as input with no job.
[[nodiscard]] Outcome answer_lines(Input& input, Format format, const LineWork& work);

}  // namespace pairlane::service
