#include "batch/protocols/dispatch.hpp"

#include <stdexcept>

#include "batch/runtime/context.hpp"
#include "batch/support/text.hpp"
#include "pairlane/info.hpp"

namespace pairlane::detail {

void require_supported(const Parameters& parameters) {
  const CurveSpec& curve = spec_of(parameters.curve);
  if (const Protocol& protocol = *parameters.protocol; !protocol.runs_on(curve.id)) {
    std::vector<std::string_view> names;
    for (const CurveInfo& other : curves()) {
      if (protocol.runs_on(other.curve)) names.push_back(other.name);
    }
    throw std::invalid_argument(std::string(protocol.name) + " is on " + join(names, {}, " and ") +
                                ", not on " + std::string(curve.name));
  }
  require_encoding(curve, parameters.encoding);
}

std::vector<size_t> weigh(const Parameters& parameters, Records& jobs) {
  std::vector<size_t> costs(jobs.size());
  for (size_t job = 0; job < jobs.size(); ++job) {
    if (jobs.error(job) != nullptr) continue;
    const Result<size_t> cost = parameters.protocol->cost(parameters, jobs[job]);
    if (!cost.ok()) jobs.set_error(job, cost.error());
    costs[job] = cost.value_or(0);
  }
  return costs;
}

std::vector<Answer> run_jobs(const Context& context, const Protocol& protocol,
                             const PreparedProtocol& prepared, const Records& jobs, Weights weights) {
  return jobs.answer([&](std::span<const Record> valid) {
    return prepared.run(context, {protocol, valid, weights});
  });
}

std::function<std::vector<Answer>(Records&)> bind_protocol(const Engine& engine,
                                                           const Parameters& parameters) {
  require_supported(parameters);
  const auto context = [&] { return Access::context(engine, spec_of(parameters.curve)); };
  return [&parameters, context,
          prepared = parameters.protocol->prepare(context().without_cache(), parameters)](Records& jobs) {
    weigh(parameters, jobs);
    return run_jobs(context(), *parameters.protocol, prepared, jobs, parameters.weights);
  };
}

}  // namespace pairlane::detail
