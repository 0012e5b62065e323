// A scheduler for the threads of this process, with what it needs around it. It does for a Batcher what the
// daemon's methods and admission do for a daemon.
#pragma once

#include "batch/schedule/scheduler.hpp"
#include "pairlane/engine.hpp"

namespace pairlane::detail {

class LocalQueue {
 public:
  struct Settings {
    Options options;  // resolved
    std::chrono::microseconds max_delay;
  };

  explicit LocalQueue(const Settings& settings);
  LocalQueue(const LocalQueue&) = delete;
  LocalQueue& operator=(const LocalQueue&) = delete;
  ~LocalQueue() { drain(); }

  // Waits until every task has settled. On one of its own threads it would wait for itself.
  void drain();
  // Copies the jobs, of which there must be some. A worker calls `on_settled`, which must not throw.
  void submit(Parameters parameters, Records jobs, std::function<void(const Task&)> on_settled);

  // Whether this thread is in any queue's `on_settled`.
  [[nodiscard]] static bool is_calling_back() { return calling_back; }

 private:
  void count(int tasks);

  static inline thread_local constinit bool calling_back = false;

  const std::string backend_;
  const SliceEngine engine_;
  std::mutex mutex_;
  std::condition_variable settled_;
  std::ptrdiff_t unsettled_ = 0;
  Scheduler scheduler_;
};

}  // namespace pairlane::detail
