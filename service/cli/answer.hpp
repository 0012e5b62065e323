// pairlane pair, product and check.
#pragma once

#include <string>

#include "service/cli/format.hpp"
#include "service/cli/remote.hpp"
#include "service/common/solve.hpp"

namespace pairlane::service {

struct AnswerFlags {
  std::string curve;
  std::string encoding = "standard";
  std::string backend = "auto";
  ServerFlags server;
  std::string file = "-";
  unsigned threads = 0;
  Format format = Format::text;
};

/// The worst of a run's answers. The numbers are exit statuses.
enum class Outcome : std::uint8_t { answered = 0, some_false = 1, some_error = 2 };

/// Prints an answer for each job of the input. Throws for a failure that is no job's fault.
[[nodiscard]] Outcome answer_jobs(Kind kind, const AnswerFlags& flags);

}  // namespace pairlane::service
