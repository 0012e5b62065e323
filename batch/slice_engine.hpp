// An engine for a server that cuts its own slices, and has its own threads to run them. Not installed.
#pragma once

#include <memory>
#include <string_view>

#include "batch/lane_count.hpp"
#include "pairlane/engine.hpp"

namespace pairlane::detail {

class LineCache;

// What jobs must have in common to share lanes.
struct Recipe {
  Curve curve;
  Encoding encoding;
  std::string_view backend;  // "auto", or one of backends(curve)

  bool operator==(const Recipe&) const = default;
};

// A forecast from the backends' table of costs. The real time depends on the CPU, by a factor of two or so.
struct Pace {
  std::size_t lanes;
  std::size_t pair_nanoseconds;  // for one more pair in a product
  std::size_t job_nanoseconds;   // for the final exponentiation

  [[nodiscard]] std::size_t nanoseconds(std::size_t pairs) const {
    return job_nanoseconds + pairs * pair_nanoseconds;
  }
};

// Any number of threads may call it, and they share its cache. Its calls throw as those of Engine do.
class SliceEngine {
 public:
  SliceEngine(std::size_t cache_bytes, std::function<void(std::string_view)> warn);
  ~SliceEngine();

  [[nodiscard]] Pace pace(const Recipe& recipe) const;
  // Engine::product, on the calling thread alone.
  [[nodiscard]] std::vector<Result<Gt>> product(const Recipe& recipe, std::span<const Job> jobs,
                                                LaneCount& lanes) const;

 private:
  std::unique_ptr<LineCache> cache_;  // or null
  std::function<void(std::string_view)> warn_;
};

}  // namespace pairlane::detail
