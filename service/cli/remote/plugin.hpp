// The parts of the command that need gRPC. They are a library that it loads on demand: gRPC brings some fifty
// shared libraries, and linking them at every start would cost a local run 14 ms, or a hundred pairings.
#pragma once

#include "service/cli/load/generator.hpp"

namespace pairlane::service {

struct Daemons {
  /// Any number of threads may call it. It waits for as long as the daemons are full, and throws CallError if
  /// it reaches none, or if one refuses the jobs for good.
  std::function<std::vector<Answer>(const Parameters&, Records&)> answer;
  unsigned addresses;
};

struct Remote {
  Daemons (*connect)(const ClientOptions&);
  decltype(&service::prepare_load) prepare_load;
};

/// The library's one entry. The name is C's, for dlsym.
extern "C" const Remote* pairlane_remote();

}  // namespace pairlane::service
