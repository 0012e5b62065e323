// Memory for the kernels, which allocate none.
#pragma once

#include "batch/runtime/access.hpp"

namespace pairlane::detail {

// This thread's scratch memory, big enough for these operations. It lasts until the next call.
core::Scratch scratch_for(const core::PairingOps& ops);

}  // namespace pairlane::detail
