// Reproducible random pairs, for the samplers, tests and benchmarks. Not installed, and not for secrets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "pairlane/engine.hpp"

namespace pairlane::detail {

/// The step and the output function of SplitMix64 (Steele, Lea and Flood, 2014). The function is a bijection.
inline constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15;
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

/// Jobs `first` to `first + count - 1` of the endless sequence that the seed names, each packed in the
/// standard encoding (see Job::packed). With more than one pair, a job's product is 1. The bytes do not
/// depend on the engine, nor on how the sequence is cut into calls.
[[nodiscard]] std::vector<std::vector<std::uint8_t>> generate_jobs(const Engine& engine, Curve curve,
                                                                   std::uint64_t seed, std::uint64_t first,
                                                                   std::size_t count, std::size_t pairs);

}  // namespace pairlane::detail
