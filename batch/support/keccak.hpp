// Keccak-256 as Ethereum has it: SHA3-256 of FIPS 202, but padded as before that standard. OpenSSL has it
// only from version 3.2, and the packages for Rust and Go may need no other library.
#pragma once

#include <array>
#include <cstdint>

#include "batch/support/bytes.hpp"

namespace pairlane::detail {

class Keccak256 {
 public:
  static constexpr std::size_t kBlockBytes = 136;

  void update(Bytes bytes);
  // Resets the state for the next message.
  std::array<std::uint8_t, 32> finish();

 private:
  void add(std::size_t place, std::uint8_t byte) {
    lanes_[place / 8] ^= std::uint64_t{byte} << (8 * (place % 8));
  }
  void permute();

  std::array<std::uint64_t, 25> lanes_{};  // lane (x, y) is at x + 5y
  std::size_t filled_ = 0;
};

}  // namespace pairlane::detail
