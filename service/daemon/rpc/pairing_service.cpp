#include "service/daemon/rpc/pairing_service.hpp"

#include <algorithm>

#include "batch/api/names.hpp"
#include "batch/protocols/verifiers.hpp"
#include "pairlane/info.hpp"
#include "service/daemon/rpc/parse.hpp"
#include "service/daemon/rpc/unknown_fields.hpp"
#include "service/wire/limits.hpp"
#include "service/wire/wire_claims.hpp"

namespace pairlane::service {
namespace {

// A job's place in the task, and an error with its message.
constexpr std::size_t kBytesPerJob = 384;

// Beside other requests, a longer job is better cut into parts than folded.
constexpr std::size_t kMaxPairsToFold = 64;

using Respond = decltype(Order::respond);

template <class Method>
grpc::ByteBuffer respond_alone(std::span<const Answer> answers) {
  typename Method::Response response;
  to_wire(answers, response);
  return serialize(response);
}

template <class Method>
grpc::ByteBuffer respond_in_stream(std::span<const Answer> answers) {
  v1::StreamResponse response;
  to_wire(answers, Method::within(response));
  return serialize(response);
}

// What a request leaves to its task.
struct Parsed {
  std::shared_ptr<const void> owner;
  std::size_t bytes;
  std::map<std::size_t, Error> refused_jobs;
  Respond respond = nullptr;
};

// It keeps the request alive.
Parsed parse_request(grpc::ByteBuffer& buffer, const std::shared_ptr<google::protobuf::Message>& request) {
  const std::size_t bytes = parse(buffer, *request);
  return {request, bytes, refuse_unknown_fields(*request)};
}

void check_head(std::size_t jobs, v1::Priority priority) {
  if (jobs > kMaxJobsPerRequest) {
    throw Refusal(
        Refused::too_large, grpc::RESOURCE_EXHAUSTED,
        "a request may hold " + std::to_string(kMaxJobsPerRequest) + " jobs, not " + std::to_string(jobs));
  }
  if (!v1::Priority_IsValid(priority))
    throw std::invalid_argument("there is no priority " + std::to_string(priority));
}

// A std::invalid_argument ends the call with INVALID_ARGUMENT.
class PairingService {
 public:
  PairingService(const Settings& settings, const detail::SliceEngine& engine)
      : settings_(settings), engine_(engine) {}

  template <class Method>
  Reply alone(grpc::ByteBuffer& buffer) const {
    const auto request = std::make_shared<typename Method::Request>();
    Parsed parsed = parse_request(buffer, request);
    parsed.respond = respond_alone<Method>;
    return order(Method(), *request, std::move(parsed));
  }

  Reply in_stream(grpc::ByteBuffer& buffer) const {
    const auto request = std::make_shared<v1::StreamRequest>();
    Parsed parsed = parse_request(buffer, request);
    const auto within = [&]<class Method>(Method method) {
      parsed.respond = respond_in_stream<Method>;
      return order(method, Method::within(*request), std::move(parsed));
    };
    if (request->has_pair()) return within(Messages<Kind::pair>());
    if (request->has_product()) return within(Messages<Kind::product>());
    if (request->has_check()) return within(Messages<Kind::check>());
    if (request->has_verify()) return within(VerifyMessages());
    throw std::invalid_argument("the request is none of pair, product, check and verify");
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
  [[nodiscard]] BatchKey recipe_of(Curve curve, const std::string& encoding, const std::string& backend) const
      try {
    if (!serves(info(curve))) {
      throw Refusal(Refused::weak_curve, grpc::FAILED_PRECONDITION,
                    "this daemon serves only curves of " + std::to_string(settings_.min_security_bits) +
                        " bits of security or more, and " + std::string(info(curve).name) + " is " +
                        std::string(info(curve).security));
    }
    return {curve, encoding_from_wire(curve, encoding),
            require_backend(curve, backend.empty() || backend == kAutoBackend ? settings_.backend : backend)};
  } catch (const UnavailableBackend& error) {
    throw Refusal(Refused::invalid, grpc::FAILED_PRECONDITION, error.what());
  }

  template <Kind kKind>
  [[nodiscard]] Reply order(Messages<kKind> /*method*/, const typename Messages<kKind>::Request& request,
                            Parsed parsed) const {
    const auto count = static_cast<std::size_t>(request.jobs_size());
    check_head(count, request.priority());
    BatchKey recipe = recipe_of(parse_curve(request.curve()), request.encoding(), request.backend());
    if constexpr (kKind == Kind::check) recipe.weights = from_wire(request.weights(), Weights::none);
    if (count == 0) return parsed.respond({});

    std::vector<EncodedJob> jobs;
    jobs.reserve(count);
    for (const v1::Job& job : request.jobs()) jobs.push_back(from_wire(job));
    JobList list(recipe.curve, recipe.encoding, kKind, jobs);
    if (detail::spec_of(recipe.curve).scalars == nullptr) recipe.weights = Weights::none;
    for (std::size_t job = 0; job < count && recipe.weights != Weights::none; ++job) {
      if (list.pairs(job) > kMaxPairsToFold) recipe.weights = Weights::none;
    }
    // A value is held as an answer, and again in the response.
    parsed.bytes += count * (kBytesPerJob + (kKind == Kind::check ? 0 : 2 * info(recipe.curve).gt_bytes));
    return make_order(recipe, std::move(list), request.priority(), std::move(parsed));
  }

  [[nodiscard]] Reply order(VerifyMessages /*method*/, const v1::VerifyRequest& request,
                            Parsed parsed) const {
    const auto count = static_cast<std::size_t>(
        std::max({request.bls().items_size(), request.groth16().items_size(), request.kzg().items_size()}));
    check_head(count, request.priority());
    Claims claims = from_wire(request);
    BatchKey recipe = recipe_of(detail::groth16_curve(curve_of(claims)).id, {}, request.backend());
    recipe.weights = from_wire(request.weights(), Weights::bits64);
    recipe.verifies = true;
    if (count == 0) return parsed.respond({});

    // Proofs and a tag are copied out of the request.
    parsed.bytes +=
        (request.has_groth16() ? parsed.bytes : request.bls().dst().size()) + count * kBytesPerJob;
    return make_order(recipe, ClaimList(std::move(claims)), request.priority(), std::move(parsed));
  }

  [[nodiscard]] Order make_order(const BatchKey& recipe, Jobs jobs, v1::Priority priority,
                                 Parsed parsed) const {
    auto task =
        std::make_shared<Task>(recipe, engine_.pace(recipe), std::move(jobs), std::move(parsed.owner));
    task->is_low_priority = priority == v1::PRIORITY_LOW;
    task->refused_jobs = std::move(parsed.refused_jobs);
    return {std::move(task), parsed.bytes, parsed.respond};
  }

  const Settings& settings_;
  const detail::SliceEngine& engine_;
};

}  // namespace

std::vector<Method> pairing_methods(const Settings& settings, const detail::SliceEngine& engine) {
  const PairingService service(settings, engine);
  if (std::ranges::none_of(curves(), std::bind_front(&PairingService::serves, service))) {
    throw std::invalid_argument("no curve has " + std::to_string(settings.min_security_bits) +
                                " bits of security; see 'pairlane info'");
  }
  const auto bound = [&](auto method) { return std::bind_front(method, service); };
  return {{Messages<Kind::pair>::kPath, false, bound(&PairingService::alone<Messages<Kind::pair>>)},
          {Messages<Kind::product>::kPath, false, bound(&PairingService::alone<Messages<Kind::product>>)},
          {Messages<Kind::check>::kPath, false, bound(&PairingService::alone<Messages<Kind::check>>)},
          {VerifyMessages::kPath, false, bound(&PairingService::alone<VerifyMessages>)},
          {"/pairlane.v1.PairingService/Stream", true, bound(&PairingService::in_stream)},
          {"/pairlane.v1.PairingService/Info", false, bound(&PairingService::describe)}};
}

}  // namespace pairlane::service
