// The requests that `pairlane load` sends, each with the answers that this process computed for it.
#pragma once

#include <grpcpp/support/byte_buffer.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "pairlane/info.hpp"
#include "service/cli/load/generator.hpp"
#include "service/client/connection.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {

class LoadRequests {
 public:
  /// Throws std::invalid_argument if the shape is past the limits of a request.
  LoadRequests(const ClientOptions& options, const LoadShape& shape)
      : member_(locate(*shape.protocol).member), method_(path_of(member_)) {
    const CurveInfo& curve = info(shape.curve);
    if (shape.jobs * shape.pairs * (curve.g1_bytes + curve.g2_bytes) > kMaxJobBytes) {
      throw std::invalid_argument(std::to_string(shape.jobs) + " jobs of " + std::to_string(shape.pairs) +
                                  " pairs are over " + std::to_string(kMaxJobBytes / kMiB) +
                                  " MiB a request");
    }
    const Engine engine;
    const std::size_t requests = std::max<std::size_t>(1, kDistinctPairs / (shape.jobs * shape.pairs));
    auto packed = detail::generate_jobs(engine, shape.curve, kSeed, 0, requests * shape.jobs, shape.pairs);

    // Every fourth job takes its first G1 point from the job before it, so that its check is false.
    for (std::size_t job = 3; job < packed.size(); job += 4)
      std::copy_n(packed[job - 1].begin(), curve.g1_bytes, packed[job].begin());

    const Parameters parameters{shape.protocol, shape.curve, Encoding::standard, Weights::none};
    Records jobs;
    for (const Blob& job : packed) add_job(parameters, Job::packed(job), jobs);
    const std::vector<Answer> answers = bind_protocol(engine, parameters)(jobs);
    for (std::size_t first = 0; first < jobs.size(); first += shape.jobs) {
      std::vector<Record> own(shape.jobs);
      for (std::size_t k = 0; k < shape.jobs; ++k) own[k] = jobs[first + k];
      v1::StreamRequest request = write_request(parameters, handling_of(options), own);
      const std::span expected = std::span(answers).subspan(first, shape.jobs);
      samples_.push_back({serialize(member_of(request, member_)), {expected.begin(), expected.end()}});
    }
  }

  [[nodiscard]] const std::string& method() const { return method_; }
  /// The requests repeat after about kDistinctPairs pairs.
  [[nodiscard]] const grpc::ByteBuffer& request(std::size_t number) const { return at(number).request; }
  /// Empties the response.
  [[nodiscard]] bool is_right(std::size_t number, grpc::ByteBuffer& response) const try {
    const std::vector<Answer>& expected = at(number).answers;
    v1::StreamResponse whole;
    Message& message = member_of(whole, member_);
    return deserialize(response, message) && read_response(message, expected.size()) == expected;
  } catch (const std::runtime_error&) {
    return false;
  }

 private:
  // So many that no point occurs twice in a slice, where the daemon would share its work.
  static constexpr std::size_t kDistinctPairs = 4096;
  static constexpr std::uint64_t kSeed = 1;

  struct Sample {
    grpc::ByteBuffer request;
    std::vector<Answer> answers;
  };

  [[nodiscard]] const Sample& at(std::size_t number) const { return samples_[number % samples_.size()]; }

  int member_;
  std::string method_;
  std::vector<Sample> samples_;
};

}  // namespace pairlane::service
