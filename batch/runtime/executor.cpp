#include "batch/runtime/executor.hpp"

#include <vector>

namespace pairlane::detail {
namespace {

// OpenMP ends the process if it cannot start a thread, so this starts trial threads first. If some cannot
// start, it returns half the number that did, and leaves the rest to the host program.
unsigned affordable_threads(unsigned wanted) {
  std::mutex gate;
  std::vector<std::jthread> trial;
  const std::lock_guard closed(gate);
  try {
    while (trial.size() < wanted) trial.emplace_back([&gate] { const std::lock_guard passing(gate); });
  } catch (const std::exception&) {
    return static_cast<unsigned>(trial.size() / 2);
  }
  return wanted;
}

}  // namespace

Executor::~Executor() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  work_.notify_all();
  if (team_.joinable()) team_.join();
}

void Executor::run(std::size_t slices, const std::function<void(std::size_t)>& work) {
  if (slices == 0) return;
  Call call{work, slices};
  std::unique_lock lock(mutex_);
  if (slices > 1 && budget_ > 1 && !team_.joinable()) {
    team_ = std::thread([this] {
#pragma omp parallel num_threads(1 + affordable_threads(budget_ - 2))
      serve();
    });
  }
  queue_.push_back(&call);
  while (call.finished < slices) {
    if (can_start() && queue_.front() == &call) {
      run_next_slice(lock);
    } else {
      offer_next_slice();
      call.progress.wait(lock);
    }
  }
  offer_next_slice();
  if (call.failure) std::rethrow_exception(call.failure);
}

void Executor::run_next_slice(std::unique_lock<std::mutex>& lock) {
  Call& call = *queue_.front();
  const std::size_t slice = call.started;
  if (slice + 1 < call.slices) queue_.push_back(&call);
  queue_.pop_front();
  ++call.started;
  ++running_;
  offer_next_slice();

  lock.unlock();
  std::exception_ptr failure;
  try {
    call.work(slice);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();

  --running_;
  if (!call.failure) call.failure = failure;
  if (++call.finished == call.slices) call.progress.notify_one();
}

// Wakes the next slice's caller and one worker. The first to wake takes the slice, and offers the next one.
void Executor::offer_next_slice() {
  if (!can_start()) return;
  queue_.front()->progress.notify_one();
  work_.notify_one();
}

void Executor::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    work_.wait(lock, [this] { return stopping_ || can_start(); });
    if (stopping_) return;
    run_next_slice(lock);
  }
}

}  // namespace pairlane::detail
