// What gRPC is told to allow a connection. These limits bound what admission cannot see.
#pragma once

#include <grpcpp/server_builder.h>

#include "service/daemon/daemon.hpp"

namespace pairlane::service {

void set_transport_limits(grpc::ServerBuilder& builder, const Settings& settings);

}  // namespace pairlane::service
