// The methods of grpc.health.v1.Health. gRPC's own server for them is hidden from reflection, and brings
// threads that poll the network beside ours.
#pragma once

#include <atomic>
#include <vector>

#include "service/daemon/rpc/method.hpp"

namespace pairlane::service {

/// The methods refer to the argument.
[[nodiscard]] std::vector<Method> health_methods(const std::atomic<bool>& is_serving);

}  // namespace pairlane::service
