#include "service/daemon/scheduler.hpp"

#include <algorithm>

#include "batch/executor.hpp"

namespace pairlane::service {

Scheduler::Scheduler(const detail::SliceEngine& engine, unsigned threads, std::chrono::microseconds max_delay,
                     Metrics& metrics)
    : engine_(engine), max_delay_(max_delay), metrics_(metrics), bells_(threads) {
  idle_.reserve(threads);
  team_ = std::thread([this, threads] {
    detail::Executor(threads).run(threads, [this](std::size_t k) { work(bells_[k]); });
  });
}

void Scheduler::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  for (std::condition_variable& bell : bells_) bell.notify_one();
  if (team_.joinable()) team_.join();
}

void Scheduler::submit(std::shared_ptr<Task> task) {
  std::unique_lock lock(mutex_);
  if (queue_.empty()) due_ = task->admitted + max_delay_;
  queue_.push(std::move(task));
  wake_one(lock);
}

void Scheduler::wake_one(std::unique_lock<std::mutex>& lock) {
  std::condition_variable* const bell = idle_.empty() || queue_.empty() ? nullptr : idle_.back();
  lock.unlock();
  if (bell != nullptr) bell->notify_one();
}

void Scheduler::drop(const Task& task) {
  const std::lock_guard lock(mutex_);
  queue_.remove(task);
}

void Scheduler::work(std::condition_variable& bell) {
  for (Slice slice = await_slice(bell); !slice.items.empty(); slice = await_slice(bell)) {
    compute(slice);
    const bool was_shared = slice.items.front().task != slice.items.back().task;
    slice = {};  // or an idle worker would keep its requests in memory
    // Callers of small requests are about to send more. If their threads wait for this core, the next slice
    // is fuller for letting them run.
    if (was_shared) std::this_thread::yield();
  }
}

Slice Scheduler::await_slice(std::condition_variable& bell) {
  std::unique_lock lock(mutex_);
  idle_.push_back(&bell);
  const bool may_wait = max_delay_.count() > 0;
  while (!stopping_) {
    if (queue_.empty()) {
      bell.wait(lock);
    } else if (const Clock::time_point due = due_; may_wait && queue_.vectors() == 0 && Clock::now() < due) {
      bell.wait_until(lock, due);  // NOLINT(bugprone-spuriously-wake-up-functions): the loop is outside
    } else {
      // Jobs that waited to fill a vector are not spread over the cores again.
      Slice slice =
          queue_.take(may_wait ? std::clamp<std::size_t>(queue_.vectors(), 1, idle_.size()) : idle_.size());
      std::erase(idle_, &bell);
      wake_one(lock);
      return slice;
    }
  }
  return {};
}

void Scheduler::compute(const Slice& slice) {
  const Recipe& recipe = slice.items.front().task->recipe;
  const Clock::time_point start = Clock::now();
  std::size_t settled = 0;
  const auto conclude = [&](Task& task, bool is_last) {
    if (is_last) task.on_settled(task);
  };
  try {
    std::vector<Job> jobs;
    jobs.reserve(slice.items.size());
    for (const auto& [task, portion] : slice.items) {
      jobs.push_back(task->jobs.part(portion.job, portion.first_pair, portion.pairs));
      if (portion.job == 0 && portion.first_pair == 0)
        metrics_.observe_wait(task->is_low_priority, start - task->admitted);
    }
    detail::LaneCount lanes;
    const std::vector<Result<Gt>> products = engine_.product(recipe, jobs, lanes);
    metrics_.observe_slice(recipe.curve, lanes, Clock::now() - start);
    for (; settled < products.size(); ++settled) {
      const auto& [task, portion] = slice.items[settled];
      conclude(*task, task->settle(portion, products[settled]));
    }
  } catch (const std::exception&) {
    for (const auto& [task, portion] : std::span(slice.items).subspan(settled))
      conclude(*task, task->fail(portion, std::current_exception()));
  }
}

}  // namespace pairlane::service
