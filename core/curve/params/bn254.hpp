// alt_bn128, as in EIP-197.
#pragma once

#include "core/curve/params/parameters.hpp"

namespace pairlane::core {

struct Bn254 {
  static constexpr size_t kWords = 4;
  using Int = Uint<kWords>;

  static constexpr Family kFamily = Family::bn;
  static constexpr Uint<3> kSeed{4965661367192848881};  // |u|
  static constexpr bool kSeedIsNegative = false;
  static constexpr Modulus<kWords> kP{
      Int::from_hex("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47")};
  static constexpr Int kOrder =
      Int::from_hex("30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");

  static constexpr int kISquared = -1;
  static constexpr int kB = 3;
  static constexpr Weight kXi{9, 1};
  static constexpr Twist kTwist = Twist::d;
  static constexpr ComplexInt<kWords> kGamma{
      // xi^((p - 1)/6)
      Int::from_hex("1284b71c2865a7dfe8b99fdd76e68b605c521e08292f2176d60b35dadcc9e470"),
      Int::from_hex("246996f3b4fae7e6a6327cfe12150b8e747992778eeec7e5ca5cf05f80f362ac")};

  // On G1, (x, y) -> (beta x, y) is multiplication by 36u^3 + 18u^2 + 6u + 1.
  static constexpr Int kBeta = Int::from_hex("59e26bcea0d48bacd4f263f1acdb5c4f5763473177fffffe");
  // The least prime factors of the cofactors of G1, which has none, and of G2.
  static constexpr std::array<unsigned, 2> kLeastCofactorPrimes{1, 10069};

  static constexpr HardPart kHardPart = HardPart::multiple;
  // The power |u| in 61 squarings and 13 multiplications, the fewest found by a search over three-entry
  // dictionaries. Each dictionary step starts from the entry before it, giving the powers 1, 3, 15 and 75;
  // the chain starts from the last.
  static constexpr std::array<ChainStep, 3> kSeedDictionary{{{1, 1}, {2, 2}, {2, 3}}};
  static constexpr std::array<ChainStep, 10> kSeedChain{
      {{2, -3}, {3, -4}, {4, 2}, {9, 4}, {4, -2}, {10, 4}, {7, -4}, {5, -3}, {3, -2}, {9, -3}}};

  static constexpr size_t kHashedElementBytes = 48;  // L in section 5 of RFC 9380, for 128 bits
  static constexpr bool kHasProtocols = true;  // and so compressed points, and multi-scalar multiplication
  static constexpr std::array<Int, 2> kG1{Int{1}, Int{2}};
  static constexpr std::array<Int, 4> kG2{
      // x.re, x.im, y.re, y.im
      Int::from_hex("1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed"),
      Int::from_hex("198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"),
      Int::from_hex("12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa"),
      Int::from_hex("090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b")};

  static constexpr Word kGeneratorPairingDigest = 0x83c24d6aa17aa46f;  // for the self-test
};

}  // namespace pairlane::core
