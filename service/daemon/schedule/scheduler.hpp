// The threads that compute. Each takes a slice of the queued jobs, across requests and clients, and carries
// it from bytes to answers alone, so that no thread waits for another.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "service/daemon/metrics.hpp"
#include "service/daemon/schedule/fair_queue.hpp"
#include "service/daemon/schedule/suspects.hpp"

namespace pairlane::service {

class Scheduler {
 public:
  /// Jobs too few for a vector wait up to `max_delay` for others.
  Scheduler(const detail::SliceEngine& engine, unsigned threads, std::chrono::microseconds max_delay,
            Metrics& metrics);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() { stop(); }

  /// The task must have a job.
  void submit(std::shared_ptr<Task> task);
  /// Starts no more of the task's jobs, and ends a long one that is running early.
  void drop(Task& task);
  /// Waits for the slices that have begun, and begins no more.
  void stop();

 private:
  void work(std::condition_variable& wakeup);
  /// Returns an empty slice when it is time to stop.
  Slice await_slice(std::condition_variable& wakeup);
  void wake_one(std::unique_lock<std::mutex>& lock);

  /// `depth` counts the calls that are paused for it on this thread.
  void compute(const Slice& slice, unsigned depth = 0);

  using Items = std::span<const Slice::Entry>;
  void call(Items items, unsigned depth);
  /// Returns the callback that runs other slices during a long call, and adds their CPU time to `lent`. The
  /// callback throws once nobody waits for the call.
  std::function<void()> make_pause(Items items, unsigned depth, std::chrono::nanoseconds& lent);
  void account(Items items, std::span<const Answer> answers, std::chrono::nanoseconds spent);

  const detail::SliceEngine& engine_;
  const std::chrono::microseconds max_delay_;
  Metrics& metrics_;

  std::mutex mutex_;
  std::vector<std::condition_variable> wakeups_;  // one for each worker
  FairQueue queue_;
  Suspects suspects_;
  Clock::time_point due_;  // when the queue must be served, however little it holds
  // The latest to fall idle is last. It is woken first, because its caches are warm.
  std::vector<std::condition_variable*> idle_;
  bool stopping_ = false;
  std::thread team_;
};

}  // namespace pairlane::service
