// gRPC fails alike on a port that is closed and on one that takes a connection and drops it. A current gRPC
// server does the second while it is short of memory, and for some seconds after.
#pragma once

#include "service/net/address.hpp"

namespace pairlane::service {

/// Connects by TCP and sends nothing. It looks the name up, and waits up to 250 ms for each address.
[[nodiscard]] bool drops_connections(const Address& server);

}  // namespace pairlane::service
