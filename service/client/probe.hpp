// gRPC fails alike on a port that is closed and on one that takes a connection and drops it. A current gRPC
// server does the second while it is short of memory, and for some seconds after.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <vector>

#include "service/net/address.hpp"

namespace pairlane::service {

/// Connects by TCP and sends nothing. It does so in the background, since a resolver or a host may be silent
/// for longer than a caller can wait.
class Probe : public std::enable_shared_from_this<Probe> {
 public:
  explicit Probe(std::vector<Address> servers) : servers_(std::move(servers)) {}

  /// Whether a server dropped a connection in the last second. It starts another attempt, unless one is under
  /// way.
  [[nodiscard]] bool saw_a_drop();

 private:
  using Clock = std::chrono::steady_clock;

  const std::vector<Address> servers_;
  std::atomic<bool> is_running_ = false;
  std::atomic<Clock::time_point> fresh_until_ = Clock::time_point::min();
};

}  // namespace pairlane::service
