// BLS12-381, with ZCash's generators.
#pragma once

#include "core/curve/params/parameters.hpp"

namespace pairlane::core {

struct Bls12381 {
  static constexpr size_t kWords = 6;
  using Int = Uint<kWords>;

  static constexpr Family kFamily = Family::bls12;
  static constexpr Uint<3> kSeed{0xd201000000010000};  // |u|
  static constexpr bool kSeedIsNegative = true;
  static constexpr Modulus<kWords> kP{Int::from_hex(
      "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab")};
  static constexpr Int kOrder =
      Int::from_hex("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001");
  static constexpr Word kPrimitiveRoot = 7;  // modulo r, as in EIP-4844

  static constexpr int kISquared = -1;
  static constexpr int kB = 4;
  static constexpr Weight kXi{1, 1};
  static constexpr Twist kTwist = Twist::m;
  static constexpr ComplexInt<kWords> kGamma{
      // xi^((p - 1)/6)
      Int::from_hex(
          "1904d3bf02bb0667c231beb4202c0d1f0fd603fd3cbd5f4f7b2443d784bab9c4f67ea53d63e7813d8d0775ed92235fb8"),
      Int::from_hex("00fc3e2b36c4e03288e9e902231f9fb854a14787b6c7b36fec0c8ec971f63c5f282d5ac14d6c7ec22cf78a12"
                    "6ddc4af3")};

  // On G1, (x, y) -> (beta x, y) is multiplication by -u^2.
  static constexpr Int kBeta =
      Int::from_hex("5f19672fdf76ce51ba69c6076a0f77eaddb3a93be6f89688de17d813620a00022e01fffffffefffe");
  // The least prime factors of the cofactors of G1 and G2.
  static constexpr std::array<unsigned, 2> kLeastCofactorPrimes{3, 13};

  static constexpr HardPart kHardPart = HardPart::multiple;
  // The power |u| squares in compressed form up to this bit, after which its ones come too thick.
  static constexpr size_t kSeedCompressedBits = 57;

  static constexpr bool kHasZcashFlags = true;
  static constexpr size_t kHashedElementBytes = 64;  // L in section 8.8 of RFC 9380
  static constexpr bool kHasProtocols = true;  // and so compressed points, and multi-scalar multiplication
  static constexpr std::array<Int, 2> kG1{
      Int::from_hex(
          "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"),
      Int::from_hex("08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa2329"
                    "46c5e7e1")};
  static constexpr std::array<Int, 4> kG2{
      // x.re, x.im, y.re, y.im
      Int::from_hex(
          "024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"),
      Int::from_hex(
          "13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"),
      Int::from_hex(
          "0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801"),
      Int::from_hex("0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075f"
                    "f05f79be")};

  static constexpr Word kGeneratorPairingDigest = 0x8443923ac14a63c7;  // for the self-test
};

}  // namespace pairlane::core
