// y^2 = x^3 - x + 1 over F(3^509). It is broken: see docs/curves.md.
#pragma once

#include "core/base/sparse.hpp"
#include "core/base/uint.hpp"

namespace pairlane::core {

struct Eta3 {
  static constexpr size_t kWords = 16;
  using Int = Uint<kWords>;

  static constexpr int kCharacteristic = 3;
  static constexpr size_t kDegree = 509;
  // x^kDegree. Bhattacharya and others print 192 for 191, which makes the modulus reducible.
  static constexpr std::array<Term, 4> kTail{{{318}, {191}, {127, -1}, {0, -1}}};
  // x^(1/3) and x^(2/3).
  static constexpr std::array<Term, 6> kCubeRoot{{{467}, {361}, {276, -1}, {255}, {170}, {85}}};
  static constexpr std::array<Term, 3> kCubeRootSquared{{{234, -1}, {128}, {43, -1}}};

  static constexpr Int kOrder = (Int::power(3, 509) - Int::power(3, 255) + Int{1}) / 7;

  static constexpr std::array<Int, 2> kG1{
      Int::from_hex(
          "02661216498a19aa410a1252a80a991660a46581a220a150a08a100545925a980510220102489929521402a162824584"
          "6586a582528a64864246aa50402a1a455556a9a8a56004562095845181506a016906180a0029a40458a8541105165468"
          "896a296448402289012544aaa6009a224459a168502254855a605595a84a9a88"),
      Int::from_hex(
          "016a9a88145a29a0811129a492920452514a0a1812814554a220958598414411400826114a0065981002586219a5814a"
          "285298a958a62996250551499511158a099a4258401a5a4811a2024190a1602458405816550a20595a48810a584186a9"
          "64501861564804a28926aa512695a8a54529a552915845a09616495242a49961")};

  static constexpr Word kGeneratorPairingDigest = 0xe525a18b36af0454;  // for the self-test
};

}  // namespace pairlane::core
