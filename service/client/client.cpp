#include "pairlane/client.hpp"

#include <grpcpp/client_context.h>

#include <utility>

#include "batch/protocols/bls/suite.hpp"
#include "batch/runtime/access.hpp"
#include "pairlane/v1/pairlane.grpc.pb.h"
#include "service/client/channel.hpp"
#include "service/wire/limits.hpp"
#include "service/wire/strictness.hpp"
#include "service/wire/wire_claims.hpp"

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
using Unsent = std::optional<Error>;

Unsent check_count(std::size_t count, std::size_t limit, const std::string& things) {
  if (count <= limit) return std::nullopt;
  return Error{ErrorCode::too_large, "the job has more than " + std::to_string(limit) + ' ' + things};
}

Unsent write_job(const Job& job, const PointWriter& writer, v1::Job& message) {
  if (const Bytes* calldata = std::get_if<Bytes>(&Access::pairs(job))) {
    message.set_packed(to_wire(*calldata));
    return std::nullopt;
  }
  const auto pairs = std::get<std::span<const Pair>>(Access::pairs(job));
  if (Unsent error = check_count(pairs.size(), kMaxPairsPerJob, "pairs")) return error;
  for (const Pair& pair : pairs) {
    v1::PointPair& added = *message.add_pairs();
    added.set_g1(std::visit(writer, Access::point(pair.g1)));
    added.set_g2(std::visit(writer, Access::point(pair.g2)));
  }
  return std::nullopt;
}

Unsent write_job(const Pair& pair, const PointWriter& writer, v1::Job& message) {
  return write_job(Job(std::span(&pair, 1)), writer, message);
}

Unsent check_size(const bls::Item& item) {
  std::size_t keys = 0;
  for (const bls::Signed& part : item.parts) keys += std::max<std::size_t>(part.keys.size(), 1);
  return check_count(keys, kMaxPairsPerJob, "keys");
}
Unsent check_size(const groth16::Proof& proof) {
  return check_count(proof.inputs.size(), groth16::kMaxInputs, "public inputs");
}
Unsent check_size(const kzg::Opening& /*opening*/) { return std::nullopt; }

}  // namespace

struct Client::State {
  template <class Request, class Response>
  using Method = grpc::Status (Stub::*)(grpc::ClientContext*, const Request&, Response*);

  explicit State(ClientOptions given)
      : options(std::move(given)), stub(service::open_channel(options, service::Retry::if_lost_or_full)) {}

  template <class Value, class Request, class Response>
  std::vector<Result<Value>> solve(Method<Request, Response> method, const PointWriter& writer,
                                   const auto& jobs, Deadline deadline, Weights weights = Weights::none) {
    detail::require_encoding(detail::spec_of(writer.curve), writer.encoding);
    const auto begin = [&](Request& request) {
      service::set_head(request, options, writer.curve, writer.encoding);
      service::set_weights(request, weights);
      return request.mutable_jobs();
    };
    return call<Value>(
        method, begin, jobs,
        [&](const auto& job, v1::Job& message) { return write_job(job, writer, message); },
        [](const Response& /*response*/, auto /*sent*/) {}, deadline);
  }

  // The head is claims with no items.
  std::vector<Result<bool>> verify(const auto& head, const auto& items, Weights weights, Deadline deadline) {
    const auto begin = [&](v1::VerifyRequest& request) {
      service::set_options(request, options);
      service::set_weights(request, weights);
      return service::begin_batch(head, request).mutable_items();
    };
    const auto write = [](const auto& item, auto& message) {
      Unsent error = check_size(item);
      if (!error) to_wire(item, message);
      return error;
    };
    const auto vet = [&](const v1::VerifyResponse& response, auto sent) {
      if (response.strict()) return;
      auto claims = head;
      claims.items.assign(sent.begin(), sent.end());
      service::require_strict_if_needed(claims, response);
    };
    return call<bool>(&Stub::Verify, begin, items, write, vet, deadline);
  }

  // `begin` fills in all of a request but its list of jobs, and returns that. `vet` throws for a response
  // that is not to be trusted.
  template <class Value, class Request, class Response>
  std::vector<Result<Value>> call(Method<Request, Response> method, const auto& begin, const auto& jobs,
                                  const auto& write, const auto& vet, Deadline deadline) {
    using std::chrono::milliseconds;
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
      auto& list = *begin(request);
      std::vector<Unsent> unsent;
      std::size_t bytes = 0;
      for (const auto& job : jobs.subspan(results.size())) {
        auto& message = *list.Add();
        unsent.push_back(write(job, message));
        if (const std::size_t size = message.ByteSizeLong(); size <= service::kMaxJobBytes) {
          bytes += size;
        } else {
          unsent.back() = check_count(size, service::kMaxJobBytes, "bytes");
          message.Clear();
        }
        if (list.size() == kJobsPerRequest || bytes >= kBytesPerRequest) break;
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
      vet(response, jobs.subspan(results.size(), unsent.size()));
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
  return state_->solve<GtBytes>(&Stub::Pair, {curve, encoding}, pairs, deadline);
}

std::vector<Result<Client::GtBytes>> Client::product(Curve curve, std::span<const Job> jobs,
                                                     Encoding encoding, Deadline deadline) const {
  return state_->solve<GtBytes>(&Stub::Product, {curve, encoding}, jobs, deadline);
}

std::vector<Result<bool>> Client::check(Curve curve, std::span<const Job> jobs, Encoding encoding,
                                        Deadline deadline) const {
  return state_->solve<bool>(&Stub::Check, {curve, encoding}, jobs, deadline);
}

std::vector<Result<bool>> Client::check_randomized(Curve curve, std::span<const Job> jobs, Encoding encoding,
                                                   Weights weights, Deadline deadline) const {
  return state_->solve<bool>(&Stub::Check, {curve, encoding}, jobs, deadline, weights);
}

std::vector<Result<bool>> Client::verify(const bls::Suite& suite, std::span<const bls::Item> items,
                                         Weights weights, Deadline deadline) const {
  detail::scheme_of(suite);  // on the wire, a scheme or a group of 0 would be the default
  return state_->verify(service::Signatures{std::make_shared<bls::Suite>(suite)}, items, weights, deadline);
}

std::vector<Result<bool>> Client::verify(std::span<const bls::Item> items, std::string_view dst,
                                         Weights weights, Deadline deadline) const {
  return verify(bls::Suite{.dst = std::string(dst)}, items, weights, deadline);
}

std::vector<Result<bool>> Client::verify(const groth16::EncodedKey& key,
                                         std::span<const groth16::Proof> proofs, Weights weights,
                                         Deadline deadline) const {
  return state_->verify(service::Proofs{std::make_shared<groth16::EncodedKey>(key)}, proofs, weights,
                        deadline);
}

std::vector<Result<bool>> Client::verify(std::span<const kzg::Opening> openings, G2View setup,
                                         Weights weights, Deadline deadline) const {
  const std::string bytes =
      std::visit(PointWriter{Curve::bls12_381, Encoding::standard}, Access::point(setup));
  if (bytes.empty()) throw std::invalid_argument("the setup's [tau]G2 has no bytes");
  return state_->verify(service::Openings{service::from_wire(bytes)}, openings, weights, deadline);
}

}  // namespace pairlane
