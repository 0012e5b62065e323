// The tag of an operation on the daemon's completion queues.
#pragma once

#include <functional>
#include <utility>

namespace pairlane::service {

class Event {
 public:
  /// Returns the tag. What the handler holds lives until it has run.
  void* expect(std::function<void(bool)> handler) {
    handler_ = std::move(handler);
    return this;
  }

  static void deliver(void* tag, bool succeeded) {
    std::exchange(static_cast<Event*>(tag)->handler_, nullptr)(succeeded);
  }

 private:
  std::function<void(bool)> handler_;
};

}  // namespace pairlane::service
