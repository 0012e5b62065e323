// BN126 of Cheung and others, "FPGA implementation of pairings using residue number system and lazy
// reduction" (2011). It is also known by Nogami's name.
#pragma once

#include "core/curve/params/parameters.hpp"

namespace pairlane::core {

struct Bn254Nogami {
  static constexpr size_t kWords = 4;
  using Int = Uint<kWords>;

  static constexpr Family kFamily = Family::bn;
  static constexpr Uint<3> kSeed = Uint<3>::from_hex("4080000000000001");  // |u| = 2^62 + 2^55 + 1
  static constexpr bool kSeedIsNegative = true;
  static constexpr Modulus<kWords> kP{
      Int::from_hex("2523648240000001ba344d80000000086121000000000013a700000000000013")};
  static constexpr Int kOrder =
      Int::from_hex("2523648240000001ba344d8000000007ff9f800000000010a10000000000000d");

  static constexpr int kISquared = -1;
  static constexpr int kB = 2;
  static constexpr Weight kXi{1, 1};
  static constexpr Twist kTwist = Twist::d;
  static constexpr ComplexInt<kWords> kGamma{
      // xi^((p - 1)/6)
      Int::from_hex("1b377619212e7c8cb6499b50a846953f850974924d3f77c2e17de6c06f2a6de9"),
      Int::from_hex("9ebee691ed1837503eab22f57b96ac8dc178b6db2c08850c582193f90d5922a")};

  static constexpr HardPart kHardPart = HardPart::exact;
  static constexpr size_t kSeedCompressedBits = 62;  // all of its squarings

  static constexpr bool kHasProtocols = false;
  static constexpr std::array<Int, 2> kG1{
      Int{2}, Int::from_hex("20618254445cd1a9fe1f777d9c2d7076c736a280ec6066e95c7198a4cfc31c")};
  static constexpr std::array<Int, 4> kG2{
      // x.re, x.im, y.re, y.im
      Int::from_hex("13a5c054c431c51995a7c6cae975b965c2b9cff38842816a9af020c523125abc"),
      Int::from_hex("123c5302deeafafd1f78b63f1680ac575dfc296d486b928e9da47c2954340f2a"),
      Int::from_hex("23f14220a5b84bfb170febd56ea2426efe19e6f5dd35b33b343c4535cb2bad8"),
      Int::from_hex("23b706fd7bb260252344dbf14e13ef7f9a35d3e147f1f1e70ae7e1e43af77a52")};

  static constexpr Word kGeneratorPairingDigest = 0xf826aaf84f28c14e;  // for the self-test
};

}  // namespace pairlane::core
