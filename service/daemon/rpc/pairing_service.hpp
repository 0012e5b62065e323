// The methods of pairlane.v1.PairingService: from a request to its task, and from answers to a response.
#pragma once

#include <vector>

#include "service/daemon/rpc/method.hpp"
#include "service/daemon/settings.hpp"

namespace pairlane::service {

/// The methods refer to both arguments. Throws std::invalid_argument if the settings leave nothing to serve.
[[nodiscard]] std::vector<Method> pairing_methods(const Settings& settings,
                                                  const detail::SliceEngine& engine);

}  // namespace pairlane::service
