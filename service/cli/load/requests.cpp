#include "service/cli/load/requests.hpp"

#include <algorithm>
#include <stdexcept>

#include "batch/api/generate.hpp"
#include "service/client/channel.hpp"
#include "service/wire/limits.hpp"
#include "service/wire/messages.hpp"

namespace pairlane::service {
namespace {

// So many that no point occurs twice in a slice, where the daemon would share its work.
constexpr std::size_t kDistinctPairs = 4096;
constexpr std::uint64_t kSeed = 1;

}  // namespace

LoadRequests::LoadRequests(const ClientOptions& options, const LoadShape& shape) : kind_(shape.kind) {
  const CurveInfo& curve = info(shape.curve);
  if (shape.jobs * shape.pairs * (curve.g1_bytes + curve.g2_bytes) > kMaxJobBytes) {
    throw std::invalid_argument(std::to_string(shape.jobs) + " jobs of " + std::to_string(shape.pairs) +
                                " pairs are over " + std::to_string(kMaxJobBytes / kMiB) + " MiB a request");
  }
  const Engine engine;
  const std::size_t requests = std::max<std::size_t>(1, kDistinctPairs / (shape.jobs * shape.pairs));
  auto packed = detail::generate_jobs(engine, shape.curve, kSeed, 0, requests * shape.jobs, shape.pairs);

  // Every fourth job loses its first pair to another's G1 point, so that a check is false.
  std::vector<EncodedJob> jobs;
  for (std::size_t job = 0; job < packed.size(); ++job) {
    if (job % 4 == 3) std::copy_n(packed[job - 1].begin(), curve.g1_bytes, packed[job].begin());
    jobs.push_back({.packed = packed[job]});
  }
  const std::vector<Answer> answers = solve(engine, shape.curve, Encoding::standard, kind_, jobs);

  with_messages(kind_, [&]<class Method>(Method) {
    method_ = Method::kPath;
    for (std::size_t first = 0; first < jobs.size(); first += shape.jobs) {
      typename Method::Request request;
      set_head(request, options, shape.curve, Encoding::standard);
      for (const EncodedJob& job : std::span(jobs).subspan(first, shape.jobs))
        to_wire(job, *request.add_jobs());
      const std::span own = std::span(answers).subspan(first, shape.jobs);
      samples_.push_back({serialize(request), {own.begin(), own.end()}});
    }
  });
}

bool LoadRequests::is_right(std::size_t number, grpc::ByteBuffer& response) const try {
  const std::vector<Answer>& expected = at(number).answers;
  return with_messages(kind_, [&]<class Method>(Method) {
    typename Method::Response message;
    return deserialize(response, message) && from_wire(message, expected.size()) == expected;
  });
} catch (const std::runtime_error&) {
  return false;
}

}  // namespace pairlane::service
