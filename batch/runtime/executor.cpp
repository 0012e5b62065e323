#include "batch/runtime/executor.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace pairlane::detail {
namespace {

// The executor whose slice this thread is running.
thread_local constinit const Executor* inside = nullptr;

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
  const bool is_nested = inside == this;
  if (is_nested && slices == 1 && outer_calls_ == 1) return work(0);  // nobody is waiting for a turn
  Call call{work, slices};
  std::unique_lock lock(mutex_);
  if (slices > 1 && budget_ > 1 && !team_.joinable()) {
    team_ = std::thread([this] {
#pragma omp parallel num_threads(1 + affordable_threads(budget_ - 2))
      serve();
    });
  }
  queue_.push_back(&call);
  if (is_nested) --running_;
  if (!is_nested) ++outer_calls_;
  while (call.finished < slices) {
    if (can_start() && next_for_caller() == &call) {
      call.caller_is_busy = true;
      run_next_slice(call, lock);
      call.caller_is_busy = false;
    } else {
      offer_next_slice();
      call.progress.wait(lock);
    }
  }
  if (is_nested) ++running_;
  if (!is_nested) --outer_calls_;
  offer_next_slice();
  if (call.failure) std::rethrow_exception(call.failure);
}

Executor::Call* Executor::next_for_caller() const {
  const auto found = std::ranges::find(queue_, false, &Call::caller_is_busy);
  return found != queue_.end() ? *found : nullptr;
}

void Executor::run_next_slice(Call& call, std::unique_lock<std::mutex>& lock) {
  const std::size_t slice = call.started;
  if (slice + 1 < call.slices) queue_.push_back(&call);
  queue_.erase(std::ranges::find(queue_, &call));
  ++call.started;
  ++running_;
  offer_next_slice();

  lock.unlock();
  const Executor* const outer = std::exchange(inside, this);
  std::exception_ptr failure;
  try {
    call.work(slice);
  } catch (...) {
    failure = std::current_exception();
  }
  inside = outer;
  lock.lock();

  --running_;
  if (!call.failure) call.failure = failure;
  if (++call.finished == call.slices) call.progress.notify_one();
}

// Wakes the next slice's caller and one worker. The first to wake takes the slice, and offers the next one.
void Executor::offer_next_slice() {
  if (!can_start()) return;
  if (Call* const call = next_for_caller()) call->progress.notify_one();
  work_.notify_one();
}

void Executor::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    work_.wait(lock, [this] { return stopping_ || can_start(); });
    if (stopping_) return;
    run_next_slice(*queue_.front(), lock);
  }
}

}  // namespace pairlane::detail
