#include "service/daemon/admission/admission.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

constexpr std::size_t kBytesPerCall = 16 * 1024;  // measured, in gRPC 1.51
constexpr std::size_t kSmallBytes = 256 * 1024;
constexpr std::size_t kMaxRequestsInWindow = 1024;

AdmissionClass class_of(const Task& task, bool is_small) {
  if (task.is_low_priority) return AdmissionClass::low_priority;
  return is_small ? AdmissionClass::small : AdmissionClass::ordinary;
}

Budget::Lease require_memory(Budget::Lease lease) {
  if (lease) return lease;
  throw Refusal(Refused::memory, grpc::RESOURCE_EXHAUSTED,
                "the daemon holds as much memory for this client as it may; try again later");
}

}  // namespace

Admission::Admission(const Settings& settings, Metrics& metrics)
    : metrics_(metrics),
      memory_(settings.max_held_mb * kMiB, std::bind_front(&Metrics::set_held_bytes, &metrics)),
      work_(std::size_t{1'000'000} * settings.max_queued_ms * settings.threads,
            std::bind_front(&Metrics::set_queued_work, &metrics)) {}

Budget::Lease Admission::admit_call(const std::string& client) {
  return require_memory(memory_.lend(client, kBytesPerCall, AdmissionClass::small));
}

Budget::Lease Admission::admit_memory(const Task& task, std::size_t bytes) {
  const AdmissionClass admission_class = class_of(task, bytes <= kSmallBytes);
  // Such a request could never be admitted. The extra MiB is for the client's calls, which each count twice.
  if (bytes + kMiB > memory_.limit(admission_class)) {
    throw Refusal(
        Refused::too_large, grpc::RESOURCE_EXHAUSTED,
        fmt::format("the request needs {} MiB, which is too much of the daemon's --max-held-mb of {}",
                    bytes / kMiB + 1, memory_.total() / kMiB));
  }
  return require_memory(memory_.lend(task.client, bytes, admission_class));
}

// The charge is capped, so that even the longest request is admitted and leaves room for its client's others.
Budget::Lease Admission::admit_work(const Task& task) {
  return work_.lend(task.client, std::min(task.work(), work_.total() / 8), class_of(task, task.is_small()));
}

Refusal Admission::queue_is_full() {
  return {Refused::work, grpc::RESOURCE_EXHAUSTED,
          "the daemon has queued as much work for this client as it may; try again later"};
}

Refusal Admission::is_stopping() { return {Refused::stopping, grpc::UNAVAILABLE, "the daemon is stopping"}; }

// A stream may hold two requests however much work they are, so that one is ready when the other ends.
bool Admission::is_within_window(std::size_t requests, std::size_t bytes, std::size_t work) const {
  return requests < kMaxRequestsInWindow && bytes < memory_.total() / 32 &&
         (requests < 2 || work < work_.total() / 16);
}

void Admission::note(const Refusal& refusal, const std::string& client) {
  metrics_.count(refusal.reason);
  if ((refusal.reason == Refused::work || refusal.reason == Refused::memory) && warnings_.is_due())
    log(Level::warning, "full, and refusing requests",
        {{"reason", label(refusal.reason)}, {"client", client}});
}

}  // namespace pairlane::service
