// Memory that is cleared before it is given back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace pairlane {

namespace detail {

/// Writes zeros that the compiler cannot leave out.
void wipe(void* memory, std::size_t bytes);

template <class T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class Other>
  WipingAllocator(const WipingAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* memory, std::size_t count) {
    wipe(memory, count * sizeof(T));
    std::allocator<T>().deallocate(memory, count);
  }
  bool operator==(const WipingAllocator&) const = default;
};

using SecretWords = std::vector<std::uint64_t, WipingAllocator<std::uint64_t>>;

}  // namespace detail

using SecretBytes = std::vector<std::uint8_t, detail::WipingAllocator<std::uint8_t>>;

}  // namespace pairlane
