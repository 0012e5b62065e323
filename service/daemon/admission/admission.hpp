// Whether the daemon takes a call or a request. gRPC itself would hold any number of them.
#pragma once

#include <string>

#include "batch/embed.hpp"
#include "service/daemon/admission/budget.hpp"
#include "service/daemon/daemon.hpp"
#include "service/daemon/log.hpp"
#include "service/daemon/refusal.hpp"

namespace pairlane::service {

/// Any thread may call it.
class Admission {
 public:
  Admission(const Settings& settings, Metrics& metrics);

  // These throw Refusal.
  [[nodiscard]] Budget::Lease admit_call(const std::string& client);
  [[nodiscard]] Budget::Lease admit_memory(const Task& task, std::size_t bytes);

  /// Null if the queue is full for this client, because a stream may wait instead of being refused.
  [[nodiscard]] Budget::Lease admit_work(const Task& task);
  [[nodiscard]] static Refusal queue_is_full();
  [[nodiscard]] static Refusal is_stopping();

  /// Whether a stream that already holds this many requests, bytes and work may read another request.
  [[nodiscard]] bool is_within_window(std::size_t requests, std::size_t bytes, std::size_t work) const;

  /// Counts a refusal, and now and then logs that the daemon is full.
  void note(const Refusal& refusal, const std::string& client);

 private:
  Metrics& metrics_;
  Budget memory_;
  Budget work_;
  Throttle warnings_;
};

}  // namespace pairlane::service
