// The command's flags for using daemons, and the loader of the library that needs gRPC.
#pragma once

#include <optional>
#include <string>

#include "service/cli/remote/plugin.hpp"

namespace pairlane::service {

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
