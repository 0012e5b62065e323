// The parts of the command that need gRPC. They are a library that it loads on demand: gRPC brings some fifty
// shared libraries, and linking them at every start would cost a local run 14 ms, or a hundred pairings.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pairlane/client.hpp"
#include "service/wire/claims.hpp"

namespace pairlane::service {

struct RemoteSolver {
  Solver solve;
  Verifier verify;
  unsigned streams;
};

struct LoadShape {
  Curve curve;
  Kind kind;
  std::size_t jobs;   ///< in a request
  std::size_t pairs;  ///< in a job
  unsigned connections;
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

struct Remote {
  /// A solver that spreads its calls over streams to the servers, and sends a call again if its stream is
  /// lost. A call throws std::runtime_error if it reaches no server, or if one refuses it for good.
  RemoteSolver (*stream_to)(const ClientOptions&, Curve, Encoding, Weights);
  /// Makes the requests and their answers, and connects. Throws std::runtime_error if it cannot.
  LoadGenerator (*prepare_load)(const ClientOptions&, const LoadShape&);
};

/// The library's one entry. The name is C's, for dlsym.
extern "C" const Remote* pairlane_remote();

}  // namespace pairlane::service
