#include "service/daemon/rpc/listener.hpp"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "service/daemon/log.hpp"

namespace pairlane::service {
namespace {

constexpr int kTcpUserTimeoutMs = 20'000;

void set_option(int socket, int level, int name, int value) {
  setsockopt(socket, level, name, &value, sizeof value);
}

Descriptor listen_on(const sockaddr* name, socklen_t size) {
  Descriptor bound(socket(name->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (bound.get() >= 0) set_option(bound.get(), SOL_SOCKET, SO_REUSEADDR, 1);
  if (bound.get() < 0 || bind(bound.get(), name, size) != 0 || listen(bound.get(), SOMAXCONN) != 0)
    throw std::system_error(errno, std::generic_category());
  return bound;
}

// Connections inherit the options.
Descriptor listen_on_port(Address& numeric) {
  addrinfo* entry = nullptr;
  if (getaddrinfo(numeric.host.c_str(), std::to_string(numeric.port).c_str(), nullptr, &entry) != 0)
    throw std::system_error(EADDRNOTAVAIL, std::generic_category());
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(entry, &freeaddrinfo);
  Descriptor bound = listen_on(entry->ai_addr, entry->ai_addrlen);
  set_option(bound.get(), IPPROTO_TCP, TCP_NODELAY, 1);
  set_option(bound.get(), IPPROTO_TCP, TCP_USER_TIMEOUT, kTcpUserTimeoutMs);

  std::array<char, NI_MAXSERV> port{};
  getsockname(bound.get(), entry->ai_addr, &entry->ai_addrlen);
  getnameinfo(entry->ai_addr, entry->ai_addrlen, nullptr, 0, port.data(), port.size(), NI_NUMERICSERV);
  numeric.port = static_cast<std::uint16_t>(std::stoul(port.data()));
  return bound;
}

// An existing socket file is replaced only if nobody is listening on it.
Descriptor listen_on_path(const std::string& path) {
  sockaddr_un local{.sun_family = AF_UNIX, .sun_path = {}};
  path.copy(local.sun_path, sizeof local.sun_path - 1);
  const auto* name = reinterpret_cast<const sockaddr*>(&local);
  const Descriptor probe(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0));
  std::error_code ignored;
  if (std::filesystem::is_socket(path, ignored) && connect(probe.get(), name, sizeof local) != 0 &&
      errno == ECONNREFUSED)
    unlink(path.c_str());
  return listen_on(name, sizeof local);
}

// gRPC shuts a connection down before it closes it, which shows as POLLHUP on a duplicate of its descriptor.
int state_of(const Descriptor& connection, int wait_ms) {
  pollfd watched{connection.get(), POLLOUT, 0};
  poll(&watched, 1, wait_ms);
  return watched.revents;
}

}  // namespace

Listener::Listener(const Address& address, std::string_view objection) : address_(resolve(address).front()) {
  const bool is_local = address_.is_unix() || address_.host.starts_with("127.") || address_.host == "::1";
  if (!is_local && !objection.empty())
    throw std::runtime_error(address.text() + " is beyond loopback, and " + std::string(objection));
  try {
    socket_ = address_.is_unix() ? listen_on_path(address_.path) : listen_on_port(address_);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot listen on " + address.text());
  }
}

void Listener::open(std::function<void(int)> hand_over) {
  acceptor_ = std::jthread([this, hand_over = std::move(hand_over)] { accept_until_closed(hand_over); });
}

void Listener::accept_until_closed(const std::function<void(int)>& hand_over) {
  Throttle warnings;
  while (true) {
    const int connection = accept4(socket_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
    const int error = errno;
    if (address_.is_unix()) keep_duplicate(connection);
    if (connection >= 0) {
      hand_over(connection);
    } else if (is_closed_) {
      return;
    } else if (error != ECONNABORTED && error != EINTR) {
      if (warnings.is_due())
        log(Level::warning, "cannot accept connections", {{"cause", std::generic_category().message(error)}});
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }
}

// Duplicates of closed connections are dropped when the list would have to grow, or accept() has failed.
void Listener::keep_duplicate(int connection) {
  const std::lock_guard lock(mutex_);
  if (connection < 0 || duplicate_fds_.size() == duplicate_fds_.capacity())
    std::erase_if(duplicate_fds_,
                  [](const Descriptor& duplicate) { return (state_of(duplicate, 0) & POLLHUP) != 0; });
  if (connection >= 0) duplicate_fds_.emplace_back(fcntl(connection, F_DUPFD_CLOEXEC, 0));
}

// Each connection gets 200 ms to become writable, so that a client that is only busy is not cut off.
void Listener::close_stalled_connections() {
  const std::lock_guard lock(mutex_);
  std::erase_if(duplicate_fds_, [](const Descriptor& duplicate) {
    if (duplicate.get() >= 0 && state_of(duplicate, 200) == POLLOUT) return false;
    shutdown(duplicate.get(), SHUT_RDWR);
    return true;
  });
}

void Listener::close() {
  if (socket_.get() < 0) return;
  if (address_.is_unix()) unlink(address_.path.c_str());
  is_closed_ = true;
  shutdown(socket_.get(), SHUT_RDWR);  // which ends a wait in accept4()
  if (acceptor_.joinable()) acceptor_.join();
  socket_ = Descriptor();
}

}  // namespace pairlane::service
