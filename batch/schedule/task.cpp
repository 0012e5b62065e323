#include "batch/schedule/task.hpp"

#include <algorithm>
#include <utility>

#include "batch/support/number.hpp"

namespace pairlane::detail {
namespace {

// On bn254 this holds enough pairings for affine Miller loops. Slices of 4 ms do not, and are 4% slower.
constexpr std::size_t kSliceNanoseconds = 5'000'000;
// With this many jobs, a fold's fixed cost is about a tenth of the slice.
constexpr std::size_t kJobsPerFold = 32;
constexpr std::size_t kSlicesPerLongestFold = 8;
// A part that saves less than this is not worth waking a thread for.
constexpr std::size_t kLeastPartNanoseconds = 40'000;

// A job's fixed cost is charged to its first part, so that the parts add up to the job.
std::size_t work_of(const Part& part, const CostModel& cost_model) {
  return part.first_pair == 0 ? cost_model.nanoseconds(part.pairs) : part.pairs * cost_model.pair_nanoseconds;
}

}  // namespace

Task::Task(const BatchKey& batch_key, const CostModel& model, Parameters given, Records jobs,
           std::vector<std::size_t> costs, std::shared_ptr<const void> bytes)
    : key(batch_key),
      cost_model(model),
      parameters(std::move(given)),
      jobs_(std::move(jobs)),
      pairs_(std::move(costs)),
      bytes_(std::move(bytes)),
      answers_(jobs_.size()) {
  for (const std::size_t pairs : pairs_) work_ += cost_model.nanoseconds(pairs);
  work_left_ = unsettled_work_ = work_;
  // A large key is summed, and may be prepared, for this request alone. A large tag is hashed.
  const Record fields = parameters.record();
  parameter_work_ = (fields.size() / 16 + (count_bytes(fields) >> 16)) * cost_model.pair_nanoseconds;
  work_ += parameter_work_;
}

std::size_t Task::limit_working_bytes(std::size_t most) {
  std::size_t all = 0;
  for (std::size_t job = 0; job < pairs_.size(); ++job) {
    all += bytes_of(job);
    most = std::max(most, bytes_of(job));
  }
  return working_bytes_ = std::min(all, most);
}

// A slice of jobs that can be split is too short to count.
std::size_t Task::bytes_of(std::size_t job) const {
  return key.is_splittable() || jobs_.error(job) != nullptr
             ? 0
             : key.protocol->working_bytes(jobs_[job], pairs_[job]);
}

std::size_t Task::longest_slice_work() const {
  return slice_work() * (key.weights == Weights::none ? 1 : kSlicesPerLongestFold);
}

std::size_t Task::slice_work() const {
  const std::size_t least = key.weights == Weights::none ? cost_model.lanes * cost_model.nanoseconds(2)
                                                         : kJobsPerFold * cost_model.nanoseconds(3);
  return std::max(kSliceNanoseconds, least);
}

std::size_t Task::least_work() const {
  return key.is_splittable() ? 0 : cost_model.nanoseconds(pairs_[next_job_]);
}

Part Task::cut(std::size_t wanted, std::size_t most) {
  Part part{next_job_, next_pair_, pairs_[next_job_] - next_pair_};
  if (const std::size_t work = work_of(part, cost_model); work > most && key.is_splittable()) {
    const std::size_t least = divide_up(kLeastPartNanoseconds, cost_model.pair_nanoseconds);
    std::size_t count = std::max(divide_up(part.pairs * wanted, work), least);
    if (count > cost_model.lanes) count = divide_up(count, cost_model.lanes) * cost_model.lanes;
    if (count + least <= part.pairs) part.pairs = count;
  }
  bytes_in_use_ += bytes_of(part.job);
  next_pair_ += part.pairs;
  if (next_pair_ == pairs_[next_job_]) {
    ++next_job_;
    next_pair_ = 0;
  }
  work_left_ -= work_of(part, cost_model);
  return part;
}

void Task::add_to(Records& slice, const Part& part) const {
  if (const Error* const error = jobs_.error(part.job)) return slice.close(*error);
  if (part.pairs < pairs_[part.job])
    return parameters.protocol->splitting->cut(parameters, jobs_[part.job], part.first_pair, part.pairs,
                                               slice);
  slice.add(jobs_[part.job]);
  slice.close();
}

bool Task::settle(const Part& part, Answer answer) {
  const std::lock_guard lock(mutex_);
  std::optional<Answer> whole =
      part.pairs < pairs_[part.job] ? merge(part, std::move(answer)) : std::move(answer);
  if (whole) {
    const ByteVector* const value = key.is_splittable() ? std::get_if<ByteVector>(&*whole) : nullptr;
    answers_[part.job] =
        value != nullptr ? parameters.protocol->splitting->finish(key.curve, *value) : std::move(*whole);
  }
  return (unsettled_work_ -= work_of(part, cost_model)) == 0;
}

// Merges a part's answer into its job's. Returns the job's answer if this was the last part.
std::optional<Answer> Task::merge(const Part& part, Answer answer) {
  Partial& partial = partials_[part.job];
  if (Error* const error = std::get_if<Error>(&answer)) {
    error->pair = part.first_pair + error->pair.value_or(0);
    if (!partial.leftmost_error || error->pair < partial.leftmost_error->pair)
      partial.leftmost_error = *error;
  } else {
    const ByteVector& value = std::get<ByteVector>(answer);
    partial.value = partial.value ? key.protocol->splitting->merge(key.curve, *partial.value, value) : value;
  }
  partial.pairs += part.pairs;
  if (partial.pairs < pairs_[part.job]) return std::nullopt;
  Answer whole = partial.leftmost_error ? Answer(*partial.leftmost_error) : partial.value.value();
  partials_.erase(part.job);
  return whole;
}

bool Task::fail(const Part& part, std::exception_ptr failure) {
  const std::lock_guard lock(mutex_);
  failure_ = std::move(failure);
  return (unsettled_work_ -= work_of(part, cost_model)) == 0;
}

const std::vector<Answer>& Task::answers() const {
  if (failure_) std::rethrow_exception(failure_);
  return answers_;
}

}  // namespace pairlane::detail
