// A request or a call that the daemon does not take.
#pragma once

#include <grpcpp/support/status_code_enum.h>

#include <stdexcept>
#include <string>

#include "service/daemon/metrics.hpp"

namespace pairlane::service {

/// Ends a call with a status.
class Refusal : public std::runtime_error {
 public:
  Refusal(Refused why, grpc::StatusCode status, const std::string& message)
      : std::runtime_error(message), reason(why), code(status) {}

  Refused reason;
  grpc::StatusCode code;
};

}  // namespace pairlane::service
