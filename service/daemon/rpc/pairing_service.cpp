// The methods of pairlane.v1.PairingService: from a request to its task, and from answers to a response.
#include "service/daemon/rpc/methods.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pairlane/info.hpp"
#include "service/wire/limits.hpp"
#include "service/wire/messages.hpp"

namespace pairlane::service {
namespace {

// The memory for a job's place in the task, and for an error with its message.
constexpr std::size_t kBytesPerJob = 384;
// The memory for one field of the parameters: a copy, and a prepared point with its state.
constexpr std::size_t kBytesPerParameter = 384;

grpc::ByteBuffer respond_in_stream(const Protocol& protocol, std::span<const Answer> answers) {
  return serialize(write_response(locate(protocol), answers));
}

grpc::ByteBuffer respond_alone(const Protocol& protocol, std::span<const Answer> answers) {
  v1::StreamResponse response = write_response(locate(protocol), answers);
  return serialize(member_of(response, locate(protocol).member));
}

// What a task needs beside its request. A value is held as an answer and again in the response. Parameters
// that the cache does not keep are held, prepared, by the task.
std::size_t memory_for(const Parameters& parameters, std::size_t jobs, std::size_t value_bytes) {
  return jobs * kBytesPerJob + 2 * value_bytes + count_bytes(parameters.record()) +
         parameters.record().size() * kBytesPerParameter;
}

// The most that the values will take. Each part of one takes three bytes more in the response.
std::size_t count_value_bytes(const Parameters& parameters, const Records& jobs) {
  const Protocol& protocol = *parameters.protocol;
  if (protocol.answer_bytes == nullptr) return 0;
  std::size_t each = protocol.answer_bytes(parameters.curve);
  for (const detail::AnswerField& field : protocol.answer_fields) each += 3 * field.count;
  std::size_t bytes = 0;
  for (std::size_t job = 0; job < jobs.size(); ++job) bytes += jobs.error(job) == nullptr ? each : 0;
  if (bytes + jobs.size() * kBytesPerJob <= kMaxMessageBytes) return bytes;
  throw Refusal(Refused::too_large, grpc::RESOURCE_EXHAUSTED,
                fmt::format("the response could be over {} MiB; send fewer jobs in a request",
                            kMaxMessageBytes / kMiB));
}

// A std::invalid_argument ends the call with INVALID_ARGUMENT.
class PairingService {
 public:
  PairingService(const Settings& settings, const detail::SliceEngine& engine)
      : settings_(settings), engine_(engine) {}

  // `member` is the field of StreamRequest that the buffer holds, or 0 if it holds a whole StreamRequest.
  Reply compute(int member, grpc::ByteBuffer& buffer) const {
    const auto message = std::make_shared<v1::StreamRequest>();
    const std::size_t bytes = parse(buffer, member != 0 ? member_of(*message, member) : *message);
    const RequestReader reader(*message);
    const std::size_t count = reader.job_count();
    if (count > kMaxJobsPerRequest) {
      throw Refusal(Refused::too_large, grpc::RESOURCE_EXHAUSTED,
                    fmt::format("a request may hold {} jobs, not {}", kMaxJobsPerRequest, count));
    }
    Parameters parameters = reader.parameters();
    require_supported(parameters);
    require_served(info(parameters.curve));
    const Handling handling = reader.handling();
    const std::string_view backend = choose_backend(parameters.curve, handling.backend);
    const auto respond = member != 0 ? respond_alone : respond_in_stream;
    if (count == 0) return respond(*parameters.protocol, {});

    Records jobs = reader.jobs();
    std::vector<std::size_t> costs = weigh(parameters, jobs);
    const std::size_t value_bytes = count_value_bytes(parameters, jobs);
    const auto key = BatchKey::of(parameters, backend, std::ranges::max(costs));
    const auto task = std::make_shared<Task>(key, engine_.cost_model(key), std::move(parameters),
                                             std::move(jobs), std::move(costs), message);
    task->is_low_priority = handling.is_low_priority;
    const std::size_t working_bytes = task->limit_working_bytes(settings_.max_held_mb * kMiB / 5);
    return Request{task,
                   bytes + memory_for(task->parameters, count, value_bytes) +
                       engine_.table_bytes(key, task->parameters) + working_bytes,
                   respond};
  }

  Reply describe(grpc::ByteBuffer& /*request*/) const {
    v1::InfoResponse response;
    response.set_version(std::string(version()));
    response.set_threads(settings_.threads);
    for (const CurveInfo& curve : curves()) {
      if (!serves(curve)) continue;
      v1::CurveInfo& entry = *response.add_curves();
      entry.set_name(std::string(curve.name));
      entry.set_security_bits(curve.security_bits);
      entry.set_security(std::string(curve.security));
      for (const Encoding encoding : encodings(curve.curve)) entry.add_encodings(std::string(name(encoding)));
      for (const std::string_view backend : backends(curve.curve)) entry.add_backends(std::string(backend));
    }
    v1::Limits& limits = *response.mutable_limits();
    limits.set_request_bytes(kMaxMessageBytes);
    limits.set_jobs_per_request(kMaxJobsPerRequest);
    limits.set_pairs_per_job(kMaxPairsPerJob);
    limits.set_fields_per_request(kMaxFieldsPerRequest);
    return serialize(response);
  }

  [[nodiscard]] bool serves(const CurveInfo& curve) const {
    return curve.security_bits >= settings_.min_security_bits;
  }

 private:
  void require_served(const CurveInfo& curve) const {
    if (serves(curve)) return;
    throw Refusal(Refused::weak_curve, grpc::FAILED_PRECONDITION,
                  fmt::format("this daemon serves only curves of {} bits of security or more, and {} is {}",
                              settings_.min_security_bits, curve.name, curve.security));
  }

  [[nodiscard]] std::string_view choose_backend(Curve curve, const std::string& asked) const try {
    return require_backend(curve, asked.empty() || asked == kAutoBackend ? settings_.backend : asked);
  } catch (const UnavailableBackend& error) {
    throw Refusal(Refused::invalid, grpc::FAILED_PRECONDITION, error.what());
  }

  const Settings& settings_;
  const detail::SliceEngine& engine_;
};

}  // namespace

std::vector<Method> pairing_methods(const Settings& settings, const detail::SliceEngine& engine) {
  const PairingService service(settings, engine);
  if (std::ranges::none_of(curves(), std::bind_front(&PairingService::serves, service))) {
    throw std::invalid_argument(
        fmt::format("no curve has {} bits of security; see 'pairlane info'", settings.min_security_bits));
  }
  std::vector<Method> methods{
      {fmt::format("/{}/Stream", kServiceName), true, std::bind_front(&PairingService::compute, service, 0)},
      {fmt::format("/{}/Info", kServiceName), false, std::bind_front(&PairingService::describe, service)}};
  const google::protobuf::Descriptor& requests = *v1::StreamRequest::descriptor();
  for (int k = 0; k < requests.field_count(); ++k) {
    const int member = requests.field(k)->number();
    methods.push_back({path_of(member), false, std::bind_front(&PairingService::compute, service, member)});
  }
  return methods;
}

}  // namespace pairlane::service
