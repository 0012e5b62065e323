// Who does a command's work, this process or daemons, and how to keep them busy.
#pragma once

#include <stdexcept>

#include "service/cli/remote/loader.hpp"

namespace pairlane::service {

struct RunnerFlags {
  std::string backend = "auto";
  ServerFlags server;
  unsigned threads = 0;
};

struct Runner {
  /// Gives one answer for each job. Threads may share it.
  std::function<std::vector<Answer>(Records&)> run;
  unsigned threads_per_chunk = 1;
  unsigned chunks_at_once = 1;
};

class BadParameters : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// The runner refers to the parameters. It throws BadParameters at once, whoever is to do the work: a daemon
/// would not look at them before the first job. The cache is that of this process's engine.
[[nodiscard]] Runner make_runner(const RunnerFlags& flags, const Parameters& parameters,
                                 std::size_t cache_bytes = 0);

}  // namespace pairlane::service
