// The jobs of one request in the scheduler, which splits them into parts and merges the answers.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "batch/schedule/slice_engine.hpp"

namespace pairlane::detail {

using Clock = std::chrono::steady_clock;

// A whole job, or some of the pairs of a long one.
struct Part {
  std::size_t job, first_pair, pairs;
};

// A task's parameters once they are prepared, or what is wrong with them.
struct Preparation {
  std::shared_ptr<const PreparedProtocol> prepared;
  std::exception_ptr failure;

  explicit operator bool() const { return prepared != nullptr || failure != nullptr; }
};

// Work is counted in the nanoseconds that its CostModel forecasts.
class Task {
 public:
  // `costs` are those that weigh() gave the jobs. `bytes` owns what the parameters and the jobs point to.
  Task(const BatchKey& batch_key, const CostModel& model, Parameters given, Records jobs,
       std::vector<std::size_t> costs, std::shared_ptr<const void> bytes);

  // The work of a slice: long enough to fill many vectors, and short enough for a small request to wait.
  [[nodiscard]] std::size_t slice_work() const;
  // A fold gains from being longer, so it grows to this when every core has as much to do.
  [[nodiscard]] std::size_t longest_slice_work() const;
  [[nodiscard]] bool is_small() const { return work_ <= slice_work(); }
  [[nodiscard]] std::size_t work() const { return work_; }
  // Whether preparing them is worth keeping other threads from doing so too.
  [[nodiscard]] bool has_large_parameters() const {
    return parameter_work_ > 0 || key.protocol->table != nullptr;
  }
  // Returns the most memory that computing its jobs will take at once. It uses fewer cores rather than take
  // over `most`, unless one job does. Without this call there is no limit.
  std::size_t limit_working_bytes(std::size_t most);

  // These are for one thread at a time, because cut() changes what they read.
  [[nodiscard]] std::size_t work_left() const { return work_left_; }
  [[nodiscard]] std::size_t jobs_left() const { return jobs_.size() - next_job_; }
  // The work of the next job if it cannot be split, and otherwise 0.
  [[nodiscard]] std::size_t least_work() const;
  // Whether the next job fits in its memory, beside those that are being computed.
  [[nodiscard]] bool has_room() const { return bytes_in_use_ + bytes_of(next_job_) <= working_bytes_; }
  // Takes the rest of the next job, or about `wanted` work of it if it is over `most` and can be split.
  [[nodiscard]] Part cut(std::size_t wanted, std::size_t most);
  void free_room(const Part& part) { bytes_in_use_ -= bytes_of(part.job); }
  // The task keeps this, so its later slices do not depend on the engine's cache.
  Preparation preparation;

  // Any thread may call these.
  void add_to(Records& slice, const Part& part) const;
  // Records the answer for a part. Returns true if that completes the task.
  [[nodiscard]] bool settle(const Part& part, Answer answer);
  // Once it is complete, gives up what its jobs and parameters point into.
  [[nodiscard]] std::shared_ptr<const void> take_bytes() { return std::move(bytes_); }
  // Records that a part could not be computed. Returns true if that completes the task.
  [[nodiscard]] bool fail(const Part& part, std::exception_ptr failure);

  // Call it once all is settled. Throws what any part failed with.
  [[nodiscard]] const std::vector<Answer>& answers() const;

  const BatchKey key;
  const CostModel cost_model;
  const Parameters parameters;

  // These are set before it is submitted.
  std::string client;
  bool is_low_priority = false;
  Clock::time_point admitted;
  std::function<void(Task&)> on_settled;  // called by a worker, and must not throw

  std::atomic<bool> is_dropped = false;  // nobody waits for its answers
  std::shared_ptr<void> memory_lease;    // once it is dropped, held until its last slice has ended

 private:
  // The merged result of a job's parts so far.
  struct Partial {
    std::size_t pairs = 0;
    std::optional<ByteVector> value;
    std::optional<Error> leftmost_error;
  };

  [[nodiscard]] std::size_t bytes_of(std::size_t job) const;
  [[nodiscard]] std::optional<Answer> merge(const Part& part, Answer answer);

  const Records jobs_;
  const std::vector<std::size_t> pairs_;  // the cost of each job
  std::shared_ptr<const void> bytes_;
  std::size_t work_ = 0;
  std::size_t parameter_work_ = 0;
  std::size_t work_left_ = 0;
  std::size_t next_job_ = 0;
  std::size_t next_pair_ = 0;
  std::size_t working_bytes_ = SIZE_MAX;
  std::size_t bytes_in_use_ = 0;

  std::mutex mutex_;
  std::size_t unsettled_work_ = 0;
  std::map<std::size_t, Partial> partials_;
  std::vector<Answer> answers_;
  std::exception_ptr failure_;
};

}  // namespace pairlane::detail
