// What the files of this folder share.
#pragma once

#include <string>

#include "pairlane/bls.hpp"

namespace pairlane::detail {

// Throws std::invalid_argument if the suite has a number that is no scheme or group.
bls::Scheme scheme_of(const bls::Suite& suite);
bls::Scheme scheme_named_by(std::string_view dst);

// The tag of the draft's suite for that scheme, with signatures in that group.
std::string standard_dst(bls::Scheme scheme, Group signatures);

class Context;
// bls::verify over a Context, which is all that an Engine and a daemon's worker differ in.
std::vector<Result<bool>> verify_signatures(const Context& context, const bls::Suite& suite,
                                            std::span<const bls::Item> items, Weights weights);

}  // namespace pairlane::detail
