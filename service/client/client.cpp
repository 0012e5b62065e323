#include "pairlane/client.hpp"

#include <grpcpp/client_context.h>

#include <utility>

#include "batch/access.hpp"
#include "pairlane/v1/pairlane.grpc.pb.h"
#include "service/client/channel.hpp"
#include "service/common/limits.hpp"
#include "service/common/wire.hpp"

namespace pairlane {
namespace {

using detail::Access;
using service::to_wire;
using Stub = v1::PairingService::Stub;

// A long call goes as several requests, each of which ends with the job that reaches one of these.
constexpr int kJobsPerRequest = 8192;
constexpr std::size_t kBytesPerRequest = service::kMiB;
static_assert(kBytesPerRequest + service::kMaxJobBytes + service::kMiB <= service::kMaxMessageBytes);

struct PointWriter {
  Curve curve;
  Encoding encoding;

  std::string operator()(Bytes encoded) const { return to_wire(encoded); }
  template <Group kGroup>
  std::string operator()(const PreparedPoint<kGroup>* prepared) const {
    const Point<kGroup> point = prepared->point();
    return (*this)(&point);
  }
  std::string operator()(const auto* point) const {
    detail::require_same_curve(point->curve(), curve);
    return to_wire(point->encode(encoding));
  }
};

// A job that could not be sent gets its error here, so that it does not take the others with it.
std::optional<Error> write_job(const Job& job, const PointWriter& writer, v1::Job& message) {
  if (const Bytes* calldata = std::get_if<Bytes>(&Access::pairs(job))) {
    message.set_packed(to_wire(*calldata));
  } else if (const auto pairs = std::get<std::span<const Pair>>(Access::pairs(job));
             pairs.size() > kMaxPairsPerJob) {
    return Error{ErrorCode::too_large, "the job has more than " + std::to_string(kMaxPairsPerJob) + " pairs"};
  } else {
    for (const Pair& pair : pairs) {
      v1::PointPair& added = *message.add_pairs();
      added.set_g1(std::visit(writer, Access::point(pair.g1)));
      added.set_g2(std::visit(writer, Access::point(pair.g2)));
    }
  }
  if (message.ByteSizeLong() <= service::kMaxJobBytes) return std::nullopt;
  message.Clear();
  return Error{ErrorCode::too_large,
               "the job has more than " + std::to_string(service::kMaxJobBytes / service::kMiB) + " MiB"};
}

Job as_job(const Job& job) { return job; }
Job as_job(const Pair& pair) { return std::span(&pair, 1); }

}  // namespace

struct Client::State {
  explicit State(ClientOptions given)
      : options(std::move(given)), stub(service::open_channel(options, service::Retry::if_lost_or_full)) {}

  template <class Value, class Request, class Response>
  std::vector<Result<Value>> call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                               Response*),
                                  const PointWriter& writer, const auto& jobs, Deadline deadline) {
    using std::chrono::milliseconds;
    detail::require_encoding(detail::spec_of(writer.curve), writer.encoding);
    const auto now = std::chrono::steady_clock::now();
    const milliseconds allowed =
        deadline ? std::chrono::ceil<milliseconds>(std::max(*deadline, now) - now) : options.timeout;
    // So that "for ever" does not overflow.
    const auto end = std::chrono::system_clock::now() +
                     std::clamp<milliseconds>(allowed, milliseconds(0), std::chrono::years(1));

    std::vector<Result<Value>> results;
    results.reserve(jobs.size());
    while (results.size() < jobs.size()) {
      Request request;
      service::set_head(request, options, writer.curve, writer.encoding);
      std::vector<std::optional<Error>> unsent;
      std::size_t bytes = 0;
      for (const auto& job : jobs.subspan(results.size())) {
        v1::Job& message = *request.add_jobs();
        unsent.push_back(write_job(as_job(job), writer, message));
        bytes += message.ByteSizeLong();
        if (request.jobs_size() == kJobsPerRequest || bytes >= kBytesPerRequest) break;
      }

      Response response;
      const auto send = [&] {
        grpc::ClientContext context;
        context.set_deadline(end);
        return (stub.*method)(&context, request, &response);
      };
      grpc::Status status = send();
      if (service::is_lost(status)) status = send();
      if (!status.ok()) throw CallError(status.error_code(), status.error_message());
      std::size_t job = 0;
      for (service::Answer& answer : service::from_wire(response, unsent.size())) {
        if (std::optional<Error>& error = unsent[job++]) answer = std::move(*error);
        if (Value* value = std::get_if<Value>(&answer)) {
          results.emplace_back(std::move(*value));
        } else {
          results.emplace_back(std::get<Error>(std::move(answer)));
        }
      }
    }
    return results;
  }

  const ClientOptions options;
  Stub stub;
};

Client::Client(ClientOptions options) : state_(std::make_unique<State>(std::move(options))) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

std::vector<Result<Client::GtBytes>> Client::pair(Curve curve, std::span<const Pair> pairs, Encoding encoding,
                                                  Deadline deadline) const {
  return state_->call<GtBytes>(&Stub::Pair, {curve, encoding}, pairs, deadline);
}

std::vector<Result<Client::GtBytes>> Client::product(Curve curve, std::span<const Job> jobs,
                                                     Encoding encoding, Deadline deadline) const {
  return state_->call<GtBytes>(&Stub::Product, {curve, encoding}, jobs, deadline);
}

std::vector<Result<bool>> Client::check(Curve curve, std::span<const Job> jobs, Encoding encoding,
                                        Deadline deadline) const {
  return state_->call<bool>(&Stub::Check, {curve, encoding}, jobs, deadline);
}

}  // namespace pairlane
