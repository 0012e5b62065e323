// Randomness, for the weights of a fold and for keys.
#pragma once

#include <cstdint>
#include <span>

namespace pairlane::detail {

// Takes the bytes from the operating system. Throws std::system_error if it has none to give.
void fill_random(std::span<std::uint8_t> bytes);

}  // namespace pairlane::detail
