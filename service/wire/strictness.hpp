// A daemon of 0.1 ignores fields that it does not know, and has laxer rules. Its responses are not `strict`.
#pragma once

#include "pairlane/v1/pairlane.pb.h"
#include "service/wire/claims.hpp"

namespace pairlane::service {

/// Throws CallError if the response is such a daemon's, and the claims need a later one.
void require_strict_if_needed(const Claims& claims, const v1::VerifyResponse& response);

}  // namespace pairlane::service
