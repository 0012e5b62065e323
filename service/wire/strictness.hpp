// A daemon of 0.1 ignores fields that it does not know, and has laxer rules. Its responses are not `strict`.
#pragma once

#include "service/wire/messages.hpp"

namespace pairlane::service {

/// What such a daemon is too old for, as in "to apply a BLS scheme". It is empty if its answers can be
/// trusted.
[[nodiscard]] std::string too_old_for(const v1::VerifyRequest& request, const Parameters& parameters);

}  // namespace pairlane::service
