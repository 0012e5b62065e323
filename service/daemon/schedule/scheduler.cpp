#include "service/daemon/schedule/scheduler.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

namespace pairlane::service {
namespace {

using Items = std::span<const Slice::Entry>;

// Once a call has run for twice the time of a slice, it pauses this often.
constexpr std::chrono::milliseconds kQuantum{5};
constexpr unsigned kMaxPausedCalls = 8;

std::chrono::nanoseconds thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

Scheduler::Scheduler(const detail::SliceEngine& engine, unsigned threads, std::chrono::microseconds max_delay,
                     Metrics& metrics)
    : engine_(engine), max_delay_(max_delay), metrics_(metrics), wakeups_(threads) {
  idle_.reserve(threads);
  team_ = std::thread(
      [this, threads] { detail::run_workers(threads, [this](std::size_t k) { work(wakeups_[k]); }); });
}

void Scheduler::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  for (std::condition_variable& wakeup : wakeups_) wakeup.notify_one();
  if (team_.joinable()) team_.join();
}

void Scheduler::submit(std::shared_ptr<Task> task) {
  std::unique_lock lock(mutex_);
  if (queue_.empty()) due_ = task->admitted + max_delay_;
  queue_.push(std::move(task));
  wake_one(lock);
}

void Scheduler::wake_one(std::unique_lock<std::mutex>& lock) {
  std::condition_variable* const wakeup = idle_.empty() || queue_.empty() ? nullptr : idle_.back();
  lock.unlock();
  if (wakeup != nullptr) wakeup->notify_one();
}

void Scheduler::drop(Task& task) {
  task.is_dropped = true;
  const std::lock_guard lock(mutex_);
  queue_.remove(task);
}

void Scheduler::work(std::condition_variable& wakeup) {
  for (Slice slice = await_slice(wakeup); !slice.items.empty(); slice = await_slice(wakeup)) {
    compute(slice);
    const bool was_shared = slice.items.front().task != slice.items.back().task;
    slice = {};  // or an idle worker would keep its requests in memory
    // The senders of small requests are about to send more. Letting them run makes the next slice fuller.
    if (was_shared) std::this_thread::yield();
  }
}

Slice Scheduler::await_slice(std::condition_variable& wakeup) {
  std::unique_lock lock(mutex_);
  idle_.push_back(&wakeup);
  const bool may_wait = max_delay_.count() > 0;
  while (!stopping_) {
    if (queue_.empty()) {
      wakeup.wait(lock);
    } else if (const Clock::time_point due = due_; may_wait && queue_.vectors() == 0 && Clock::now() < due) {
      wakeup.wait_until(lock, due);  // NOLINT(bugprone-spuriously-wake-up-functions): the loop is outside
    } else {
      // Jobs that waited to fill a vector are not spread over the cores again.
      Slice slice =
          queue_.take(may_wait ? std::clamp<std::size_t>(queue_.vectors(), 1, idle_.size()) : idle_.size());
      std::erase(idle_, &wakeup);
      wake_one(lock);
      return slice;
    }
  }
  return {};
}

void Scheduler::compute(const Slice& slice, unsigned depth) {
  if (slice.items.front().task->key.is_splittable()) return call(slice.items, depth);

  // Each suspect's jobs get a separate call. So does a job longer than a slice, which runs after the others.
  std::map<std::pair<const Slice::Entry*, std::string_view>, std::vector<Slice::Entry>> calls;
  std::unique_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  for (const Slice::Entry& item : slice.items) {
    const Task& task = *item.task;
    calls[{item.work > task.slice_work() ? &item : nullptr,
           suspects_.has(task.client, now) ? std::string_view(task.client) : ""}]
        .push_back(item);
  }
  lock.unlock();
  for (const auto& [key, items] : calls) call(items, depth);
}

// Splittable jobs are split to fit their slice. Others may overrun it, so their calls pause and are timed.
void Scheduler::call(Items items, unsigned depth) {
  Task& first = *items.front().task;
  const bool may_overrun = !first.key.is_splittable();
  const Clock::time_point start = Clock::now();
  const auto started = may_overrun ? thread_time() : std::chrono::nanoseconds();
  std::chrono::nanoseconds lent{};
  std::vector<Answer> answers;
  std::exception_ptr failure;
  try {
    Records jobs;
    for (const auto& [task, part, work] : items) {
      if (part.job == 0 && part.first_pair == 0)
        metrics_.observe_wait(task->is_low_priority, start - task->admitted);
      task->add_to(jobs, part);
    }
    detail::Monitor monitor;
    if (may_overrun && depth < kMaxPausedCalls) monitor.pause = make_pause(items, depth, lent);
    answers = engine_.run(first.key, *first.prepare(engine_, monitor), jobs, monitor);
    metrics_.observe_slice(first.key.curve, monitor.counts, Clock::now() - start - lent);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  if (may_overrun) account(items, answers, thread_time() - started - lent);

  for (std::size_t k = 0; k < items.size(); ++k) {
    const auto& [task, part, work] = items[k];
    bool is_last = false;
    try {
      if (failure) std::rethrow_exception(failure);
      is_last = task->settle(part, std::move(answers[k]));
    } catch (const std::exception&) {
      is_last = task->fail(part, std::current_exception());
    }
    if (is_last) task->on_settled(*task);
  }
}

// A job that runs during a pause must end before the paused call resumes, so it must be much shorter.
std::function<void()> Scheduler::make_pause(Items items, unsigned depth, std::chrono::nanoseconds& lent) {
  const Task& task = *items.front().task;
  FairQueue::Paused paused{task.is_low_priority, std::max(2 * task.slice_work(), items.front().work / 4)};
  Clock::time_point resumed = Clock::now() + std::chrono::nanoseconds(2 * task.slice_work()) - kQuantum;
  return [=, this, &lent]() mutable {
    const std::chrono::nanoseconds elapsed = Clock::now() - resumed;
    if (elapsed < kQuantum) return;
    const std::chrono::nanoseconds before = thread_time();
    std::unique_lock lock(mutex_);
    if (stopping_ ||
        std::ranges::all_of(items, [](const Slice::Entry& item) -> bool { return item.task->is_dropped; }))
      throw std::runtime_error("nobody waits for the answer");
    queue_.charge(paused, static_cast<std::size_t>(elapsed.count()));
    if (!idle_.empty()) paused.turn = 0;
    while (!stopping_) {
      Slice slice = queue_.take_before(paused);
      if (slice.items.empty()) break;
      lock.unlock();
      compute(std::exchange(slice, {}), depth + 1);
      lock.lock();
    }
    lent += thread_time() - before;
    resumed = Clock::now();
  };
}

// A verdict's cost cannot be forecast: shared messages and cached keys lower it, and false jobs raise it.
void Scheduler::account(Items items, std::span<const Answer> answers, std::chrono::nanoseconds spent) try {
  const std::lock_guard lock(mutex_);
  queue_.correct(items, static_cast<std::size_t>(spent.count()));
  const Clock::time_point now = Clock::now();
  for (std::size_t k = 0; k < answers.size(); ++k) {
    if (answers[k] == Answer(false) || std::holds_alternative<Error>(answers[k]))
      suspects_.add(items[k].task->client, now);
  }
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the answers matter more than the shares
}

}  // namespace pairlane::service
