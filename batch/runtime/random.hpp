// Randomness, for the weights of a fold and for keys.
#pragma once

#include <sys/random.h>
#include <cerrno>
#include <cstdint>
#include <span>
#include <system_error>
#include <vector>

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

// Uniform numbers below a bound, by Lemire's method ("Fast random integer generation in an interval", 2019).
inline std::vector<std::uint16_t> draw_below(std::uint16_t bound, std::size_t count) {
  const unsigned surplus = 0x10000U % bound;
  std::vector<std::uint16_t> drawn(count);
  for (std::size_t done = 0; done < count;) {
    const std::span<std::uint16_t> rest = std::span(drawn).subspan(done);
    fill_random({reinterpret_cast<std::uint8_t*>(rest.data()), rest.size_bytes()});
    for (const unsigned bits : rest) {
      drawn[done] = static_cast<std::uint16_t>(bits * bound >> 16);
      done += (bits * bound & 0xffff) >= surplus ? 1 : 0;
    }
  }
  return drawn;
}

}  // namespace pairlane::detail
