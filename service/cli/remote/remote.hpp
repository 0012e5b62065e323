// The parts of the command that need gRPC. They are a library that it loads on demand: gRPC brings some fifty
// shared libraries, and linking them at every start would cost a local run 14 ms, or a hundred pairings.
#pragma once

#include <optional>
#include <string>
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

struct ServerFlags {
  std::optional<std::string> servers;  ///< ADDRESS[,ADDRESS...]
  bool tls = false;                    ///< any of the files or the name implies it
  TlsOptions tls_options;
  unsigned timeout_ms = 0;  ///< 0: the command's default
  Priority priority = Priority::normal;

  /// There must be servers. Throws std::invalid_argument for one that is malformed.
  [[nodiscard]] ClientOptions options(const std::string& backend,
                                      std::chrono::milliseconds default_timeout) const;
};

/// Loads the library from beside the program, or from where it is installed. Throws std::runtime_error.
[[nodiscard]] const Remote& remote();

}  // namespace pairlane::service
