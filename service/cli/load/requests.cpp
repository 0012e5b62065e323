#include "service/cli/load/requests.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "batch/support/number.hpp"
#include "batch/support/text.hpp"
#include "service/client/connection.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

using detail::Sample;

// Pairs, terms, messages or inputs: so many that none occurs twice in a slice, where the daemon would share
// its work.
constexpr std::size_t kDistinctUnits = 4096;

void require_fit(const Sample& sample, std::size_t jobs) {
  std::size_t bytes = 0;
  for (const ByteVector& token : sample) bytes += token.size();
  if (jobs * bytes > kMaxJobBytes) {
    throw std::invalid_argument(counted(jobs, "job") + " of " + counted(bytes, "byte") + " are over " +
                                std::to_string(kMaxJobBytes / kMiB) + " MiB a request");
  }
}

// Returns how many requests come before they repeat. Jobs too few to hold the share of false ones are reused.
std::size_t count_requests(const LoadShape& shape, std::size_t distinct_jobs) {
  if (distinct_jobs >= 100 || !shape.has_verdicts()) return distinct_jobs / shape.jobs;
  const std::size_t period = 100 / std::gcd(shape.false_percent, 100U);
  return divide_up(divide_up(distinct_jobs, period) * period, shape.jobs);
}

}  // namespace

LoadRequests::LoadRequests(const ClientOptions& options, const LoadShape& shape)
    : protocol_(*shape.recipe.protocol),
      is_stream_(shape.is_stream),
      member_(locate(*shape.recipe.protocol).member),
      method_(is_stream_ ? '/' + std::string(kServiceName) + "/Stream" : path_of(member_)) {
  const Engine engine;
  const detail::SampleKind& kind = sample_kind(*shape.recipe.protocol);
  const auto sampler = kind.sampler(engine, shape.recipe);
  std::vector<Sample> distinct = sampler->make(0, 1);
  require_fit(distinct.front(), shape.jobs);
  const std::size_t count =
      shape.jobs * std::clamp<std::size_t>(kDistinctUnits / kind.weight / shape.recipe.size / shape.jobs, 1,
                                           shape.most_requests);
  std::ranges::move(sampler->make(1, count - 1), std::back_inserter(distinct));

  std::vector<Sample> samples(count_requests(shape, count) * shape.jobs);
  const Parameters parameters = sampler->parameters(shape.weights);
  Records jobs;
  std::vector<Answer> answers;
  for (std::size_t k = 0; k < samples.size(); ++k) {
    const bool is_false = detail::is_among(shape.false_percent, k);
    samples[k] = distinct[k % count];
    if (is_false) sampler->shift(samples[k], 1);
    sampler->add_job(samples[k], jobs);
    answers.emplace_back(sampler->verdict() && !is_false);
  }
  // A verdict is known from how its job was made. A value must be computed.
  if (!shape.has_verdicts()) answers = bind_protocol(engine, parameters)(jobs);

  for (std::size_t first = 0; first < jobs.size(); first += shape.jobs) {
    std::vector<Record> own(shape.jobs);
    for (std::size_t k = 0; k < shape.jobs; ++k) own[k] = jobs[first + k];
    v1::StreamRequest request = write_request(parameters, handling_of(options), own);
    const std::span expected = std::span(answers).subspan(first, shape.jobs);
    exchanges_.push_back(
        {serialize(is_stream_ ? request : member_of(request, member_)), {expected.begin(), expected.end()}});
  }
}

bool LoadRequests::is_right(std::size_t number, grpc::ByteBuffer& response) const try {
  const std::vector<Answer>& expected = at(number).answers;
  v1::StreamResponse whole;
  return deserialize(response, is_stream_ ? whole : member_of(whole, member_)) &&
         read_response(protocol_, member_of(whole, member_), expected.size()) == expected;
} catch (const std::runtime_error&) {
  return false;
}

}  // namespace pairlane::service
