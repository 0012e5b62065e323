// What a bls::Suite means, by section 4 of the draft.
#pragma once

#include <string>

#include "pairlane/bls.hpp"

namespace pairlane::detail {

// Throws std::invalid_argument if the suite has a number that is no scheme or group.
bls::Scheme scheme_of(const bls::Suite& suite);

// The tag of the draft's suite for that scheme, with signatures in that group.
std::string standard_dst(bls::Scheme scheme, Group signatures);

}  // namespace pairlane::detail
