// BN128 of Cheung and others (2011).
#pragma once

#include "core/curve/params/parameters.hpp"

namespace pairlane::core {

struct Bn258Cheung {
  static constexpr size_t kWords = 5;
  using Int = Uint<kWords>;

  static constexpr Family kFamily = Family::bn;
  static constexpr Uint<3> kSeed =
      Uint<3>::from_hex("8000000000440081");  // |u| = 2^63 + 2^22 + 2^18 + 2^7 + 1
  static constexpr bool kSeedIsNegative = true;
  static constexpr Modulus<kWords> kP{
      Int::from_hex("24000000004c8090d8003cf6e6d91a9fa79aa3ca3621b41a305dc4de972592713")};
  static constexpr Int kOrder =
      Int::from_hex("24000000004c8090d8003cf6e6d91a9f8f9aa3ca360833e9d05dbe187d727a10d");

  static constexpr int kISquared = -1;
  static constexpr int kB = 2;
  static constexpr Weight kXi{1, 1};
  static constexpr Twist kTwist = Twist::d;
  static constexpr ComplexInt<kWords> kGamma{
      // xi^((p - 1)/6)
      Int::from_hex("16f8c4617ad4fc3f95569ae15cd49ccc180e2c9885f8e64a0572ca52c09d47634"),
      Int::from_hex("d073b9e8577845142a9a2158a047dd38f8c7731b028cdd02aeafa8bd6884b0df")};

  static constexpr HardPart kHardPart = HardPart::exact;
  static constexpr size_t kSeedCompressedBits = 63;  // all of its squarings

  static constexpr bool kHasProtocols = false;
  static constexpr std::array<Int, 2> kG1{
      Int{3}, Int::from_hex("f5719bb839d005fc83bb9e2a1331fc2fd637d9c2b62ab41613b229d6a4f3136a")};
  static constexpr std::array<Int, 4> kG2{
      // x.re, x.im, y.re, y.im
      Int::from_hex("168b30a2a040e41cb3c7fd8e9538deff2afbc842fe4d3b2b5a624c9410565c905"),
      Int::from_hex("16856bb14224b6c47d7f7fe6756c5b413e5aec784b2c34b864d5b5e785b392738"),
      Int::from_hex("1018da5a78e9b6fb8803878b7ec99cf82ef11d8cb0989f56059f57943067f7dfb"),
      Int::from_hex("9c8367229c231f551e645b62ebc52dea834b706e02237518eb6fe367ee87c2c6")};

  static constexpr Word kGeneratorPairingDigest = 0xa1454d149f18f096;  // for the self-test
};

}  // namespace pairlane::core
