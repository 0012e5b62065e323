// One answer for each job of the input, in order, while the input is still arriving.
#pragma once

#include "service/cli/input/splitter.hpp"
#include "service/cli/pipeline/runner.hpp"

namespace pairlane::service {

/// The worst of a run's answers. The numbers are exit statuses.
enum class Outcome : std::uint8_t { answered = 0, some_false = 1, some_error = 2 };

[[nodiscard]] Outcome outcome_of(const Answer& answer);

/// How a command's jobs are written.
struct JobFormat {
  std::string description;  ///< for input that has no job
  Syntax syntax;
  /// Adds the job of a line that has no error, or gives the error that keeps it from being one.
  std::function<std::optional<Error>(const Line&, Records&)> read;
  /// Set for secret input. It replaces error messages that would quote a line, and no titles are skipped.
  std::string private_error = {};
  /// How many make a good batch, if their length does not tell.
  std::size_t jobs_per_thread = 0;
  std::span<const detail::AnswerField> answer_fields = {};
};

/// Prints the answers for a file, or for standard input if it is "-". Throws if the whole run fails.
[[nodiscard]] Outcome answer_lines(const std::string& file, const JobFormat& format, const Runner& runner,
                                   bool as_json);

}  // namespace pairlane::service
