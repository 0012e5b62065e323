// The lingering close (RFC 9112, section 9.6), which gRPC lacks and has no hook for.
//
// gRPC shuts an aged connection down, both ways, as soon as the kernel has taken its last response. The
// client's next ping or window update then draws a reset, which discards what is still unsent. So this
// function takes the place of the C library's in pairlaned. It ends only the sending half, and holds the
// socket open.
#include "service/daemon/linger.hpp"

#include <fcntl.h>
#include <linux/sockios.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <atomic>
#include <semaphore>
#include <system_error>
#include <thread>

#include "service/net/descriptor.hpp"

namespace pairlane::service {
namespace {

constexpr int kMaxLingerMs = 60'000;
constexpr int kPollMs = 20;
constexpr int kMaxLingering = 256;

std::atomic<int> undelivered = 0;

// False for all but a TCP connection, which alone has the first of these counts.
bool has_unacknowledged_bytes(int socket) {
  int bytes = 0;
  return ioctl(socket, SIOCOUTQNSD, &bytes) == 0 && ioctl(socket, SIOCOUTQ, &bytes) == 0 && bytes > 0;
}

// Until the client closes its end.
void linger(int socket) {
  pollfd watched{socket, POLLRDHUP, 0};
  int left = kMaxLingerMs;
  while (left > 0 && has_unacknowledged_bytes(socket) && poll(&watched, 1, kPollMs) <= 0) left -= kPollMs;
  --undelivered;
  poll(&watched, 1, left);
}

// Returns false if there is no room.
bool hold_open(int socket) {
  static std::counting_semaphore<kMaxLingering> room(kMaxLingering);
  Descriptor duplicate(fcntl(socket, F_DUPFD_CLOEXEC, 0));
  if (duplicate.get() < 0 || !room.try_acquire()) return false;
  ++undelivered;
  try {
    std::thread([held = std::move(duplicate)] {
      linger(held.get());
      room.release();
    }).detach();
    return true;
  } catch (const std::system_error&) {
    --undelivered;
    room.release();
    return false;
  }
}

}  // namespace

void await_delivery(std::chrono::milliseconds patience) {
  constexpr std::chrono::milliseconds kStep{kPollMs};
  for (; undelivered > 0 && patience >= kStep; patience -= kStep) std::this_thread::sleep_for(kStep);
}

}  // namespace pairlane::service

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" int shutdown(int socket, int how) noexcept {
  using namespace pairlane::service;
  if (how == SHUT_RDWR && has_unacknowledged_bytes(socket) && hold_open(socket)) how = SHUT_WR;
  return static_cast<int>(syscall(SYS_shutdown, socket, how));
}
