// Compressed squaring, at the elements where its usual formula divides by zero.
#include "core/tower/cyclotomic.hpp"

#include <gtest/gtest.h>

#include "core/curve/params/bls12_381.hpp"
#include "core/field/word_field.hpp"
#include "core/lanes/plain_words.hpp"

namespace pairlane::core {
namespace {

using F = WordField<Bls12381, PlainWords>;

// A cyclotomic element with no term in w. Found with PARI/GP, as (t + c w + w^2)^((p^6 - 1)(p^2 + 1)) at a
// root t of that coefficient.
Fp12<F> without_linear_term() {
  constexpr std::string_view kParts[] = {
      "110de673384efafe86c55023d192b4ce85978d0123663985d646bb988fae99a96f0039ad60cb7bf5085c8fccd038bd2b",
      "c8b3a170f55252642ef5c6c05eac831b729d1577a1391e8b46ca90eced01a3ccc37b436d5ff00425a50526b19a80dfd",
      "0",
      "0",
      "fcb973eba61a29feb9db2fc42649cd5b23fc1421eab0d971146caae768c4cd70470ecd0a08651d4a52f75663383cb25",
      "101081e9a5d220c4514bc818d7134146ef1a8bb5394195ea44c66ee2b377e6108972c99d31b34f49808834cc41d495fc",
      "3a7c477a87f7984723b317cec7bbace72dc7323f12e0efaf09770ef48ca6ed296be56525c3df165460f7f28227ae291",
      "261c5e738a714411a5b6e38b6a69fffc32ef76e0e52584297d2bb2fb90eb3517b41fad252a4ec041daaa9cf6c183520",
      "fcdd52421fd3f08b6a4d483af475ccc2c552eb4fe4909dad34c3a33b4da24aaebe117e40c735836d3718095b4bc4145",
      "dd4e810066879310b537f10601a6f84737846040f14d75a4b71c7192f502e276c8207430759f24fecbe51375804fdae",
      "9531c09ad49fe6e7de12f2fc5b00d97b011b866206933da25ea5b4118155a70a903b6ab626889456f695d628dcbe8ae",
      "bb98b01c6d725b5d118542e8dd71b594e834a065cdb7747d6da2b7eaa5a22fd08ffebef333e476dd170401b2f9ea0d0"};
  Fp12<F> f;
  for (size_t k = 0; k < 12; ++k) f[k / 2].part(k % 2) = F::constant(F::Int::from_hex(kParts[k]));
  return f;
}

TEST(Cyclotomic, SquaringAgreesWithMultiplication) {
  const Fp12<F> f = without_linear_term();
  ASSERT_TRUE(is_cyclotomic(f));
  Fp12<F> squared = f;
  cyclotomic_square(squared);
  EXPECT_TRUE(equal(squared, f * f));
  EXPECT_FALSE(equal(squared, f));
}

TEST(Cyclotomic, DegenerateElementsDecompressAndHarmNoOther) {
  const Fp12<F> special = without_linear_term();
  const Fp12<F> ordinary = special * special;
  ASSERT_TRUE(is_zero(special[1]));
  ASSERT_FALSE(is_zero(ordinary[1]));

  const Fp12<F> whole[] = {ordinary, Fp12<F>::one(), special, ordinary};
  Fp12<F> compressed[4];
  for (size_t n = 0; n < 4; ++n) {
    compressed[n] = whole[n];
    compressed[n][0] = compressed[n][3] = ordinary[5];
  }
  decompress(compressed);
  for (size_t n = 0; n < 4; ++n) EXPECT_TRUE(equal(compressed[n], whole[n])) << n;
}

}  // namespace
}  // namespace pairlane::core
