#include "batch/runtime/executor.hpp"

#include <omp.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "batch/runtime/cpus.hpp"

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
  Call call{work, slices, false};
  std::unique_lock lock(mutex_);
  enqueue(call);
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
  offer_next_slice();
  if (call.failure) std::rethrow_exception(call.failure);
}

void Executor::run_apart(std::size_t parts, const std::function<void(std::size_t)>& work) {
  if (parts == 0) return;
  Call call{work, parts, true};
  std::unique_lock lock(mutex_);
  enqueue(call);
  work_.notify_all();
  serve_until(lock, &call, [&] { return call.finished == parts; });
  offer_next_slice();
  if (call.failure) std::rethrow_exception(call.failure);
}

void Executor::enqueue(Call& call) {
  if (call.slices > 1 && budget_ > 1 && !team_.joinable()) {
    team_ = std::thread([this] {
      omp_set_dynamic(0);  // or a moment's load would cut the team for life
#pragma omp parallel num_threads(1 + affordable_threads(budget_ - 2))
      {
        use_all_places();
        std::unique_lock lock(mutex_);
        serve_until(lock, nullptr, [this] { return stopping_; });
      }
    });
  }
  queue_.push_back(&call);
}

Executor::Call* Executor::next_for_caller() const {
  const auto found =
      std::ranges::find_if(queue_, [](const Call* call) { return !call->is_apart && !call->caller_is_busy; });
  return found != queue_.end() ? *found : nullptr;
}

void Executor::run_next_slice(Call& call, std::unique_lock<std::mutex>& lock) {
  const std::size_t slice = call.started;
  if (slice + 1 < call.slices) queue_.push_back(&call);
  queue_.erase(std::ranges::find(queue_, &call));
  ++call.started;
  if (!call.is_apart) ++running_;
  offer_next_slice();

  lock.unlock();
  std::exception_ptr failure;
  const Call* const outer = std::exchange(running_call, &call);
  try {
    call.work(slice);
  } catch (...) {
    failure = std::current_exception();
  }
  running_call = outer;
  lock.lock();

  if (!call.is_apart) --running_;
  if (!call.failure) call.failure = failure;
  if (++call.finished == call.slices) (call.is_apart ? work_ : call.progress).notify_all();
}

// Wakes the next slice's caller and one worker. The first to wake takes the slice, and offers the next one.
void Executor::offer_next_slice() {
  if (!can_start()) return;
  if (Call* const call = next_for_caller()) call->progress.notify_one();
  work_.notify_one();
}

// A caller takes no part of another's call, which would keep it long after its own had ended.
void Executor::serve_until(std::unique_lock<std::mutex>& lock, const Call* own,
                           const std::function<bool()>& is_done) {
  const auto may_take = [&](const Call* call) {
    if (!call->is_apart) return can_start();
    while (call != own && call != nullptr) call = call->parent;
    return call == own;
  };
  while (!is_done()) {
    if (const auto next = std::ranges::find_if(queue_, may_take); next != queue_.end()) {
      run_next_slice(**next, lock);
    } else {
      work_.wait(lock);
    }
  }
}

}  // namespace pairlane::detail
