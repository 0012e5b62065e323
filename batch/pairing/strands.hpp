// Cuts jobs into strands, so that any mix of sizes fills the lanes and one long job fills the cores.
#pragma once

#include <vector>

#include "batch/runtime/context.hpp"

namespace pairlane::detail {

struct JobPairs {
  size_t job;
  std::span<const core::MillerPair> walked, prepared;

  [[nodiscard]] size_t size() const { return walked.size() + prepared.size(); }
};

struct StrandPlan {
  std::vector<JobPairs> strands;
  std::vector<Slice> slices;  // of the strands
};

// Puts every pair in exactly one strand of at most `longest` pairs. If threads would be left idle, each
// strand's loop is split into up to `loop_parts` parts, and the strand is listed once for each part.
StrandPlan plan_strands(std::span<const JobPairs> jobs, const Route& route, size_t threads, size_t loop_parts,
                        size_t longest = core::kMaxStrandPairs);

}  // namespace pairlane::detail
