#include "service/daemon/schedule/scheduler.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "batch/runtime/executor.hpp"

namespace pairlane::service {
namespace {

using Items = std::span<const Slice::Item>;

// A call that has run for twice its slice then pauses this often.
constexpr std::chrono::milliseconds kStint{5};
constexpr unsigned kMaxPausedCalls = 8;

std::chrono::nanoseconds thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::vector<Job> jobs_of(Items items) {
  std::vector<Job> jobs;
  jobs.reserve(items.size());
  for (const auto& [task, portion, work] : items)
    jobs.push_back(std::get<JobList>(task->jobs).part(portion.job, portion.first_pair, portion.pairs));
  return jobs;
}

std::vector<Answer> verdicts_of(const detail::Context& context, const BatchKey& recipe, Items items) {
  if (recipe.verifies) {
    std::optional<Claims> claims;
    for (const auto& [task, portion, work] : items)
      std::get<ClaimList>(task->jobs).copy_item(portion.job, claims);
    return verify(context, claims.value(), recipe.weights);
  }
  std::vector<Answer> answers;
  for (const Result<bool>& verdict : detail::verdicts_of(context, recipe, jobs_of(items))) {
    const Slice::Item& item = items[answers.size()];
    answers.push_back(std::get<JobList>(item.task->jobs).answer(item.portion.job, verdict));
  }
  return answers;
}

}  // namespace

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

void Scheduler::drop(Task& task) {
  task.is_dropped = true;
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

void Scheduler::compute(const Slice& slice, unsigned depth) {
  if (!slice.items.front().task->recipe.gives_verdicts()) return call(slice.items, depth);
  // The items of one call have one suite, key or setup. A suspect has calls of its own, and so has an item
  // that would hold up the others, after theirs.
  std::map<std::tuple<const Slice::Item*, detail::Digest, std::string_view>, std::vector<Slice::Item>> calls;
  std::unique_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  for (const Slice::Item& item : slice.items) {
    const Task& task = *item.task;
    const auto* const claims = std::get_if<ClaimList>(&task.jobs);
    calls[{item.work > task.slice_work() ? &item : nullptr,
           claims != nullptr ? claims->digest() : detail::Digest(),
           suspects_.has(task.client, now) ? std::string_view(task.client) : ""}]
        .push_back(item);
  }
  lock.unlock();
  for (const auto& [key, items] : calls) call(items, depth);
}

void Scheduler::call(Items items, unsigned depth) {
  const BatchKey& recipe = items.front().task->recipe;
  const Clock::time_point start = Clock::now();
  const auto started = recipe.gives_verdicts() ? thread_time() : std::chrono::nanoseconds();
  std::chrono::nanoseconds lent{};
  std::vector<Result<Gt>> products;
  std::vector<Answer> verdicts;
  std::exception_ptr failure;
  try {
    for (const auto& [task, portion, work] : items) {
      if (portion.job == 0 && portion.first_pair == 0)
        metrics_.observe_wait(task->is_low_priority, start - task->admitted);
    }
    detail::Monitor monitor;
    if (recipe.gives_verdicts() && depth < kMaxPausedCalls) monitor.pause = make_pause(items, depth, lent);
    engine_.run(recipe, monitor, [&](const detail::Context& context) {
      if (recipe.gives_verdicts()) {
        verdicts = verdicts_of(context, recipe, items);
      } else {
        products = products_of(context, recipe, jobs_of(items));
      }
    });
    metrics_.observe_slice(recipe.curve, monitor.lanes, Clock::now() - start - lent);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  if (recipe.gives_verdicts()) judge(items, verdicts, thread_time() - started - lent);

  for (std::size_t k = 0; k < items.size(); ++k) {
    const auto& [task, portion, work] = items[k];
    bool is_last = false;
    try {
      if (failure) std::rethrow_exception(failure);
      is_last = recipe.gives_verdicts() ? task->settle_whole(portion, verdicts[k])
                                        : task->settle(portion, products[k]);
    } catch (const std::exception&) {
      is_last = task->fail(portion, std::current_exception());
    }
    if (is_last) task->on_settled(*task);
  }
}

// A job that passes must end before this call goes on, so it must be much the shorter.
std::function<void()> Scheduler::make_pause(Items items, unsigned depth, std::chrono::nanoseconds& lent) {
  const Task& task = *items.front().task;
  FairQueue::Paused paused{task.is_low_priority, std::max(2 * task.slice_work(), items.front().work / 4)};
  Clock::time_point resumed = Clock::now() + std::chrono::nanoseconds(2 * task.slice_work()) - kStint;
  return [=, this, &lent]() mutable {
    const std::chrono::nanoseconds stint = Clock::now() - resumed;
    if (stint < kStint) return;
    const std::chrono::nanoseconds before = thread_time();
    std::unique_lock lock(mutex_);
    if (stopping_ ||
        std::ranges::all_of(items, [](const Slice::Item& item) -> bool { return item.task->is_dropped; }))
      throw std::runtime_error("nobody waits for the answer");
    queue_.charge(paused, static_cast<std::size_t>(stint.count()));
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

// The cost of a verdict cannot be forecast: shared messages and cached keys lower it, and bad items raise it.
void Scheduler::judge(Items items, std::span<const Answer> answers, std::chrono::nanoseconds spent) try {
  const std::lock_guard lock(mutex_);
  queue_.correct(items, static_cast<std::size_t>(spent.count()));
  const Clock::time_point now = Clock::now();
  for (std::size_t k = 0; k < answers.size(); ++k) {
    if (answers[k] != Answer(true)) suspects_.add(items[k].task->client, now);
  }
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the answers matter more than the shares
}

}  // namespace pairlane::service
