// A value that is slow to make and is in one backend's form, made when it is first asked for.
#pragma once

#include <mutex>

#include "batch/runtime/context.hpp"
#include "batch/runtime/per_process.hpp"

namespace pairlane::detail {

template <class T>
class PerBackend {
 public:
  PerBackend() = default;
  PerBackend(const PerBackend&) = delete;
  PerBackend& operator=(const PerBackend&) = delete;
  ~PerBackend() {
    for (const Entry* entry = first_; entry != nullptr;) delete std::exchange(entry, entry->next);
  }

  // That of the context's wide backend. Other callers wait while one makes it. A context that may be paused
  // must hold no lock, so it makes its own, and the first to end is kept.
  const T& get(const Context& context, const auto& make) {
    const PairingOps* const backend = context.route.wide;
    if (const T* const value = find(backend, first_)) return *value;
    std::unique_lock lock(making_.get().mutex, std::defer_lock);
    if (!context.may_pause()) lock.lock();
    if (const T* const value = find(backend, first_)) return *value;

    std::unique_ptr<Entry> made(new Entry{backend, make(), first_});
    do {
      if (const T* const value = find(backend, made->next)) return *value;
    } while (!first_.compare_exchange_strong(made->next, made.get()));
    return made.release()->value;
  }

 private:
  struct Entry {
    const PairingOps* backend;
    T value;
    const Entry* next;
  };

  struct Lock {
    explicit Lock(std::monostate /*nothing*/) {}
    std::mutex mutex;
  };

  static const T* find(const PairingOps* backend, const Entry* entry) {
    while (entry != nullptr && entry->backend != backend) entry = entry->next;
    return entry != nullptr ? &entry->value : nullptr;
  }

  std::atomic<const Entry*> first_ = nullptr;
  PerProcess<Lock, std::monostate> making_{{}};
};

}  // namespace pairlane::detail
