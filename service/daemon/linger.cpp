// The lingering close (RFC 9112, section 9.6), which gRPC lacks and has no hook for.
//
// gRPC shuts an aged connection down, both ways, as soon as the kernel has taken its last response. The
// client's next ping or window update then draws a reset, which discards what is still unsent. So this
// function takes the place of the C library's in pairlaned. It ends only the sending half, and holds the
// socket open.
#include <fcntl.h>
#include <linux/sockios.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <semaphore>
#include <system_error>
#include <thread>

#include "service/net/descriptor.hpp"

namespace pairlane::service {
namespace {

constexpr int kMaxLingerMs = 60'000;
constexpr int kMaxLingering = 256;

// False for all but a TCP connection.
bool has_unsent_bytes(int socket) {
  int bytes = 0;
  return ioctl(socket, SIOCOUTQNSD, &bytes) == 0 && bytes > 0;
}

// Until the client closes its end. Returns false if there is no room.
bool hold_open(int socket) {
  static std::counting_semaphore<kMaxLingering> room(kMaxLingering);
  Descriptor duplicate(fcntl(socket, F_DUPFD_CLOEXEC, 0));
  if (duplicate.get() < 0 || !room.try_acquire()) return false;
  try {
    std::thread([held = std::move(duplicate)] {
      pollfd watched{held.get(), POLLRDHUP, 0};
      poll(&watched, 1, kMaxLingerMs);
      room.release();
    }).detach();
    return true;
  } catch (const std::system_error&) {
    room.release();
    return false;
  }
}

}  // namespace
}  // namespace pairlane::service

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" int shutdown(int socket, int how) noexcept {
  using namespace pairlane::service;
  if (how == SHUT_RDWR && has_unsent_bytes(socket) && hold_open(socket)) how = SHUT_WR;
  return static_cast<int>(syscall(SYS_shutdown, socket, how));
}
