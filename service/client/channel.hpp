// What every caller of a daemon needs of gRPC: a channel, and the meaning of a call's end.
#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include "pairlane/client.hpp"

namespace pairlane::service {

/// It has connections of its own, and goes round the addresses of the name. Throws as Client's constructor
/// does.
[[nodiscard]] std::shared_ptr<grpc::Channel> open_channel(const std::string& name,
                                                          const std::optional<TlsOptions>& tls);

enum class CallEnd : std::uint8_t {
  for_good,  ///< another attempt would end the same way
  full,
  lost,
};

[[nodiscard]] CallEnd end_of(const grpc::ClientContext& call, const grpc::Status& status);

}  // namespace pairlane::service
