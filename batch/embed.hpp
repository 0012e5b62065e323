// An engine for a server that cuts its own slices, and has its own threads to run them. Not installed.
#pragma once

#include <memory>
#include <string_view>

#include "batch/runtime/monitor.hpp"
#include "pairlane/engine.hpp"

namespace pairlane::detail {

class Cache;
class Context;

// What jobs must have in common to share lanes.
struct BatchKey {
  Curve curve;
  Encoding encoding;
  std::string_view backend;  // "auto", or one of backends(curve)
  Weights weights = Weights::none;
  bool verifies = false;  // its jobs are signatures, proofs or openings, and not products

  [[nodiscard]] bool gives_verdicts() const { return verifies || weights != Weights::none; }
  auto operator<=>(const BatchKey&) const =
      default;  // NOLINT(modernize-use-nullptr): a fault of clang-tidy 14
};

// A forecast from the backends' table of costs. The real time depends on the CPU, by a factor of two or so.
struct CostModel {
  std::size_t lanes;
  std::size_t pair_nanoseconds;  // for one more pair in a product
  std::size_t job_nanoseconds;   // for the final exponentiation

  [[nodiscard]] std::size_t nanoseconds(std::size_t pairs) const {
    return job_nanoseconds + pairs * pair_nanoseconds;
  }
};

// Engine::product and Engine::check_randomized.
std::vector<Result<Gt>> products_of(const Context& context, const BatchKey& recipe,
                                    std::span<const Job> jobs);
std::vector<Result<bool>> verdicts_of(const Context& context, const BatchKey& recipe,
                                      std::span<const Job> jobs);

// Any number of threads may call it, and they share its cache. Its calls throw as those of Engine do.
class SliceEngine {
 public:
  SliceEngine(std::size_t cache_bytes, std::function<void(std::string_view)> warn);
  ~SliceEngine();

  [[nodiscard]] CostModel pace(const BatchKey& recipe) const;
  // Gives the work a context of the calling thread alone, which reports to the monitor.
  void run(const BatchKey& recipe, Monitor& monitor, const std::function<void(const Context&)>& work) const;

 private:
  std::unique_ptr<Cache> cache_;  // or null
  std::function<void(std::string_view)> warn_;
};

}  // namespace pairlane::detail
