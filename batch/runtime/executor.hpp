// Runs the slices of many callers within one thread budget.
//
// An OpenMP region opened for each batch would end in a barrier, leave its threads spinning, and give every
// caller a team of its own. So there is one region for the executor's life, whose workers sleep until there
// is a slice. A caller works on its own slices, which spares a small call the wait for a worker to wake.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace pairlane::detail {

class Executor {
 public:
  // A budget of n threads has n - 1 workers, which start when they are first needed.
  explicit Executor(unsigned budget) : budget_(budget) {}
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor();

  [[nodiscard]] unsigned budget() const { return budget_; }

  // Calls work(0) to work(slices - 1) and waits for them. Callers take turns slice by slice.
  // If a slice throws, the rest still run, and the first exception comes out here.
  // A slice may not call the executor.
  void run(std::size_t slices, const std::function<void(std::size_t)>& work);

  // The same for long parts, which plan work and give it to run() or to this. As with any caller, only their
  // slices count against the budget. While it waits, the calling thread is one more worker.
  void run_apart(std::size_t parts, const std::function<void(std::size_t)>& work);

 private:
  struct Call {
    const std::function<void(std::size_t)>& work;
    std::size_t slices;
    bool is_apart;
    const Call* parent = running_call;  // whose slice made this call
    std::size_t started = 0;
    std::size_t finished = 0;
    bool caller_is_busy = false;
    std::exception_ptr failure = nullptr;
    std::condition_variable progress = {};
  };

  [[nodiscard]] bool can_start() const { return !queue_.empty() && running_ < budget_; }
  // The first call in the queue whose caller is free to take a slice, or null.
  [[nodiscard]] Call* next_for_caller() const;
  void enqueue(Call& call);
  void run_next_slice(Call& call, std::unique_lock<std::mutex>& lock);
  void offer_next_slice();
  void serve_until(std::unique_lock<std::mutex>& lock, const Call* own, const std::function<bool()>& is_done);

  static inline thread_local const Call* running_call = nullptr;

  const unsigned budget_;
  std::mutex mutex_;
  std::condition_variable work_;
  std::deque<Call*> queue_;  // the calls that have slices to start, next turn first
  unsigned running_ = 0;
  bool stopping_ = false;
  std::thread team_;
};

}  // namespace pairlane::detail
