// The jobs of one request, on their way through the scheduler: cut into portions, and put together again.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "batch/embed.hpp"
#include "service/daemon/schedule/claim_list.hpp"

namespace pairlane::service {

using Clock = std::chrono::steady_clock;
using detail::BatchKey;
using detail::CostModel;

/// A whole job, or some of the pairs of a long one.
struct Portion {
  std::size_t job, first_pair, pairs;
};

using Jobs = std::variant<JobList, ClaimList>;

/// Work is counted in the nanoseconds that its CostModel forecasts.
class Task {
 public:
  /// `bytes` owns what the jobs point to.
  Task(const BatchKey& shared_by_lanes, const CostModel& forecast, Jobs list,
       std::shared_ptr<const void> bytes);

  /// The work of a slice: long enough to fill many vectors, and short enough for a small request to wait.
  [[nodiscard]] std::size_t slice_work() const;
  [[nodiscard]] bool is_small() const { return work_ <= slice_work(); }
  [[nodiscard]] std::size_t work() const { return work_; }
  [[nodiscard]] Kind kind() const;

  // Cutting is for one thread at a time.
  [[nodiscard]] std::size_t work_left() const { return work_left_; }
  [[nodiscard]] std::size_t jobs_left() const { return answers_.size() - next_job_; }
  /// That of the next job if it cannot be cut, as a signature cannot, and else 0.
  [[nodiscard]] std::size_t least_work() const;
  /// The rest of the next job, unless that is over `most` work. Then a part of it, of about `wanted`,
  /// if it is a plain product.
  [[nodiscard]] Portion cut(std::size_t wanted, std::size_t most);

  /// Takes the product of a portion, from any thread. True if that was the last.
  [[nodiscard]] bool settle(const Portion& portion, const Result<Gt>& product);
  /// The same for a whole job.
  [[nodiscard]] bool settle_whole(const Portion& portion, Answer answer);
  /// The same for a portion that could not be computed.
  [[nodiscard]] bool fail(const Portion& portion, std::exception_ptr failure);
  /// Once all is settled. Throws what failed.
  [[nodiscard]] std::vector<Answer>& answers();

  const BatchKey recipe;
  const CostModel pace;
  const Jobs jobs;

  // Set before it is submitted.
  std::string client;
  bool is_low_priority = false;
  std::map<std::size_t, Error> refused_jobs;  ///< their answers, in place of any that are computed
  Clock::time_point admitted;
  std::function<void(Task&)> on_settled;  ///< called by a worker, and must not throw

  std::atomic<bool> is_dropped = false;  ///< nobody waits for its answers

 private:
  // The final exponentiation is a homomorphism, so a job's value is the product of those of its parts.
  struct Parts {
    std::size_t pairs = 0;
    std::optional<Gt> product;
    std::optional<Error> leftmost_error;
  };

  [[nodiscard]] std::size_t pairs(std::size_t job) const;

  std::shared_ptr<const void> bytes_;
  std::size_t work_ = 0;

  std::size_t work_left_ = 0;
  std::size_t next_job_ = 0;
  std::size_t next_pair_ = 0;

  std::mutex settling_;
  std::size_t unsettled_work_ = 0;
  std::map<std::size_t, Parts> parts_;  // of the jobs that have some settled and some not
  std::vector<Answer> answers_;
  std::exception_ptr failure_;
};

}  // namespace pairlane::service
