#include "batch/schedule/scheduler.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "batch/runtime/cpus.hpp"

namespace pairlane::detail {
namespace {

using std::chrono::nanoseconds;

// With this many asleep, a slice runs on when it should give way.
constexpr unsigned kMaxPaused = 256;

nanoseconds thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
}

}  // namespace

// A slice on its thread.
struct Scheduler::Run {
  // Returns the CPU time since the last call.
  nanoseconds lap() {
    const nanoseconds before = std::exchange(charged, thread_time());
    return charged - before;
  }

  Worker& worker;
  std::shared_ptr<JobSlice> slice;
  Preparation preparation = {};
  bool holds_key = false;  // no other slice may start with its parameters
  Monitor monitor = {};
  Clock::time_point stint_ends = Clock::now() + kStint;
  nanoseconds started = thread_time();
  nanoseconds charged = started;
};

Scheduler::Scheduler(const SliceEngine& engine, unsigned cores, std::chrono::microseconds max_delay,
                     Observer* observer)
    : engine_(engine), cores_(cores), max_delay_(max_delay), observer_(observer) {
  idle_.reserve(cores + kMaxPaused);
  try {
    const std::lock_guard lock(mutex_);
    while (workers_.size() < cores) add_worker();
  } catch (const std::system_error& error) {
    stop();
    throw std::system_error(error.code(), "cannot start " + std::to_string(cores) + " threads");
  }
}

void Scheduler::add_worker() {
  Worker& worker = workers_.emplace_back();
  try {
    worker.thread = std::thread([this, &worker] { work(worker); });
  } catch (const std::exception&) {
    workers_.pop_back();
    throw;
  }
}

bool Scheduler::find_spare_worker() try {
  if (paused_ < kMaxPaused && workers_.size() == cores_ + paused_) add_worker();
  return workers_.size() > cores_ + paused_;
} catch (const std::system_error&) {
  return false;
}

void Scheduler::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  for (Worker& worker : workers_) worker.wakeup.notify_one();
  for (Worker& worker : workers_) {
    if (worker.thread.joinable()) worker.thread.join();
  }
}

void Scheduler::submit(std::shared_ptr<Task> task) {
  const std::lock_guard lock(mutex_);
  if (queue_.empty()) due_ = task->admitted + max_delay_;
  queue_.push(std::move(task));
  wake_one();
}

void Scheduler::wake_one() {
  if (running_ < cores_ && !idle_.empty() && !queue_.empty()) idle_.back()->wakeup.notify_one();
}

void Scheduler::drop(Task& task) {
  task.is_dropped = true;
  const std::lock_guard lock(mutex_);
  queue_.remove(task);
  wake_one();  // for the requests that stood behind it
}

void Scheduler::work(Worker& worker) {
  use_all_places();
  Lock lock(mutex_);
  while (std::shared_ptr<JobSlice> slice = await_slice(worker, lock)) {
    Run run{worker, std::move(slice)};
    Task& first = *run.slice->items.front().task;
    if (!first.preparation && !first.parameters.record().empty()) {
      first.preparation.prepared = engine_.find(first.key, run.monitor);
      run.holds_key = !first.preparation && first.has_large_parameters();
      if (run.holds_key) queue_.hold(first.key);
    }
    run.preparation = first.preparation;
    scratch_.take();
    wake_one();
    lock.unlock();
    compute(run);

    lock.lock();
    queue_.charge(*run.slice, run.lap());
    for (const JobSlice::Entry& item : run.slice->items) item.task->free_room(item.part);
    lock.unlock();
    const bool was_shared = &first != run.slice->items.back().task.get();
    run.slice = nullptr;
    run.preparation = {};
    // The senders of small requests are about to send more. Letting them run makes the next slice fuller.
    if (was_shared) std::this_thread::yield();
    lock.lock();
    scratch_.leave();
    --running_;
  }
}

std::shared_ptr<JobSlice> Scheduler::await_slice(Worker& worker, Lock& lock) {
  idle_.push_back(&worker);
  const bool may_wait = max_delay_.count() > 0;
  while (!stopping_) {
    const Clock::time_point now = Clock::now();
    std::size_t idle = cores_ - running_;
    if (idle > 0 && may_wait && !queue_.empty()) {
      if (const Clock::time_point due = due_; queue_.vectors() == 0 && now < due) {
        worker.wakeup.wait_until(lock, due);  // NOLINT(bugprone-spuriously-wake-up-functions): in a loop
        continue;
      }
      idle = std::clamp<std::size_t>(queue_.vectors(), 1, idle);  // a vector is not spread over cores again
    }
    const auto is_suspect = [&](const std::string& client) { return suspects_.has(client, now); };
    std::shared_ptr<JobSlice> slice = idle > 0 ? queue_.take({idle, cores_}, is_suspect) : nullptr;
    if (slice == nullptr) {
      if (idle > 0) queue_.forget_debts();
      worker.wakeup.wait(lock);  // NOLINT(bugprone-spuriously-wake-up-functions): in a loop
      continue;
    }
    ++running_;
    if (slice->sleeper != nullptr) {
      std::exchange(slice->sleeper, nullptr)->notify_one();
      continue;
    }
    // What could not join this slice has waited as long.
    if (slice->items.size() < slice->items.front().task->cost_model.lanes) due_ = now;
    std::erase(idle_, &worker);
    return slice;
  }
  return nullptr;
}

void Scheduler::end_stint(Run& run) {
  JobSlice& slice = *run.slice;
  // A long preparation is finished, or a client whose deadline is shorter would never get an answer.
  const auto require_wanted = [&] {
    const auto is_dropped = [](const JobSlice::Entry& item) -> bool { return item.task->is_dropped; };
    if (stopping_ || (!run.holds_key && std::ranges::all_of(slice.items, is_dropped)))
      throw std::runtime_error("nobody waits for the answer");
  };
  Lock lock(mutex_);
  require_wanted();
  queue_.charge(slice, run.lap());
  if (running_ == cores_ && queue_.has_earlier_turn_than(slice) && find_spare_worker()) {
    queue_.pause(run.slice);
    slice.sleeper = &run.worker.wakeup;
    scratch_.leave();
    --running_;
    ++paused_;
    wake_one();
    run.worker.wakeup.wait(lock, [&] { return slice.sleeper == nullptr || stopping_; });
    --paused_;
    scratch_.take();
    require_wanted();
  } else {
    queue_.go_on(slice);
  }
  run.stint_ends = Clock::now() + kStint;
}

// Parameters that are invalid fail all their tasks. Any other failure is this slice's alone.
std::shared_ptr<const PreparedProtocol> Scheduler::prepare(Run& run) {
  Task& first = *run.slice->items.front().task;
  if (first.parameters.record().empty()) return engine_.prepare(first.key, first.parameters, run.monitor);
  if (!run.preparation) {
    std::exception_ptr own_failure;
    try {
      run.preparation.prepared = engine_.prepare(first.key, first.parameters, run.monitor);
    } catch (const std::invalid_argument&) {
      run.preparation.failure = std::current_exception();
    } catch (const std::exception&) {
      own_failure = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    if (!first.preparation) first.preparation = run.preparation;
    if (std::exchange(run.holds_key, false)) queue_.release(first.key, run.preparation);
    wake_one();
    if (own_failure) std::rethrow_exception(own_failure);
  }
  if (run.preparation.failure) std::rethrow_exception(run.preparation.failure);
  return run.preparation.prepared;
}

void Scheduler::compute(Run& run) {
  const std::vector<JobSlice::Entry>& items = run.slice->items;
  const BatchKey& key = items.front().task->key;
  run.monitor.pause = [&] {
    if (Clock::now() >= run.stint_ends) end_stint(run);
  };
  for (const auto& [task, part, work] : items) {
    if (observer_ != nullptr && part.job == 0 && part.first_pair == 0)
      observer_->observe_wait(task->is_low_priority, run.stint_ends - kStint - task->admitted);
  }
  std::vector<Answer> answers;
  std::exception_ptr failure;
  try {
    const auto prepared = prepare(run);
    Records jobs;
    for (const auto& [task, part, work] : items) task->add_to(jobs, part);
    answers = engine_.run(key, *prepared, jobs, run.monitor);
    if (observer_ != nullptr)
      observer_->observe_slice(key.curve, run.monitor.counts, thread_time() - run.started);
    if (key.weights != Weights::none) note_suspects(*run.slice, answers);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }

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

void Scheduler::note_suspects(const JobSlice& slice, std::span<const Answer> answers) {
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  for (std::size_t k = 0; k < answers.size(); ++k) {
    if (answers[k] != Answer(true)) suspects_.add(slice.items[k].task->client, now);
  }
}

}  // namespace pairlane::detail
