#include "batch/schedule/local_queue.hpp"

#include "batch/protocols/dispatch.hpp"

namespace pairlane::detail {

LocalQueue::LocalQueue(const Settings& settings)
    : backend_(settings.options.backend),
      engine_(settings.options.cache_bytes, settings.options.warn),
      scheduler_(engine_, settings.options.threads, settings.max_delay) {
  keep_hashes_at_exit();
}

void LocalQueue::drain() {
  std::unique_lock lock(mutex_);
  settled_.wait(lock, [this] { return unsettled_ == 0; });
}

void LocalQueue::count(int tasks) {
  const std::lock_guard lock(mutex_);
  unsettled_ += tasks;
  if (unsettled_ == 0) settled_.notify_all();
}

void LocalQueue::submit(Parameters parameters, Records jobs, std::function<void(const Task&)> on_settled) {
  require_supported(parameters);
  parameters.fields.own();
  jobs.own();
  std::vector<std::size_t> costs = weigh(parameters, jobs);
  const auto key = BatchKey::of(parameters, backend_, std::ranges::max(costs));
  auto task = std::make_shared<Task>(key, engine_.cost_model(key), std::move(parameters), std::move(jobs),
                                     std::move(costs), nullptr);
  task->admitted = Clock::now();
  // What the callback holds is let go here too, as that may be the last owner of this queue.
  task->on_settled = [this, callback = std::move(on_settled)](Task& settled) mutable noexcept {
    calling_back = true;
    std::exchange(callback, nullptr)(settled);
    calling_back = false;
    count(-1);
  };
  count(1);
  try {
    scheduler_.submit(std::move(task));
  } catch (const std::exception&) {
    count(-1);
    throw;
  }
}

}  // namespace pairlane::detail
