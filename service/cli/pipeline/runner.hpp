// Who does a command's work, this process or daemons, and how to keep them busy.
#pragma once

#include <string>

#include "service/cli/remote/loader.hpp"
#include "service/wire/claims.hpp"

namespace pairlane::service {

struct WorkFlags {
  std::string backend = "auto";
  ServerFlags server;
  unsigned threads = 0;
};

struct Runner {
  Solver solve;
  Verifier verify;
  unsigned threads_per_chunk;
  unsigned chunks_at_once;
};

/// The cache is that of this process's engine, if it has one.
[[nodiscard]] Runner hire(const WorkFlags& flags, Curve curve, Encoding encoding, Weights weights,
                          std::size_t cache_bytes = 0);

}  // namespace pairlane::service
