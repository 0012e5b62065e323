// BN192 of Cheung and others (2011).
#pragma once

#include "core/curve/params/parameters.hpp"

namespace pairlane::core {

struct Bn646Cheung {
  static constexpr size_t kWords = 11;
  using Int = Uint<kWords>;

  static constexpr Family kFamily = Family::bn;
  static constexpr Uint<3> kSeed =
      Uint<3>::from_hex("10000000000000000000004000000000000001001");  // |u| = 2^160 + 2^74 + 2^12 + 1
  static constexpr bool kSeedIsNegative = true;
  static constexpr Modulus<kWords> kP{
      Int::from_hex("24000000000000000000024000000000000009006c0d800000000000006c05102400000000d8144234144024"
                    "00000006c0a206601b00000901441e0192084000000024051042013800002406c08404e013")};
  static constexpr Int kOrder = Int::from_hex(
      "24000000000000000000024000000000000009006c0d800000000000006c05102400000000d814422e14402400000006c0a206"
      "301b00000901441d418607e00000002405103f010800002406c07e04200d");

  static constexpr int kISquared = -1;
  static constexpr int kB = 2;
  static constexpr Weight kXi{1, 1};
  static constexpr Twist kTwist = Twist::d;
  static constexpr ComplexInt<kWords> kGamma{
      // xi^((p - 1)/6)
      Int::from_hex("9ff28b3a4789577c152a374c5b69b8147979a41a480af6d02a45219f8ce651fd85af9c3cf5ef558d2135d8c2"
                    "73079628155980ecdfc4b0f037d94fb8a8a2b93166bb7e0a0be10cdf74076ead944929a14"),
      Int::from_hex("1a00d74c5b876a883ead5ecb3a49647eb8686ebec78cd092fd5bade6079d9ff04ba5063c31791ee96200e297"
                    "d8cf86a43f4c6e514d03b4f9fdc68906077e146ce9946c246f83f06a08bfad1be73f7245ff")};

  static constexpr HardPart kHardPart = HardPart::exact;
  static constexpr size_t kSeedCompressedBits = 160;  // all of its squarings

  static constexpr bool kHasProtocols = false;
  static constexpr std::array<Int, 2> kG1{
      Int{2},
      Int::from_hex("783025fdf34cbf550bb80ffd7db013c8fe75e96dc0f7244be4fcbf9c1890f709bcbe9aecf6d9af8abc726c21"
                    "5cc1195d599eaa21842e5e37e46334f9b309703b49840566331b3b0696b2a261304a4174a")};
  static constexpr std::array<Int, 4> kG2{
      // x.re, x.im, y.re, y.im
      Int::from_hex("72cbf4fbfbf98b71999545a74a628feb06ab3ffdce741a330b33389f9e03a7ffdba6cd3bd91ab84f90e4c5f0"
                    "4c31d664aa1294c9ee8b1a024add2a2b1a89fb0f65d3bafa427b4085bdca6a2d1dfdbfdb6"),
      Int::from_hex("cd5d72d764b9b96030ab11417ae4334c514a463cf3e277f68fa6483a7292f02a67c7bef372f98696e5e0d50d"
                    "4ec81555475f11d3cf10f64f35a01cde6a419cab7ab399ac89e7189f6adc4d64be6dfb1ea"),
      Int::from_hex("1d1fdc66dca3641531dd4c556179378529fdc91accf02196746cd31f0aa9caa9c6eb690a8602e0340b4c6218"
                    "c5bc9be8e645ab316a2fc47fcab685412ee4c0a26b5f0400f2d8c61f0d95d038a5f4d65efb"),
      Int::from_hex("6221495531b9abe787812cc9217e8c4a953cf65e23ab2fcd9df3dc8504d027a5d5b49034870faaef6e7bfd2c"
                    "e6af689710a2bd2de938f7aa758325fce9731b96d13aa29c01cde7822aeff79a342d443ff")};

  static constexpr Word kGeneratorPairingDigest = 0x3682ff49ca7da428;  // for the self-test
};

}  // namespace pairlane::core
