// Reproducible random jobs for `pairlane gen`, tests and benchmarks. Not installed, and not for secrets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "pairlane/engine.hpp"

namespace pairlane::detail {

/// Jobs `first` to `first + count - 1` of the endless sequence that the seed names, each packed in the
/// standard encoding (see Job::packed). With more than one pair, a job's product is 1. The bytes do not
/// depend on the engine, nor on how the sequence is cut into calls.
[[nodiscard]] std::vector<std::vector<std::uint8_t>> generate_jobs(const Engine& engine, Curve curve,
                                                                   std::uint64_t seed, std::uint64_t first,
                                                                   std::size_t count, std::size_t pairs);

}  // namespace pairlane::detail
