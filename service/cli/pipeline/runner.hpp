// Runs a command's jobs, in this process or on daemons, and says how many chunks keep them busy.
#pragma once

#include <stdexcept>

#include "service/cli/remote/remote.hpp"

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

/// The parameters must outlive the runner. Invalid ones throw BadParameters here, even with daemons, which
/// would not see them before the first job. `cache_bytes` is for this process's engine.
[[nodiscard]] Runner make_runner(const RunnerFlags& flags, const Parameters& parameters,
                                 std::size_t cache_bytes = 0);

}  // namespace pairlane::service
