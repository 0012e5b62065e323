#include "batch/support/keccak.hpp"

#include <bit>
#include <utility>

#include "core/base/compiler.hpp"

namespace pairlane::detail {
namespace {

// Algorithm 2 of FIPS 202.
constexpr auto kRhoOffsets = [] {
  std::array<int, 25> offsets{};
  for (int t = 0, x = 1, y = 0; t < 24; ++t) {
    offsets[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    x = std::exchange(y, (2 * x + 3 * y) % 5);
  }
  return offsets;
}();

// Algorithms 5 and 6.
constexpr auto kIotaConstants = [] {
  std::array<std::uint64_t, 24> constants{};
  unsigned shift_register = 1;
  for (std::uint64_t& constant : constants) {
    for (int j = 0; j < 7; ++j) {
      constant |= std::uint64_t{shift_register & 1} << ((1 << j) - 1);
      shift_register = (shift_register << 1) ^ ((shift_register >> 7) * 0x171);
    }
  }
  return constants;
}();

}  // namespace

void Keccak256::permute() {
  for (const std::uint64_t constant : kIotaConstants) {
    std::uint64_t parity[5]{};
    std::uint64_t moved[25];
    PAIRLANE_UNROLL
    for (int k = 0; k < 25; ++k) parity[k % 5] ^= lanes_[k];
    PAIRLANE_UNROLL
    for (int k = 0; k < 25; ++k) {
      const int x = k % 5;
      const int y = k / 5;
      const std::uint64_t theta = lanes_[k] ^ parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
      moved[y + 5 * ((2 * x + 3 * y) % 5)] = std::rotl(theta, kRhoOffsets[k]);
    }
    PAIRLANE_UNROLL
    for (int k = 0; k < 25; ++k) {
      const int row = k / 5 * 5;
      lanes_[k] = moved[k] ^ (~moved[row + (k + 1) % 5] & moved[row + (k + 2) % 5]);
    }
    lanes_[0] ^= constant;
  }
}

void Keccak256::update(Bytes bytes) {
  for (const std::uint8_t byte : bytes) {
    add(filled_, byte);
    if (++filled_ < kBlockBytes) continue;
    permute();
    filled_ = 0;
  }
}

std::array<std::uint8_t, 32> Keccak256::finish() {
  add(filled_, 0x01);
  add(kBlockBytes - 1, 0x80);
  permute();
  std::array<std::uint8_t, 32> digest{};
  for (std::size_t k = 0; k < digest.size(); ++k)
    digest[k] = static_cast<std::uint8_t>(lanes_[k / 8] >> (8 * (k % 8)));
  *this = {};
  return digest;
}

}  // namespace pairlane::detail
