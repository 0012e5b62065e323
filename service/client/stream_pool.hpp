// Spreads requests over streams to several daemons. gRPC retries no stream that has had a response, so a
// request whose stream is lost is sent again from here.
#pragma once

#include "service/cli/remote/plugin.hpp"

namespace pairlane::service {

/// Remote::stream_to.
[[nodiscard]] RemoteSolver stream_to(const ClientOptions& options, Curve curve, Encoding encoding,
                                     Weights weights);

}  // namespace pairlane::service
