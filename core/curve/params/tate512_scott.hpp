// The curve of Scott, "Computing the Tate pairing" (2005), of embedding degree 2.
//
// G1 is on y^2 = x^3 - 3x + B, and G2 on its twist y^2 = x^3 - 3x - B. Both are over Fp.
#pragma once

#include <array>

#include "core/base/modulus.hpp"

namespace pairlane::core {

struct Tate512Scott {
  static constexpr size_t kWords = 9;
  using Int = Uint<kWords>;

  static constexpr Modulus<kWords> kP{
      Int::from_hex("df9bd3ed0034174e54597aa4e2ab033d21c7f6f1afdd080d4708bc67cac2aed554fe43f3da7cd547ed458502"
                    "c46356bb2a76688ddf064094ebe7785ede2e413f")};
  static constexpr int kISquared = -1;
  static constexpr Int kB = Int::from_hex(
      "cfec8ddb4e226f34828d4f9b30571bb52e14d1611fa34031423862b3acb179102a1c152e860fc993a87999cb6a8539516c0495"
      "0344270037abc0905175fd47e");

  static constexpr Uint<3> kOrder =
      Uint<3>::from_hex("8000000000000000000000000000000000020001");  // 2^159 + 2^17 + 1
  static constexpr Int kHardExponent =                                // (p + 1)/r
      Int::from_hex(
          "1bf37a7da00682e9ca8b2f549c556067a4388f10141e2bec5d2ce78ca6ef85dbf05676ccf69e2c1025bae4140");
  static constexpr Int kTwistCofactor = Int::from_hex(
      "1bf37a7da00682e9ca8b2f549c556067a4388f10141e2bec5d2ce78ca6ef85dc2c26e69aeefc51be5d95b238a");

  static constexpr std::array<Int, 2> kG1{
      Int::from_hex("97dfc24ea6bea66b8e12014ea6753bf5ad38344f93ae6c8ab771f04e6b93e4f8d37d7c021eeb0bc4cdf1ede3"
                    "0aa424b78c0dd624cc10326a06f804dc4d3c05e5"),
      Int::from_hex("80808e28ab01586a54cc397b54337c4232925780c89091363b709b3299deb8f6964f2dee6e3a353433868bc5"
                    "a7b496243dcee73162f31dd5e33ec9dc99384100")};
  static constexpr std::array<Int, 2> kG2{
      Int::from_hex("2f470d038fe4c93cfcc1a370da35873ecaea8485d19d8ea2a5e89c5edc94f638f8189b0dec85f4dc8cd8936e"
                    "24d402d91d7f2b48f5192f21aff13427b619752"),
      Int::from_hex("a7ddcadd2cd945a3c5b51844f569395d7b5f997a6da23ee7009425be82371c88dd84593cc79bf61355e5458c"
                    "c9c7d5a3d32385cd5fca88ec5f5b810145e552de")};

  static constexpr Word kGeneratorPairingDigest = 0x6d48b651847cdc78;  // for the self-test
};

}  // namespace pairlane::core
