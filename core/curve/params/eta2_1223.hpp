// y^2 + y = x^3 + x over F(2^1223). It is broken: see docs/curves.md.
#pragma once

#include "core/base/sparse.hpp"
#include "core/base/uint.hpp"

namespace pairlane::core {

struct Eta2 {
  static constexpr size_t kWords = 20;
  using Int = Uint<kWords>;

  static constexpr int kCharacteristic = 2;
  static constexpr size_t kDegree = 1223;
  static constexpr std::array<Term, 2> kTail{{{255}, {0}}};          // x^kDegree
  static constexpr std::array<Term, 2> kSquareRoot{{{612}, {128}}};  // x^(1/2)

  static constexpr Int kOrder = (Int::power(2, 1223) + Int::power(2, 612) + Int{1}) / 5;

  static constexpr std::array<Int, 2> kG1{
      Int::from_hex(
          "132fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb1"
          "96ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec65b32fb196ccbe"
          "c65b32fb196ccbec65b32fb196ccbec65b32fb196ccbec65b33c9e275a72789d69c9e275a72789d69c9e275a72789d69"
          "c9e275a72789d69c9c"),
      Int::from_hex(
          "340c4044acb36c75680b24907e7b69275194b043fb7897f5c147b08de2955d4637a21a96970591f041542c0ed47fd627"
          "15cad626cbb56a4c234a4d35278f3499c6d9d50cf73639f381b41723ef464a88934e2295e60adbaa69233e93b3dd90c8"
          "4b77446649a60ef6f29fb6238855d6ec58efca76faf190600862dd5e876f6cfb65ea02786193689ca13f3a51ea259238"
          "de794687548f883ba0")};

  static constexpr Word kGeneratorPairingDigest = 0x8fe341ec73329fa;  // for the self-test
};

}  // namespace pairlane::core
