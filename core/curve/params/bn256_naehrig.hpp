// The curve of Naehrig, Niederhagen and Schwabe, "New software speed records for cryptographic pairings"
// (2010), with the generators of Go's x/crypto/bn256.
#pragma once

#include "core/curve/params/parameters.hpp"

namespace pairlane::core {

struct Bn256Naehrig {
  static constexpr size_t kWords = 5;
  using Int = Uint<kWords>;

  static constexpr Family kFamily = Family::bn;
  static constexpr Uint<3> kSeed = Uint<3>::from_hex("5a76ae9aec588301");  // |u| = v^3
  static constexpr bool kSeedIsNegative = false;
  static constexpr Modulus<kWords> kP{
      Int::from_hex("8fb501e34aa387f9aa6fecb86184dc21ee5b88d120b5b59e185cac6c5e089667")};
  static constexpr Int kOrder =
      Int::from_hex("8fb501e34aa387f9aa6fecb86184dc212e8d8e12f82b39241a2ef45b57ac7261");

  static constexpr int kISquared = -1;
  static constexpr int kB = 3;
  static constexpr Weight kXi{3, 1};
  static constexpr Twist kTwist = Twist::d;
  static constexpr ComplexInt<kWords> kGamma{
      // xi^((p - 1)/6)
      Int::from_hex("2c367d29da983b5c9f280982fcfb8572049bf5d107a03af04b691f508d4c26a8"),
      Int::from_hex("132ab1f7691f80c23a669513f62d3830d78a8c6771ca7f4955aa3f973812f5ec")};

  static constexpr HardPart kHardPart = HardPart::exact;
  // v = ((7 * 8 + 1) * 128 + 1) * 256 + 1, three times over, as in the paper's Algorithm 2. Entries 5 and 9
  // of the dictionary are the powers v and v^2.
  static constexpr Word kSeedCubeRoot = 1868033;
  static constexpr std::array<ChainStep, 8> kSeedDictionary{
      {{3, -1}, {3, 1}, {7, 1}, {8, 1}, {3, -5}, {3, 5}, {7, 5}, {8, 5}}};
  static constexpr std::array<ChainStep, 4> kSeedChain{{{3, -9}, {3, 9}, {7, 9}, {8, 9}}};

  static constexpr bool kHasProtocols = false;
  static constexpr std::array<Int, 2> kG1{
      Int{1}, Int::from_hex("8fb501e34aa387f9aa6fecb86184dc21ee5b88d120b5b59e185cac6c5e089665")};
  static constexpr std::array<Int, 4> kG2{
      // x.re, x.im, y.re, y.im
      Int::from_hex("8f25386f72c9462b81597d65ae2092c4b97792155dcdaad32b8a6dd41792534c"),
      Int::from_hex("2ecca446ff6f3d4d03c76e9b5c752f28bc37b364cb05ac4a37eb32e1c3245970"),
      Int::from_hex("274e5747e8cafacc3716cc8699db79b22f0e4ff3c23e898f694420a3be3087a5"),
      Int::from_hex("2db10ef5233b0fe3962b9ee6a4bbc2b5bde01a54f3513d42df972e128f31bf12")};

  static constexpr Word kGeneratorPairingDigest = 0xc9d0298da3683fee;  // for the self-test
};

}  // namespace pairlane::core
