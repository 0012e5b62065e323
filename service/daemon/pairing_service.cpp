#include "service/daemon/pairing_service.hpp"

#include <algorithm>

#include "pairlane/info.hpp"
#include "service/common/limits.hpp"
#include "service/common/names.hpp"
#include "service/common/wire.hpp"
#include "service/daemon/parse.hpp"

namespace pairlane::service {
namespace {

// A job's place in the task, and an error with its message.
constexpr std::size_t kBytesPerJob = 384;

template <Kind kKind>
grpc::ByteBuffer respond_alone(std::span<const Answer> answers) {
  typename Messages<kKind>::Response response;
  to_wire(answers, response);
  return serialize(response);
}

template <Kind kKind>
grpc::ByteBuffer respond_in_stream(std::span<const Answer> answers) {
  v1::StreamResponse response;
  to_wire(answers, Messages<kKind>::within(response));
  return serialize(response);
}

class PairingService {
 public:
  PairingService(const Settings& settings, const detail::SliceEngine& engine)
      : settings_(settings), engine_(engine) {}

  template <Kind kKind>
  Reply alone(grpc::ByteBuffer& buffer) const {
    const auto request = std::make_shared<typename Messages<kKind>::Request>();
    const std::size_t bytes = parse(buffer, *request);
    return order(kKind, *request, request, bytes, respond_alone<kKind>);
  }

  Reply in_stream(grpc::ByteBuffer& buffer) const {
    const auto request = std::make_shared<v1::StreamRequest>();
    const std::size_t bytes = parse(buffer, *request);
    if (request->has_pair())
      return order(Kind::pair, request->pair(), request, bytes, respond_in_stream<Kind::pair>);
    if (request->has_product())
      return order(Kind::product, request->product(), request, bytes, respond_in_stream<Kind::product>);
    if (request->has_check())
      return order(Kind::check, request->check(), request, bytes, respond_in_stream<Kind::check>);
    throw Refusal(Refused::invalid, grpc::INVALID_ARGUMENT, "the request is none of pair, product and check");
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
  [[nodiscard]] Recipe recipe_of(const std::string& curve_name, const std::string& encoding,
                                 const std::string& backend) const try {
    const Curve curve = parse_curve(curve_name);
    if (!serves(info(curve))) {
      throw Refusal(Refused::weak_curve, grpc::FAILED_PRECONDITION,
                    "this daemon serves only curves of " + std::to_string(settings_.min_security_bits) +
                        " bits of security or more, and " + curve_name + " is " +
                        std::string(info(curve).security));
    }
    return {curve, encoding.empty() ? Encoding::standard : parse_encoding(curve, encoding),
            require_backend(curve, backend.empty() || backend == kAutoBackend ? settings_.backend : backend)};
  } catch (const UnavailableBackend& error) {
    throw Refusal(Refused::invalid, grpc::FAILED_PRECONDITION, error.what());
  } catch (const std::invalid_argument& error) {
    throw Refusal(Refused::invalid, grpc::INVALID_ARGUMENT, error.what());
  }

  template <class Request>
  Reply order(Kind kind, const Request& request, std::shared_ptr<const void> owner, std::size_t bytes,
              decltype(Order::respond) respond) const {
    const auto count = static_cast<std::size_t>(request.jobs_size());
    if (count > kMaxJobsPerRequest) {
      throw Refusal(
          Refused::too_large, grpc::RESOURCE_EXHAUSTED,
          "a request may hold " + std::to_string(kMaxJobsPerRequest) + " jobs, not " + std::to_string(count));
    }
    if (!v1::Priority_IsValid(request.priority())) {
      throw Refusal(Refused::invalid, grpc::INVALID_ARGUMENT,
                    "there is no priority " + std::to_string(request.priority()));
    }
    const Recipe recipe = recipe_of(request.curve(), request.encoding(), request.backend());
    if (count == 0) return respond({});

    std::vector<EncodedJob> jobs;
    jobs.reserve(count);
    for (const v1::Job& job : request.jobs()) jobs.push_back(from_wire(job));
    auto task = std::make_shared<Task>(recipe, engine_.pace(recipe),
                                       JobList(recipe.curve, recipe.encoding, kind, jobs), std::move(owner));
    task->is_low_priority = request.priority() == v1::PRIORITY_LOW;
    // A value is held as an answer, and again in the response.
    const std::size_t value_bytes = kind == Kind::check ? 0 : 2 * info(recipe.curve).gt_bytes;
    return Order{std::move(task), bytes + count * (kBytesPerJob + value_bytes), respond};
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
  return {{Messages<Kind::pair>::kPath, false, bound(&PairingService::alone<Kind::pair>)},
          {Messages<Kind::product>::kPath, false, bound(&PairingService::alone<Kind::product>)},
          {Messages<Kind::check>::kPath, false, bound(&PairingService::alone<Kind::check>)},
          {"/pairlane.v1.PairingService/Stream", true, bound(&PairingService::in_stream)},
          {"/pairlane.v1.PairingService/Info", false, bound(&PairingService::describe)}};
}

}  // namespace pairlane::service
