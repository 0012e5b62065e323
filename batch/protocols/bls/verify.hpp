// bls::verify, written over a Context so that an Engine and the daemon's workers share it.
#pragma once

#include "batch/runtime/context.hpp"
#include "pairlane/bls.hpp"

namespace pairlane::detail {

std::vector<Result<bool>> verify_signatures(const Context& context, const bls::Suite& suite,
                                            std::span<const bls::Item> items, Weights weights);

}  // namespace pairlane::detail
