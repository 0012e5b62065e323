// The methods of grpc.health.v1.Health. gRPC's own server for them is hidden from reflection, and brings
// threads that poll the network beside ours.
#include "service/daemon/rpc/methods.hpp"

#include "grpc/health/v1/health.pb.h"
#include "service/wire/messages.hpp"

namespace pairlane::service {
namespace {

using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;

// An empty service name asks about the whole server.
bool is_known_service(grpc::ByteBuffer& buffer) {
  HealthCheckRequest request;
  parse(buffer, request);
  return request.service().empty() || request.service() == kServiceName;
}

grpc::ByteBuffer report(bool is_known, bool is_serving) {
  HealthCheckResponse response;
  response.set_status(is_serving ? HealthCheckResponse::SERVING : HealthCheckResponse::NOT_SERVING);
  if (!is_known) response.set_status(HealthCheckResponse::SERVICE_UNKNOWN);
  return serialize(response);
}

}  // namespace

std::vector<Method> health_methods(const std::atomic<bool>& is_serving) {
  const auto check = [&is_serving](grpc::ByteBuffer& request) -> Reply {
    if (is_known_service(request)) return report(true, is_serving);
    throw Refusal(Refused::invalid, grpc::NOT_FOUND, std::string("the one service here is ") + kServiceName);
  };
  const auto watch = [&is_serving](grpc::ByteBuffer& request) -> Reply {
    return Watch(
        [&is_serving, is_known = is_known_service(request)] { return report(is_known, is_serving); });
  };
  return {{"/grpc.health.v1.Health/Check", false, check, true},
          {"/grpc.health.v1.Health/Watch", false, watch}};
}

}  // namespace pairlane::service
