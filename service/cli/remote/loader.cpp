#include "service/cli/remote/remote.hpp"

#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>

#include "batch/support/text.hpp"
#include "service/net/address.hpp"

namespace pairlane::service {

ClientOptions ServerFlags::options(const std::string& backend,
                                   std::chrono::milliseconds default_timeout) const {
  ClientOptions result{.servers = {},
                       .timeout = timeout_ms > 0 ? std::chrono::milliseconds(timeout_ms) : default_timeout,
                       .priority = priority,
                       .backend = backend};
  for (const std::string_view server : split(servers.value(), ',')) {
    static_cast<void>(Address::parse_server(server));  // a bad one is reported before any input is read
    result.servers.emplace_back(server);
  }
  if (tls || !tls_options.ca_file.empty() || !tls_options.cert_file.empty() ||
      !tls_options.server_name.empty())
    result.tls = tls_options;
  return result;
}

const Remote& remote() {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  auto path = folder / PAIRLANE_REMOTE_FILE;
  if (!exists(path)) path = (folder / PAIRLANE_REMOTE_FOLDER / PAIRLANE_REMOTE_FILE).lexically_normal();
  void* const library = dlopen(path.c_str(), RTLD_LAZY);  // never closed: gRPC's threads outlive a channel
  void* const entry = library != nullptr ? dlsym(library, "pairlane_remote") : nullptr;
  if (entry == nullptr) throw std::runtime_error(std::string("--server needs a library: ") + dlerror());
  return *reinterpret_cast<decltype(&pairlane_remote)>(entry)();
}

}  // namespace pairlane::service
