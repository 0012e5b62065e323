// Memory for the kernels, which allocate none.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace pairlane::core {
struct PairingOps;
}  // namespace pairlane::core

namespace pairlane::detail {

struct ScratchBlock;

// This thread's scratch memory, big enough for these operations. It lasts until the next call.
std::byte* scratch_for(const core::PairingOps& ops);

// For threads that take turns on fewer cores. One that is about to sleep leaves its scratch memory here, and
// one that wakes takes the latest. Its user locks it.
class ScratchShelf {
 public:
  explicit ScratchShelf(std::size_t threads) { left_.reserve(threads); }
  ScratchShelf(const ScratchShelf&) = delete;
  ScratchShelf& operator=(const ScratchShelf&) = delete;
  ~ScratchShelf();

  void leave();
  void take();

 private:
  std::vector<std::span<ScratchBlock>> left_;
};

}  // namespace pairlane::detail
