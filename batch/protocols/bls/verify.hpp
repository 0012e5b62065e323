// bls::verify over a Context, which is all that an Engine and a daemon's worker differ in.
#pragma once

#include "batch/runtime/context.hpp"
#include "pairlane/bls.hpp"

namespace pairlane::detail {

std::vector<Result<bool>> verify_signatures(const Context& context, const bls::Suite& suite,
                                            std::span<const bls::Item> items, Weights weights);

}  // namespace pairlane::detail
