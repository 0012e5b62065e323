// Puts the daemon together, and takes it apart. This header needs no gRPC.
#pragma once

#include <functional>

#include "service/daemon/settings.hpp"

namespace pairlane::service {

/// Serves until `wait` returns, then stops cleanly, which may end the process. Throws if it cannot start.
void serve(Settings settings, const std::function<void()>& wait);

}  // namespace pairlane::service
