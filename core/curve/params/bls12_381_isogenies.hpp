// The curves y^2 = x^3 + A x + B through which RFC 9380 hashes to BLS12-381 (sections 8.8, E.2 and E.3).
//
// The RFC lists four polynomials for each isogeny. Two and a constant c determine it: with N the numerator
// of x and h the kernel polynomial, it takes (x, y) to (N/h^2, c y (N/h^2)'). Coefficients stand highest
// first, and the real part of each before the imaginary one.
#pragma once

#include "core/curve/params/bls12_381.hpp"

namespace pairlane::core {

// kDegree is that of the field: 1 for G1, and 2 for G2.
template <class Curve, size_t kDegree>
struct IsogenousCurve;

template <>
struct IsogenousCurve<Bls12381, 1> {
  using Int = Bls12381::Int;
  static constexpr Weight kZ{11};
  static constexpr Int kRootOfMinusNormZ = Int::from_hex(
      "04610e003bd3ac94dfa9246c390d7a78942602029175a4ca366d601f33f3946e3ed39794735c38315d874bc1d70637c3");
  static constexpr auto kA = flatten(std::array{Int::from_hex(
      "00144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d")});
  static constexpr auto kB = flatten(std::array{Int::from_hex(
      "12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0")});
  static constexpr auto kNumerator = flatten(std::array{
      Int::from_hex(
          "06e08c248e260e70bd1e962381edee3d31d79d7e22c837bc23c0bf1bc24c6b68c24b1b80b64d391fa9c8ba2e8ba2d229"),
      Int::from_hex(
          "10321da079ce07e272d8ec09d2565b0dfa7dccdde6787f96d50af36003b14866f69b771f8c285decca67df3f1605fb7b"),
      Int::from_hex(
          "169b1f8e1bcfa7c42e0c37515d138f22dd2ecb803a0c5c99676314baf4bb1b7fa3190b2edc0327797f241067be390c9e"),
      Int::from_hex(
          "080d3cf1f9a78fc47b90b33563be990dc43b756ce79f5574a2c596c928c5d1de4fa295f296b74e956d71986a8497e317"),
      Int::from_hex(
          "17b81e7701abdbe2e8743884d1117e53356de5ab275b4db1a682c62ef0f2753339b7c8f8c8f475af9ccb5618e3f0c88e"),
      Int::from_hex(
          "0d6ed6553fe44d296a3726c38ae652bfb11586264f0f8ce19008e218f9c86b2a8da25128c1052ecaddd7f225a139ed84"),
      Int::from_hex(
          "1630c3250d7313ff01d1201bf7a74ab5db3cb17dd952799b9ed3ab9097e68f90a0870d2dcae73d19cd13c1c66f652983"),
      Int::from_hex(
          "0e99726a3199f4436642b4b3e4118e5499db995a1257fb3f086eeb65982fac18985a286f301e77c451154ce9ac8895d9"),
      Int::from_hex(
          "1778e7166fcc6db74e0609d307e55412d7f5e4656a8dbf25f1b33289f1b330835336e25ce3107193c5b388641d9b6861"),
      Int::from_hex(
          "0d54005db97678ec1d1048c5d10a9a1bce032473295983e56878e501ec68e25c958c3e3d2a09729fe0179f9dac9edcb0"),
      Int::from_hex(
          "17294ed3e943ab2f0588bab22147a81c7c17e75b2f6a8417f565e33c70d1e86b4838f2a6f318c356e834eef1b3cb83bb"),
      Int::from_hex("11a05f2b1e833340b809101dd99815856b303e88a2d7005ff2627b56cdb4e2c85610c2d5f2e62d6eaeac1662"
                    "734649b7")});
  static constexpr auto kKernel = flatten(std::array{
      Int{1},
      Int::from_hex(
          "04afe09d5cf4956a23b6b71f59d2b3407b415a774b7be81bbb6fa99cbc798e0ac98ba725a5bc328016b1c268b4766e85"),
      Int::from_hex(
          "094440f65f408a6e930e16e3e92dd17bf60d6e9679a8d3d58593de55ac23703042d609537eb3549aac234d896ca82944"),
      Int::from_hex(
          "1335c502c1f54c49aceea65e87fd7203ba0f626f305fc0cfd606a5dae9f3c8e81a4b3b69600129fabd307c69bf319d39"),
      Int::from_hex(
          "0264908af037bcede00d054cf5d4775e83eb6cf63c76b969f8ed174fb59fcff78d201f46f6cfc4ed6552e59ce75177b0"),
      Int::from_hex("133341fb0962a34cb0504a9c4fada0a5090d38679b4c040d5d1c3afb023a3409fcc0815fea66d8b02bbef9c8"
                    "b5a66e07")});
  static constexpr auto kScale = flatten(std::array{Int::from_hex(
      "17a3e1bda8a2d1a38a19241a0ea1e2f25b552d6197903f96bae690ef6be6b1381be22e8a72a9745cd7a1ffffffffb26d")});
};

template <>
struct IsogenousCurve<Bls12381, 2> {
  using Int = Bls12381::Int;
  static constexpr Weight kZ{-2, -1};
  static constexpr Int kRootOfMinusNormZ = Int::from_hex(
      "186417302d5a65347a88b0f999ab2b504614aa5e2eebdeb1a014c40bceb7d2306c12a6d436befcf94d39c9db7b263cd4");
  static constexpr auto kA = flatten(std::array{Int{0}, Int{240}});
  static constexpr auto kB = flatten(std::array{Int{1012}, Int{1012}});
  static constexpr auto kNumerator = flatten(std::array{
      Int::from_hex(
          "171d6541fa38ccfaed6dea691f5fb614cb14b4e7f4e810aa22d6108f142b85757098e38d0f671c7188e2aaaaaaaa5ed1"),
      Int{0},
      Int::from_hex(
          "11560bf17baa99bc32126fced787c88f984f87adf7ae0c7f9a208c6b4f20a4181472aaa9cb8d555526a9ffffffffc71e"),
      Int::from_hex(
          "08ab05f8bdd54cde190937e76bc3e447cc27c3d6fbd7063fcd104635a790520c0a395554e5c6aaaa9354ffffffffe38d"),
      Int{0},
      Int::from_hex(
          "11560bf17baa99bc32126fced787c88f984f87adf7ae0c7f9a208c6b4f20a4181472aaa9cb8d555526a9ffffffffc71a"),
      Int::from_hex(
          "05c759507e8e333ebb5b7a9a47d7ed8532c52d39fd3a042a88b58423c50ae15d5c2638e343d9c71c6238aaaaaaaa97d6"),
      Int::from_hex("05c759507e8e333ebb5b7a9a47d7ed8532c52d39fd3a042a88b58423c50ae15d5c2638e343d9c71c6238aaaa"
                    "aaaa97d6")});
  static constexpr auto kKernel =
      flatten(std::array{Int{1}, Int{0}, Int{6},
                         Int::from_hex("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabf"
                                       "ffeb153ffffb9feffffffffaaa5")});
  static constexpr auto kScale = flatten(std::array{
      Int::from_hex(
          "08ab05f8bdd54cde190937e76bc3e447cc27c3d6fbd7063fcd104635a790520c0a395554e5c6aaaa9354ffffffffe38e"),
      Int{0}});
};

}  // namespace pairlane::core
