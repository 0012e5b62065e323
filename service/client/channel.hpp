// A gRPC channel to one server. If its name has several addresses, gRPC sends calls round them.
#pragma once

#include <grpcpp/channel.h>

#include <memory>

#include "pairlane/client.hpp"
#include "service/net/address.hpp"

namespace pairlane::service {

/// It has connections of its own, and retries nothing. Throws as Client's constructor does.
[[nodiscard]] std::shared_ptr<grpc::Channel> open_channel(const Address& server,
                                                          const std::optional<TlsOptions>& tls);

}  // namespace pairlane::service
