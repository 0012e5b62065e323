// Puts the daemon together, and takes it apart. This header needs no gRPC.
#pragma once

#include <functional>

#include "service/daemon/settings.hpp"

namespace pairlane::service {

/// Serves for as long as `wait` runs, and then stops in good order; that may end the process. Throws, with
/// the cause, if it cannot start.
void serve(Settings settings, const std::function<void()>& wait);

}  // namespace pairlane::service
