#include "batch/runtime/scratch.hpp"

#include <utility>

#include "core/backend/ops.hpp"

namespace pairlane::detail {

struct alignas(core::kScratchAlignment) ScratchBlock {
  std::byte bytes[core::kScratchAlignment];
};

namespace {

// These have no destructor, because a call may come from a later destructor or from atexit, after
// ScratchOwner has freed the memory. Such a call gets new memory, which is not freed.
thread_local constinit std::span<ScratchBlock> scratch;
thread_local constinit bool scratch_has_owner = false;

struct ScratchOwner {
  ~ScratchOwner() { delete[] std::exchange(scratch, {}).data(); }
};

void own_scratch() {
  if (!std::exchange(scratch_has_owner, true)) thread_local const ScratchOwner owner;
}

}  // namespace

core::Scratch scratch_for(const core::PairingOps& ops) {
  if (const std::size_t needed = ops.scratch_bytes / sizeof(ScratchBlock) + 1; needed > scratch.size()) {
    own_scratch();
    delete[] std::exchange(scratch, {}).data();
    scratch = {new ScratchBlock[needed], needed};
  }
  return scratch.front().bytes;
}

ScratchShelf::~ScratchShelf() {
  for (const std::span<ScratchBlock> memory : left_) delete[] memory.data();
}

void ScratchShelf::leave() {
  if (!scratch.empty()) left_.push_back(std::exchange(scratch, {}));
}

void ScratchShelf::take() {
  if (left_.empty() || !scratch.empty()) return;
  own_scratch();
  scratch = left_.back();
  left_.pop_back();
}

}  // namespace pairlane::detail
