// A channel for a stream, which `Servers` does not lend.
#pragma once

#include <grpcpp/channel.h>

#include "pairlane/client.hpp"

namespace pairlane::service {

/// It has a connection of its own to the server of that index. Throws as Client's constructor does.
[[nodiscard]] std::shared_ptr<grpc::Channel> open_channel(const ClientOptions& options, std::size_t server);

}  // namespace pairlane::service
