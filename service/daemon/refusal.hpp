#pragma once

#include <grpcpp/support/status_code_enum.h>

#include <stdexcept>
#include <string>

#include "service/daemon/metrics.hpp"

namespace pairlane::service {

/// Thrown when the daemon does not take a request or a call. It ends the call with a status.
class Refusal : public std::runtime_error {
 public:
  Refusal(Refused why, grpc::StatusCode status, const std::string& message)
      : std::runtime_error(message), reason(why), code(status) {}

  Refused reason;
  grpc::StatusCode code;
};

}  // namespace pairlane::service
