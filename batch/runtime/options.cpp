#include "batch/runtime/options.hpp"

#include <algorithm>
#include <stdexcept>

#include "batch/runtime/cpus.hpp"
#include "batch/runtime/route.hpp"

namespace pairlane::detail {

Options resolved(Options options) {
  if (options.threads > kMaxThreads) {
    throw std::invalid_argument(std::to_string(options.threads) + " threads are more than the limit of " +
                                std::to_string(kMaxThreads));
  }
  options.threads = std::min(usable_threads(options.threads), kMaxThreads);
  require_known_backend(options.backend);
  return options;
}

}  // namespace pairlane::detail
