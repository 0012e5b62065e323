#include "service/daemon/listen.hpp"

#include <netdb.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "service/common/resolve.hpp"

// gRPC only says that it failed. Binding the address once ourselves says why.
namespace pairlane::service {
namespace {

// Does `bind` or `connect` on a socket of its own. Returns 0, or the cause of the failure.
int try_socket(int (*action)(int, const sockaddr*, socklen_t), const sockaddr* name, socklen_t size) {
  const int probe = socket(name->sa_family, SOCK_STREAM | SOCK_NONBLOCK, 0);
  const int on = 1;
  const bool succeeded = probe >= 0 && setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
                         action(probe, name, size) == 0;
  const int error = succeeded ? 0 : errno;
  if (probe >= 0) close(probe);
  return error;
}

int try_port(const Address& numeric) {
  addrinfo* entry = nullptr;
  if (getaddrinfo(numeric.host.c_str(), std::to_string(numeric.port).c_str(), nullptr, &entry) != 0)
    return EADDRNOTAVAIL;
  const int error = try_socket(bind, entry->ai_addr, entry->ai_addrlen);
  freeaddrinfo(entry);
  return error;
}

// gRPC would delete the socket of a running daemon. Only one that nobody answers on may be replaced.
int try_path(const std::string& path) {
  sockaddr_un local{.sun_family = AF_UNIX, .sun_path = {}};
  path.copy(local.sun_path, sizeof local.sun_path - 1);
  const auto* name = reinterpret_cast<const sockaddr*>(&local);
  std::error_code ignored;
  if (std::filesystem::is_socket(path, ignored) && try_socket(connect, name, sizeof local) == ECONNREFUSED)
    unlink(path.c_str());
  const int error = try_socket(bind, name, sizeof local);
  if (error == 0) unlink(path.c_str());
  return error;
}

}  // namespace

Address resolve_listener(const Address& address, std::string_view objection) {
  Address numeric = resolve(address).front();
  const bool is_local = numeric.is_unix() || numeric.host.starts_with("127.") || numeric.host == "::1";
  if (!is_local && !objection.empty())
    throw std::runtime_error(address.text() + " is beyond loopback, and " + std::string(objection));
  if (const int error = numeric.is_unix() ? try_path(numeric.path) : try_port(numeric); error != 0)
    throw std::system_error(error, std::generic_category(), "cannot listen on " + address.text());
  return numeric;
}

}  // namespace pairlane::service
