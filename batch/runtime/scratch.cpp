#include "batch/runtime/scratch.hpp"

#include <utility>

namespace pairlane::detail {
namespace {

struct alignas(core::kScratchAlignment) Block {
  std::byte bytes[core::kScratchAlignment];
};

// These have no destructor, because a call may come from a later destructor or from atexit, after
// ScratchOwner has freed the memory. Such a call gets new memory, which is not freed.
thread_local constinit std::span<Block> scratch;
thread_local constinit bool scratch_has_owner = false;

struct ScratchOwner {
  ~ScratchOwner() { delete[] std::exchange(scratch, {}).data(); }
};

}  // namespace

core::Scratch scratch_for(const core::PairingOps& ops) {
  if (const size_t needed = ops.scratch_bytes / sizeof(Block) + 1; needed > scratch.size()) {
    if (!std::exchange(scratch_has_owner, true)) thread_local const ScratchOwner owner;
    delete[] std::exchange(scratch, {}).data();
    scratch = {new Block[needed], needed};
  }
  return scratch.front().bytes;
}

}  // namespace pairlane::detail
