// Looks for a secret in what returned calls have left on the stack.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pairlane/types.hpp"

namespace pairlane::test {

// It calls nothing, so as to overwrite none of it.
[[gnu::noinline]] inline bool is_on_the_stack(std::uint64_t word) {
  const auto* top = static_cast<const volatile std::uint64_t*>(__builtin_frame_address(0));
  for (std::size_t depth = 32; depth < 16 * 1024; ++depth) {
    if (*(top - depth) == word) return true;
  }
  return false;
}

inline std::uint64_t word_at(Bytes big_endian, std::size_t first) {
  std::uint64_t word = 0;
  for (std::size_t i = first; i < first + 8; ++i) word = word << 8 | big_endian[i];
  return word;
}

}  // namespace pairlane::test
