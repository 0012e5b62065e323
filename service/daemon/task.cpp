#include "service/daemon/task.hpp"

#include <algorithm>
#include <utility>

namespace pairlane::service {
namespace {

// On bn254 this holds enough pairings for affine Miller loops, which are 4% faster than those of 4 ms.
constexpr std::size_t kSliceNanoseconds = 5'000'000;
// A part that saves less than this is not worth waking a thread for.
constexpr std::size_t kLeastPartNanoseconds = 40'000;

std::size_t divide_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

// A job's own work goes with its first portion, so the portions add up to the job.
std::size_t work_of(const Portion& portion, const Pace& pace) {
  return portion.first_pair == 0 ? pace.nanoseconds(portion.pairs) : portion.pairs * pace.pair_nanoseconds;
}

}  // namespace

Task::Task(const Recipe& shared_by_lanes, const Pace& forecast, JobList list,
           std::shared_ptr<const void> bytes)
    : recipe(shared_by_lanes),
      pace(forecast),
      jobs(std::move(list)),
      bytes_(std::move(bytes)),
      answers_(jobs.size()) {
  for (std::size_t job = 0; job < jobs.size(); ++job) work_ += pace.nanoseconds(jobs.pairs(job));
  work_left_ = unsettled_work_ = work_;
}

std::size_t Task::slice_work() const { return std::max(kSliceNanoseconds, pace.lanes * pace.nanoseconds(2)); }

Portion Task::cut(std::size_t wanted, std::size_t most) {
  Portion portion{next_job_, next_pair_, jobs.pairs(next_job_) - next_pair_};
  if (const std::size_t work = work_of(portion, pace); work > most) {
    const std::size_t least = divide_up(kLeastPartNanoseconds, pace.pair_nanoseconds);
    std::size_t pairs = std::max(divide_up(portion.pairs * wanted, work), least);
    if (pairs > pace.lanes) pairs = divide_up(pairs, pace.lanes) * pace.lanes;
    if (pairs + least <= portion.pairs) portion.pairs = pairs;
  }
  next_pair_ += portion.pairs;
  if (next_pair_ == jobs.pairs(next_job_)) {
    ++next_job_;
    next_pair_ = 0;
  }
  work_left_ -= work_of(portion, pace);
  return portion;
}

bool Task::settle(const Portion& portion, const Result<Gt>& product) {
  const bool is_whole = portion.pairs == jobs.pairs(portion.job);
  if (is_whole) answers_[portion.job] = jobs.answer(portion.job, product);

  const std::lock_guard lock(settling_);
  if (!is_whole) {
    Parts& parts = parts_[portion.job];
    if (product.ok()) {
      parts.product = parts.product ? *parts.product * product.value() : product.value();
    } else {
      Error error = product.error();
      error.pair = portion.first_pair + error.pair.value_or(0);
      if (!parts.leftmost_error || error.pair < parts.leftmost_error->pair) parts.leftmost_error = error;
    }
    if ((parts.pairs += portion.pairs) == jobs.pairs(portion.job)) {
      answers_[portion.job] =
          parts.leftmost_error ? *parts.leftmost_error : jobs.answer(portion.job, parts.product.value());
      parts_.erase(portion.job);
    }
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
  return answers_;
}

}  // namespace pairlane::service
