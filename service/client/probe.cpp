#include "service/client/probe.hpp"

#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <thread>

#include "service/net/descriptor.hpp"

namespace pairlane::service {
namespace {

constexpr int kPatienceMs = 250;

bool drops_connection(const addrinfo& address) {
  const Descriptor probe(socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (connect(probe.get(), address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS) return false;
  pollfd watched{probe.get(), POLLRDHUP, 0};
  if (poll(&watched, 1, kPatienceMs) != 1) return false;
  int error = 0;
  socklen_t size = sizeof error;
  getsockopt(probe.get(), SOL_SOCKET, SO_ERROR, &error, &size);
  return error == 0 || error == ECONNRESET || error == EPIPE;
}

bool drops_connections(const Address& server) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* list = nullptr;
  if (server.is_unix() ||
      getaddrinfo(server.host.c_str(), std::to_string(server.port).c_str(), &hints, &list) != 0)
    return false;
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(list, &freeaddrinfo);
  for (const addrinfo* entry = list; entry != nullptr; entry = entry->ai_next) {
    if (drops_connection(*entry)) return true;
  }
  return false;
}

}  // namespace

bool Probe::saw_a_drop() {
  const auto attempt = [self = shared_from_this()] {
    if (std::ranges::any_of(self->servers_, drops_connections))
      self->fresh_until_ = Clock::now() + std::chrono::seconds(1);
    std::this_thread::sleep_for(std::chrono::milliseconds(kPatienceMs));
    self->is_running_ = false;
  };
  try {
    if (!is_running_.exchange(true)) std::thread(attempt).detach();
  } catch (const std::system_error&) {
    is_running_ = false;
  }
  return Clock::now() < fresh_until_.load();
}

}  // namespace pairlane::service
