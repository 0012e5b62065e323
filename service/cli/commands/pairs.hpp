// pairlane pair, product and check.
#pragma once

#include <string>

#include "service/cli/pipeline/lines.hpp"
#include "service/cli/pipeline/runner.hpp"

namespace pairlane::service {

struct AnswerFlags {
  std::string curve;
  std::string encoding = "standard";
  WorkFlags work;
  std::string file = "-";
  bool randomized = false;
  std::optional<Weights> weights;
  bool compressed = false;
  Format format = Format::text;
};

/// Prints an answer for each job of the input. Throws for a failure that is no job's fault.
[[nodiscard]] Outcome answer_jobs(Kind kind, const AnswerFlags& flags);

}  // namespace pairlane::service
