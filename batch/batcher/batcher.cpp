#include "pairlane/batcher.hpp"

#include "batch/batcher/state.hpp"
#include "batch/protocols/table.hpp"
#include "batch/runtime/options.hpp"

namespace pairlane {

using detail::LocalQueue;

struct Pending::State {
  std::mutex mutex;
  std::condition_variable came;
  std::optional<Result<bool>> verdict;  // or else a failure
  std::exception_ptr failure;
  std::vector<std::function<void(const Pending&)>> callbacks;

  [[nodiscard]] bool has_come() const { return verdict || failure; }

  void settle(const detail::Task& task) {
    const std::lock_guard lock(mutex);
    try {
      verdict = std::move(detail::results_from<bool>(task.answers()).front());
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  }
};

Result<bool> Pending::get() const {
  std::unique_lock lock(state_->mutex);
  if (!state_->has_come() && LocalQueue::is_calling_back())
    throw std::logic_error("a callback may not wait for another verdict");
  state_->came.wait(lock, [this] { return state_->has_come(); });
  if (!state_->verdict) std::rethrow_exception(state_->failure);
  return *state_->verdict;
}

void Pending::then(std::function<void(const Pending&)> callback) const {
  if (!callback) throw std::invalid_argument("the callback is empty");
  std::unique_lock lock(state_->mutex);
  if (!state_->has_come()) return state_->callbacks.push_back(std::move(callback));
  lock.unlock();
  callback(*this);
}

Batcher::Batcher(Options options, std::chrono::microseconds max_delay) {
  if (max_delay.count() < 0 || max_delay > std::chrono::minutes(1))
    throw std::invalid_argument("the longest delay is from 0 to a minute");
  state_ = std::make_unique<State>(LocalQueue::Settings{detail::resolved(std::move(options)), max_delay});
}

Batcher::Batcher(Batcher&& other) noexcept = default;

Batcher& Batcher::operator=(Batcher&& other) noexcept {
  Batcher old(std::move(other));
  state_.swap(old.state_);
  return *this;
}

// The state stays in reach while it waits, for a callback that submits more. If no thread can be started to
// wait in a callback's place, the state is left to the end of the process.
Batcher::~Batcher() {
  if (state_ == nullptr) return;
  if (LocalQueue::is_calling_back()) {
    State* const state = state_.release();
    try {
      std::thread([state] { delete state; }).detach();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
  } else if (LocalQueue* const queue = state_->queue.find()) {
    queue->drain();
  }
}

template <class Parameters, class Item>
Pending Batcher::submit(Parameters parameters, const Item& item) const {
  parameters.is_local = true;
  detail::Records jobs;
  add_job(parameters, item, jobs);
  Pending pending(std::make_shared<Pending::State>());
  state_->queue.get().submit(std::move(parameters), std::move(jobs), [pending](const detail::Task& task) {
    pending.state_->settle(task);
    pending.state_->came.notify_all();
    for (const auto& callback : std::exchange(pending.state_->callbacks, {})) callback(pending);
  });
  return pending;
}

Pending Batcher::check(Curve curve, Job job, Encoding encoding) const {
  return check_randomized(curve, job, encoding, Weights::none);
}

Pending Batcher::check_randomized(Curve curve, Job job, Encoding encoding, Weights weights) const {
  return submit(detail::Parameters{&detail::kCheck, curve, encoding, weights}, job);
}

Pending Batcher::verify(const bls::Item& item, const bls::Suite& suite, Weights weights) const {
  return submit(detail::parameters_of(suite, weights), item);
}

Pending Batcher::verify(const groth16::Proof& proof, const groth16::Key& key, Weights weights) const {
  return submit(detail::parameters_of(key, weights), proof);
}

Pending Batcher::verify(const kzg::Opening& opening, const kzg::Setup& setup, Weights weights) const {
  return submit(parameters_of(detail::kKzg, setup, weights), opening);
}

Pending Batcher::verify(const kzg::BlobProof& item, const kzg::Setup& setup, Weights weights) const {
  return submit(parameters_of(detail::kBlob, setup, weights), item);
}

Pending Batcher::verify(const kzg::CellProof& item, const kzg::Setup& setup, Weights weights) const {
  return submit(parameters_of(detail::kCell, setup, weights), item);
}

}  // namespace pairlane
