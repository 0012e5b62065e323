#include "core/base/inverse.hpp"

#include <gtest/gtest.h>

#include <random>

#include "core/curve/params/bls12_381.hpp"
#include "core/curve/params/bn254.hpp"

namespace pairlane::core {
namespace {

template <class C>
class Inverse : public testing::Test {
 protected:
  using Int = typename C::Int;

  static bool inverts(const Int& x) {
    const Int inverse = Inverter<C::kWords>::invert(C::kP, x);
    return inverse < C::kP.value && C::kP.multiply(x, inverse) == Int{1};
  }
};

using Curves = testing::Types<Bn254, Bls12381>;
TYPED_TEST_SUITE(Inverse, Curves, );

TYPED_TEST(Inverse, OfPowersOfTwoAndTheirNeighbours) {
  constexpr const auto& kP = TypeParam::kP;
  typename TypeParam::Int power{2};
  for (size_t bit = 1; bit < kP.value.bit_length(); ++bit, power = kP.add(power, power)) {
    for (const auto& x : {power, kP.add(power, kP.negate({1})), kP.add(power, {1})}) {
      ASSERT_TRUE(this->inverts(x)) << bit;
      ASSERT_TRUE(this->inverts(kP.negate(x))) << bit;
    }
  }
}

TYPED_TEST(Inverse, OfRandomValues) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    typename TypeParam::Int x;
    for (Word& word : x.word) word = random();
    ASSERT_TRUE(this->inverts(TypeParam::kP.multiply({1}, x))) << round;
  }
}

TYPED_TEST(Inverse, ZerosStayZeroAndHarmNoOther) {
  using Value = typename TypeParam::Int;
  EXPECT_TRUE(Inverter<TypeParam::kWords>::invert(TypeParam::kP, {}).is_zero());
  for (unsigned zeros = 0; zeros < 16; ++zeros) {
    Value values[4];
    for (Word k = 0; k < 4; ++k) values[k] = {(zeros >> k & 1) != 0 ? 0 : k + 2};
    Inverter<TypeParam::kWords>::invert_each(TypeParam::kP, values);
    for (Word k = 0; k < 4; ++k) {
      EXPECT_TRUE(values[k] == ((zeros >> k & 1) != 0 ? Value{} : TypeParam::kP.reciprocal(k + 2))) << zeros;
    }
  }
}

}  // namespace
}  // namespace pairlane::core
