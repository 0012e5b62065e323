// A gRPC channel to some daemons, with gRPC's own round-robin and retries, and the head of a request.
#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include <cstdint>
#include <memory>

#include "pairlane/client.hpp"
#include "pairlane/info.hpp"
#include "pairlane/v1/pairlane.pb.h"

namespace pairlane::service {

enum class Retry : std::uint8_t { never, if_lost, if_lost_or_full };

/// It has connections of its own. Throws as Client's constructor does.
[[nodiscard]] std::shared_ptr<grpc::Channel> open_channel(const ClientOptions& options, Retry retry);

/// Whether the call failed because its daemon went away. gRPC retries that only until a response has begun,
/// so a caller should make such a call once more.
[[nodiscard]] bool is_lost(const grpc::Status& status);

/// Whether the daemon had no room for the call, and may have later.
[[nodiscard]] bool is_full(const grpc::Status& status, const grpc::ClientContext& context);

/// Sets what a request of any kind has.
void set_options(auto& request, const ClientOptions& options) {
  request.set_backend(options.backend);
  request.set_priority(options.priority == Priority::low ? v1::PRIORITY_LOW : v1::PRIORITY_NORMAL);
}

/// Sets all but the jobs and the weights.
void set_head(auto& request, const ClientOptions& options, Curve curve, Encoding encoding) {
  request.set_curve(std::string(info(curve).name));
  request.set_encoding(std::string(name(encoding)));
  set_options(request, options);
}

}  // namespace pairlane::service
