// Randomness, and clearing what a computation on secrets leaves behind.
#pragma once

#include <span>

#include "batch/runtime/route.hpp"
#include "batch/runtime/scratch.hpp"
#include "pairlane/secret.hpp"

namespace pairlane::detail {

// From the operating system. Throws std::system_error.
void fill_random(std::span<std::uint8_t> bytes);

// Clears the stack below the caller, the registers that a call may change, and this thread's scratch memory
// for these operations.
void wipe_traces(const PairingOps& ops);

// Runs the work in a frame of its own, and then wipes its traces, even if it throws.
template <class Work>
auto secretly(const PairingOps& ops, const Work& work) {
  const struct Wiper {
    const PairingOps& used;
    ~Wiper() { wipe_traces(used); }
  } wiper{ops};
  static_cast<void>(scratch_for(ops));  // so that the destructor has nothing to allocate
  return [&]() __attribute__((noinline)) { return work(); }
  ();
}

}  // namespace pairlane::detail
