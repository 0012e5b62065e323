// Jobs as bytes in, answers as bytes out. The command and the daemon both come this way, so they agree.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "pairlane/engine.hpp"

namespace pairlane::service {

enum class Kind : std::uint8_t { pair, product, check, bls, groth16, kzg };

[[nodiscard]] std::string_view verb(Kind kind);

struct EncodedPair {
  Bytes g1;
  Bytes g2;
};

/// Pairs, or calldata (see Job::packed), but not both. It does not own the bytes.
struct EncodedJob {
  std::vector<EncodedPair> pairs = {};
  Bytes packed = {};
};

using GtBytes = std::vector<std::uint8_t>;
using Answer = std::variant<GtBytes, bool, Error>;

[[nodiscard]] Answer to_answer(const Result<bool>& verdict);

/// One answer for each job, in order. Throws for a fault that is no job's. Threads may share one.
using Solver = std::function<std::vector<Answer>(Kind, std::span<const EncodedJob>)>;

/// Jobs of any kind as products, which is how they share lanes. It does not own their bytes.
class JobList {
 public:
  JobList(Curve curve, Encoding encoding, Kind kind, std::span<const EncodedJob> jobs);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] std::size_t size() const { return jobs_.size(); }
  /// 0 for a job that is refused as a whole, without a look at its points.
  [[nodiscard]] std::size_t pairs(std::size_t job) const { return jobs_[job].count; }

  /// The product of some of a job's pairs. With all of pairs(job), it is the job.
  [[nodiscard]] Job part(std::size_t job, std::size_t first, std::size_t count) const;
  /// From the product of the whole job.
  [[nodiscard]] Answer answer(std::size_t job, const Result<Gt>& product) const;
  [[nodiscard]] Answer answer(std::size_t job, const Result<bool>& verdict) const;

 private:
  struct Entry {
    std::span<const Pair> pairs = {};
    Bytes packed = {};
    std::size_t count = 0;
    std::unique_ptr<Error> error = nullptr;
  };

  Kind kind_;
  std::size_t pair_bytes_;
  std::vector<Pair> pairs_;
  std::vector<Entry> jobs_;
};

/// Only checks can have weights.
[[nodiscard]] std::vector<Answer> solve(const Engine& engine, Curve curve, Encoding encoding, Kind kind,
                                        std::span<const EncodedJob> jobs, Weights weights = Weights::none);

}  // namespace pairlane::service
