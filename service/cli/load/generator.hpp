// Sends the requests of `pairlane load`, and times their responses. This header needs no gRPC.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "batch/embed.hpp"
#include "pairlane/client.hpp"

namespace pairlane::service {

struct LoadShape {
  detail::Recipe recipe;
  unsigned false_percent;  ///< of the jobs; those that have values just get other values
  Weights weights;
  std::size_t jobs;      ///< in a request
  unsigned connections;  ///< to each daemon
  bool is_stream;
  std::size_t most_requests;  ///< of any step, so that no more are made

  [[nodiscard]] bool has_verdicts() const { return recipe.protocol->answer_bytes == nullptr; }
};

struct LoadStep {
  std::chrono::milliseconds duration;
  unsigned in_flight;          ///< of a closed loop, over all connections
  std::optional<double> rate;  ///< requests a second, for an open loop
};

/// Every request that was due is counted once.
struct LoadTally {
  std::vector<float> latencies;  ///< in seconds, of the requests that were answered right
  std::uint64_t wrong = 0;
  std::uint64_t refused = 0;
  std::uint64_t expired = 0;
  std::uint64_t failed = 0;
  std::string first_failure = {};
  double seconds = 0;  ///< until the last response, and at least the step's duration
};

using LoadGenerator = std::function<LoadTally(const LoadStep&)>;

/// Makes the requests and their answers, and connects. Throws std::runtime_error if it cannot.
[[nodiscard]] LoadGenerator prepare_load(const ClientOptions& options, const LoadShape& shape);

}  // namespace pairlane::service
