// Connections that gRPC has closed, and whose last response is still on its way.
#pragma once

#include <chrono>

namespace pairlane::service {

/// Waits until their clients have acknowledged all of it, or for that long.
void await_delivery(std::chrono::milliseconds patience);

}  // namespace pairlane::service
