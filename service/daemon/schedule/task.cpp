#include "service/daemon/schedule/task.hpp"

#include <algorithm>
#include <utility>

#include "batch/runtime/context.hpp"

namespace pairlane::service {
namespace {

// On bn254 this holds enough pairings for affine Miller loops. Slices of 4 ms do not, and are 4% slower.
constexpr std::size_t kSliceNanoseconds = 5'000'000;
// With so many, what a fold costs by itself is about a tenth of the slice.
constexpr std::size_t kSignaturesPerFold = 32;
// A part that saves less than this is not worth waking a thread for.
constexpr std::size_t kLeastPartNanoseconds = 40'000;

using detail::divide_up;

// A job's own work goes with its first portion, so the portions add up to the job.
std::size_t work_of(const Portion& portion, const CostModel& pace) {
  return portion.first_pair == 0 ? pace.nanoseconds(portion.pairs) : portion.pairs * pace.pair_nanoseconds;
}

}  // namespace

Task::Task(const BatchKey& shared_by_lanes, const CostModel& forecast, Jobs list,
           std::shared_ptr<const void> bytes)
    : recipe(shared_by_lanes),
      pace(forecast),
      jobs(std::move(list)),
      bytes_(std::move(bytes)),
      answers_(std::visit([](const auto& some) { return some.size(); }, jobs)) {
  for (std::size_t job = 0; job < answers_.size(); ++job) work_ += pace.nanoseconds(pairs(job));
  work_left_ = unsettled_work_ = work_;
}

Kind Task::kind() const {
  return std::visit([](const auto& some) { return some.kind(); }, jobs);
}

std::size_t Task::pairs(std::size_t job) const {
  return std::visit([job](const auto& some) { return some.pairs(job); }, jobs);
}

std::size_t Task::slice_work() const {
  const std::size_t least = recipe.weights == Weights::none ? pace.lanes * pace.nanoseconds(2)
                                                            : kSignaturesPerFold * pace.nanoseconds(3);
  return std::max(kSliceNanoseconds, least);
}

std::size_t Task::least_work() const {
  return recipe.gives_verdicts() ? pace.nanoseconds(pairs(next_job_)) : 0;
}

Portion Task::cut(std::size_t wanted, std::size_t most) {
  Portion portion{next_job_, next_pair_, pairs(next_job_) - next_pair_};
  if (const std::size_t work = work_of(portion, pace); work > most && !recipe.gives_verdicts()) {
    const std::size_t least = divide_up(kLeastPartNanoseconds, pace.pair_nanoseconds);
    std::size_t count = std::max(divide_up(portion.pairs * wanted, work), least);
    if (count > pace.lanes) count = divide_up(count, pace.lanes) * pace.lanes;
    if (count + least <= portion.pairs) portion.pairs = count;
  }
  next_pair_ += portion.pairs;
  if (next_pair_ == pairs(next_job_)) {
    ++next_job_;
    next_pair_ = 0;
  }
  work_left_ -= work_of(portion, pace);
  return portion;
}

bool Task::settle_whole(const Portion& portion, Answer answer) {
  answers_[portion.job] = std::move(answer);
  const std::lock_guard lock(settling_);
  return (unsettled_work_ -= work_of(portion, pace)) == 0;
}

bool Task::settle(const Portion& portion, const Result<Gt>& product) {
  const auto& list = std::get<JobList>(jobs);
  if (portion.pairs == list.pairs(portion.job))
    return settle_whole(portion, list.answer(portion.job, product));

  const std::lock_guard lock(settling_);
  Parts& parts = parts_[portion.job];
  if (product.ok()) {
    parts.product = parts.product ? *parts.product * product.value() : product.value();
  } else {
    Error error = product.error();
    error.pair = portion.first_pair + error.pair.value_or(0);
    if (!parts.leftmost_error || error.pair < parts.leftmost_error->pair) parts.leftmost_error = error;
  }
  parts.pairs += portion.pairs;
  if (parts.pairs == list.pairs(portion.job)) {
    answers_[portion.job] =
        parts.leftmost_error ? *parts.leftmost_error : list.answer(portion.job, parts.product.value());
    parts_.erase(portion.job);
  }
  return (unsettled_work_ -= work_of(portion, pace)) == 0;
}

bool Task::fail(const Portion& portion, std::exception_ptr failure) {
  const std::lock_guard lock(settling_);
  failure_ = std::move(failure);
  return (unsettled_work_ -= work_of(portion, pace)) == 0;
}

std::vector<Answer>& Task::answers() {
  if (failure_) std::rethrow_exception(failure_);
  for (const auto& [job, error] : refused_jobs) answers_.at(job) = error;
  return answers_;
}

}  // namespace pairlane::service
