// The tag of an operation on the daemon's completion queues.
#pragma once

#include <atomic>
#include <functional>
#include <tuple>
#include <utility>

namespace pairlane::service {

class Event {
 public:
  /// Returns the tag. What the handler holds lives until it has run.
  void* expect(std::function<void(bool)> handler) {
    handler_ = std::move(handler);
    std::atomic_ref(handover_).store(true, std::memory_order_release);
    return this;
  }

  static void deliver(void* tag, bool succeeded) {
    Event& event = *static_cast<Event*>(tag);
    std::ignore = std::atomic_ref(event.handover_).load(std::memory_order_acquire);
    std::exchange(event.handler_, nullptr)(succeeded);
  }

 private:
  std::function<void(bool)> handler_;
  // The queue orders the two threads already, but inside gRPC, where TSan cannot see it.
  bool handover_ = false;
};

}  // namespace pairlane::service
