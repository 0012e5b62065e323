// The curve of Beuchat, Gonzalez-Diaz, Mitsunari, Okamoto, Rodriguez-Henriquez and Teruya (Pairing 2010).
// Here p = 1 mod 8, so -1 is a square, and Fp2 is built on the root of -5.
#pragma once

#include "core/curve/params/parameters.hpp"

namespace pairlane::core {

struct Bn254Beuchat {
  static constexpr size_t kWords = 4;
  using Int = Uint<kWords>;

  static constexpr Family kFamily = Family::bn;
  static constexpr Uint<3> kSeed = Uint<3>::from_hex("3fc0100000000000");  // |u| = 2^62 - 2^54 + 2^44
  static constexpr bool kSeedIsNegative = false;
  static constexpr Modulus<kWords> kP{
      Int::from_hex("2370fb049d410fbe4e761a9886e502417d023f40180000017e80600000000001")};
  static constexpr Int kOrder =
      Int::from_hex("2370fb049d410fbe4e761a9886e502411dc1af70120000017e80600000000001");

  static constexpr int kISquared = -5;
  static constexpr int kB = 5;
  static constexpr Weight kXi{0, 1, kISquared};
  static constexpr Twist kTwist = Twist::d;
  static constexpr ComplexInt<kWords> kGamma{
      // xi^((p - 1)/6)
      Int::from_hex("bf9d59617679d84765b517ae4e5f4229a8932f9b1b3e4ff3cae11335a6abeb2"), Int{0}};

  static constexpr HardPart kHardPart = HardPart::exact;
  static constexpr size_t kSeedCompressedBits = 62;  // all of its squarings

  static constexpr bool kHasProtocols = false;
  static constexpr std::array<Int, 2> kG1{
      Int{1}, Int::from_hex("d45589b158faaf6ab0e4ad38d998e9982e7ff63964ee1460342a592677cccb0")};
  static constexpr std::array<Int, 4> kG2{
      // x.re, x.im, y.re, y.im
      Int::from_hex("339ec7fc8dad91797934646da177a9f2e39a909271b8d0433a442f840ac1174"),
      Int::from_hex("5ad709c98bbcab77168ffb924c422e6b87bc7e25e96761b75a75c34ec1ac315"),
      Int::from_hex("cd56114a6a357955131acbd7e8da836ddc2d6d392025ffef06322c539f118a0"),
      Int::from_hex("22e3e8482c918c589e6b2e8ab4f03d8ddf1e6fb05a013fab5ba249a52fa9a501")};

  static constexpr Word kGeneratorPairingDigest = 0xfd679c41cc0b876d;  // for the self-test
};

}  // namespace pairlane::core
