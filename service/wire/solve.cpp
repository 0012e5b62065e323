#include "service/wire/solve.hpp"

#include <array>
#include <optional>
#include <string>
#include <utility>

#include "batch/runtime/access.hpp"
#include "core/codec/codec.hpp"
#include "pairlane/info.hpp"

namespace pairlane::service {
namespace {

// The faults that the engine cannot see, because its types cannot express them.
std::optional<Error> find_error(Kind kind, const EncodedJob& job, std::size_t pair_bytes) {
  if (!job.pairs.empty() && !job.packed.empty()) {
    return Error{ErrorCode::bad_input, "the job has both pairs and packed bytes"};
  }
  if (kind != Kind::pair) return std::nullopt;
  if (job.packed.size() % pair_bytes != 0) {
    return Error{ErrorCode::bad_length, "a G1 and a G2 point joined are " + std::to_string(pair_bytes) +
                                            " bytes, not " + std::to_string(job.packed.size())};
  }
  const std::size_t count = job.pairs.size() + (job.packed.size() / pair_bytes);
  if (count == 1) return std::nullopt;
  return Error{ErrorCode::bad_input, "'pair' takes one pair a job, not " + std::to_string(count) +
                                         "; 'product' and 'check' take any number"};
}

}  // namespace

std::string_view verb(Kind kind) {
  return std::array{"pair", "product", "check", "bls", "groth16", "kzg"}.at(static_cast<std::size_t>(kind));
}

Answer to_answer(const Result<bool>& verdict) {
  return verdict.ok() ? Answer(verdict.value()) : verdict.error();
}

JobList::JobList(Curve curve, Encoding encoding, Kind kind, std::span<const EncodedJob> jobs)
    : kind_(kind), pair_bytes_(core::packed_pair_bytes(detail::spec_of(curve), encoding)) {
  std::size_t pair_count = 0;
  for (const EncodedJob& job : jobs) pair_count += job.pairs.size();
  pairs_.reserve(pair_count);  // entries point into it, so it must not move
  jobs_.reserve(jobs.size());

  for (const EncodedJob& job : jobs) {
    if (auto fault = find_error(kind, job, pair_bytes_)) {
      jobs_.push_back({.error = std::make_unique<Error>(std::move(*fault))});
      continue;
    }
    for (const auto& [g1, g2] : job.pairs) pairs_.push_back({g1, g2});
    const std::size_t count = job.pairs.size() + (job.packed.size() / pair_bytes_);
    const bool is_refused = job.packed.size() % pair_bytes_ != 0 || count > kMaxPairsPerJob;
    jobs_.push_back(
        {std::span<const Pair>(pairs_).last(job.pairs.size()), job.packed, is_refused ? 0 : count});
  }
}

Job JobList::part(std::size_t job, std::size_t first, std::size_t count) const {
  const Entry& entry = jobs_[job];
  if (count == entry.count) return entry.packed.empty() ? Job(entry.pairs) : Job::packed(entry.packed);
  if (entry.packed.empty()) return entry.pairs.subspan(first, count);
  return Job::packed(entry.packed.subspan(first * pair_bytes_, count * pair_bytes_));
}

Answer JobList::answer(std::size_t job, const Result<Gt>& product) const {
  if (jobs_[job].error) return *jobs_[job].error;
  if (!product.ok()) return product.error();
  if (kind_ == Kind::check) return product.value().is_one();
  return product.value().encode();
}

Answer JobList::answer(std::size_t job, const Result<bool>& verdict) const {
  return jobs_[job].error ? *jobs_[job].error : to_answer(verdict);
}

std::vector<Answer> solve(const Engine& engine, Curve curve, Encoding encoding, Kind kind,
                          std::span<const EncodedJob> jobs, Weights weights) {
  const JobList list(curve, encoding, kind, jobs);
  std::vector<Job> products;
  products.reserve(list.size());
  for (std::size_t job = 0; job < list.size(); ++job) products.push_back(list.part(job, 0, list.pairs(job)));

  std::vector<Answer> answers;
  answers.reserve(list.size());
  const auto take = [&](const auto& results) {
    for (const auto& result : results) answers.push_back(list.answer(answers.size(), result));
  };
  if (weights == Weights::none) {
    take(engine.product(curve, products, encoding));
  } else {
    take(engine.check_randomized(curve, products, encoding, weights));
  }
  return answers;
}

}  // namespace pairlane::service
