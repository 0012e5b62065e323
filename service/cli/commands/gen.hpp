// pairlane gen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace pairlane::service {

struct GenFlags {
  std::string curve;
  std::uint64_t count = 0;
  std::size_t pairs = 1;
  std::uint64_t seed = 1;
  unsigned threads = 0;
};

void print_random_jobs(const GenFlags& flags);

}  // namespace pairlane::service
