// State that a forked child must not inherit, because its threads are gone and its locks may be held.
#pragma once

#include <unistd.h>

#include <atomic>
#include <memory>

namespace pairlane::detail {

// Holds a T for the current process. A child abandons its parent's, which it cannot safely destroy.
template <class T, class Argument>
class PerProcess {
 public:
  explicit PerProcess(const Argument& argument) : argument_(argument), current_(new Owned(argument)) {}
  PerProcess(const PerProcess&) = delete;
  PerProcess& operator=(const PerProcess&) = delete;
  ~PerProcess() {
    if (find() != nullptr) delete current_.load();
  }

  // Returns null in a child that has not called get().
  T* find() { return current_.load()->process == getpid() ? &current_.load()->value : nullptr; }

  T& get() {
    Owned* owned = current_;
    if (owned->process != getpid()) {
      auto fresh = std::make_unique<Owned>(argument_);
      if (current_.compare_exchange_strong(owned, fresh.get())) owned = fresh.release();
    }
    return owned->value;
  }

 private:
  struct Owned {
    explicit Owned(const Argument& argument) : value(argument) {}
    pid_t process = getpid();
    T value;
  };

  Argument argument_;
  std::atomic<Owned*> current_;
};

}  // namespace pairlane::detail
