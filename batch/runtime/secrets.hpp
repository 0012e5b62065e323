// Clears what a computation on secrets leaves behind.
#pragma once

#include "batch/runtime/scratch.hpp"
#include "pairlane/secret.hpp"

namespace pairlane::detail {

// Clears the stack below the caller, the call-clobbered registers, and this thread's scratch for `ops`.
void wipe_traces(const core::PairingOps& ops);

// Runs the work in a frame of its own, and then wipes its traces, even if it throws.
template <class Work>
auto run_and_wipe(const core::PairingOps& ops, const Work& work) {
  const struct Wiper {
    const core::PairingOps& used;
    ~Wiper() { wipe_traces(used); }
  } wiper{ops};
  static_cast<void>(scratch_for(ops));  // so that the destructor has nothing to allocate
  return [&]() __attribute__((noinline)) { return work(); }
  ();
}

}  // namespace pairlane::detail
