// Sends the requests of `pairlane load`, and times their responses.
#pragma once

#include "service/cli/remote/plugin.hpp"

namespace pairlane::service {

/// Remote::prepare_load.
[[nodiscard]] LoadGenerator prepare_load(const ClientOptions& options, const LoadShape& shape);

}  // namespace pairlane::service
