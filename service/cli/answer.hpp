// pairlane pair, product and check.
#pragma once

#include <string>

#include "service/cli/lines.hpp"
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
  bool compressed = false;
  Format format = Format::text;
};

/// Prints an answer for each job of the input. Throws for a failure that is no job's fault.
[[nodiscard]] Outcome answer_jobs(Kind kind, const AnswerFlags& flags);

}  // namespace pairlane::service
