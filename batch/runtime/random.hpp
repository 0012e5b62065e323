// Randomness, for the weights of a fold and for keys.
#pragma once

#include <sys/random.h>
#include <cerrno>
#include <cstdint>
#include <span>
#include <system_error>

namespace pairlane::detail {

// Takes the bytes from the operating system. Throws std::system_error if it has none to give.
inline void fill_random(std::span<std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = getrandom(bytes.data(), bytes.size(), 0);
    if (count < 0 && errno != EINTR)
      throw std::system_error(errno, std::generic_category(), "cannot get random bytes");
    if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

}  // namespace pairlane::detail
