// Runs the jobs of any protocol, by its row in the table.
#pragma once

#include "batch/protocols/protocol.hpp"
#include "pairlane/engine.hpp"

namespace pairlane::detail {

// Throws std::invalid_argument unless this build has the curve, with that protocol and that encoding.
void require_supported(const Parameters& parameters);

// Returns each job's cost in pairs. A job of the wrong shape is given an error. Jobs with errors cost 0.
std::vector<std::size_t> weigh(const Parameters& parameters, Records& jobs);

// The jobs must have been weighed.
std::vector<Answer> run_jobs(const Context& context, const Protocol& protocol,
                             const PreparedProtocol& prepared, const Records& jobs, Weights weights);

// Prepares the parameters once, and returns a function that answers jobs on any thread. Both arguments must
// outlive that function. Throws std::invalid_argument if the parameters are invalid.
std::function<std::vector<Answer>(Records&)> bind_protocol(const Engine& engine,
                                                           const Parameters& parameters);

}  // namespace pairlane::detail
