#include "batch/runtime/secrets.hpp"

#include <openssl/crypto.h>

#include "core/backend/ops.hpp"

namespace pairlane::detail {
namespace {

// Over twice what the deepest operation on the Tate curve uses, which is a table of 16 points in four lanes.
constexpr size_t kStackBytes = 96 * 1024;

#if __has_attribute(zero_call_used_regs)
__attribute__((zero_call_used_regs("all")))
#endif
__attribute__((noinline)) void
wipe_stack_and_registers() {
  std::byte below[kStackBytes];
  wipe(below, sizeof below);
}

}  // namespace

void wipe(void* memory, size_t bytes) { OPENSSL_cleanse(memory, bytes); }

// Scratch memory is wiped first, because on a first call the dynamic linker saves the registers on the stack.
void wipe_traces(const core::PairingOps& ops) {
  wipe(scratch_for(ops), ops.scratch_bytes);
  wipe_stack_and_registers();
}

}  // namespace pairlane::detail
