// The threads that compute, in the daemon and in a Batcher. Each takes a slice of the queued jobs, across
// requests and clients, and carries it from bytes to answers alone, so that no thread waits for another.
//
// A slice that must give way sleeps on its own thread, between two steps of its work, and a spare thread
// takes its core. So any computation can be resumed, and none is written for that.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "batch/runtime/scratch.hpp"
#include "batch/schedule/fair_queue.hpp"
#include "batch/schedule/suspects.hpp"

namespace pairlane::detail {

// What a scheduler tells of its work. Any of its threads may call these.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void observe_wait(bool is_low_priority, std::chrono::duration<double> time) = 0;
  virtual void observe_slice(Curve curve, const Counts& counts, std::chrono::duration<double> time) = 0;
};

class Scheduler {
 public:
  // At most `cores` slices run at once. Jobs too few for a vector wait up to `max_delay` for others.
  Scheduler(const SliceEngine& engine, unsigned cores, std::chrono::microseconds max_delay,
            Observer* observer = nullptr);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() { stop(); }

  // The task must have a job.
  void submit(std::shared_ptr<Task> task);
  // Starts no more of the task's jobs, and ends a long one that is running early.
  void drop(Task& task);
  // Ends the slices that have begun, and begins no more.
  void stop();

 private:
  using Lock = std::unique_lock<std::mutex>;
  struct Worker {
    std::condition_variable wakeup;
    std::thread thread;
  };
  struct Run;

  void add_worker();
  [[nodiscard]] bool find_spare_worker();
  void wake_one();
  void work(Worker& worker);
  // Returns null when it is time to stop.
  std::shared_ptr<JobSlice> await_slice(Worker& worker, Lock& lock);

  // Throws once nobody waits for the slice.
  void end_stint(Run& run);
  void compute(Run& run);
  std::shared_ptr<const PreparedProtocol> prepare(Run& run);
  void note_suspects(const JobSlice& slice, std::span<const Answer> answers);

  const SliceEngine& engine_;
  const unsigned cores_;
  const std::chrono::microseconds max_delay_;
  Observer* const observer_;  // or null

  std::mutex mutex_;
  FairQueue queue_;
  Suspects suspects_;
  ScratchShelf scratch_{cores_};  // so that a spare thread needs none of its own
  Clock::time_point due_;         // when the queue must be served, however little it holds
  std::deque<Worker> workers_;
  // The latest to fall idle is last. It is woken first, because its caches are warm.
  std::vector<Worker*> idle_;
  unsigned running_ = 0, paused_ = 0;
  bool stopping_ = false;
};

}  // namespace pairlane::detail
