// Cuts jobs into strands, so that any mix of sizes fills the lanes and one long job fills the cores.
#pragma once

#include <vector>

#include "batch/runtime/context.hpp"

namespace pairlane::detail {

// Pairs of one job.
struct JobPairs {
  size_t job;
  std::span<const core::MillerPair> walked, prepared;

  [[nodiscard]] size_t size() const { return walked.size() + prepared.size(); }
};

struct StrandPlan {
  std::vector<JobPairs> strands;
  std::vector<Slice> slices;  // of the strands
};

// Every pair of every job lands in exactly one strand, of at most kMaxStrandPairs pairs. If that would leave
// threads idle, each strand is there up to `loop_parts` times, for as many parts of its loop.
StrandPlan plan_strands(std::span<const JobPairs> jobs, const Route& route, size_t threads,
                        size_t loop_parts);

}  // namespace pairlane::detail
