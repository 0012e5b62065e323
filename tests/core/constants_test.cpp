// What the parameter files state, against its definition.
#include <gtest/gtest.h>

#include "core/curve/params/all.hpp"
#include "core/papers/tate/schedule.hpp"

namespace pairlane::core {
namespace {

using Wide = Uint<12>;

template <size_t N>
Wide widen(const Uint<N>& x) {
  Wide wide{};
  x.write(wide.word);
  return wide;
}

// It wraps.
Wide product(const Wide& a, const Wide& b) {
  Wide sum{};
  for (size_t bit = b.bit_length(); bit-- > 0;) sum = sum * 2 + a * b.bits(bit, 1);
  return sum;
}

// The polynomial at u, highest coefficient first.
template <class C>
Wide at_seed(std::initializer_list<int> coefficients) {
  Wide value{};
  for (const int c : coefficients) {
    value = product(value, widen(C::kSeed));
    if (C::kSeedIsNegative) value = Wide{} - value;
    value = c < 0 ? value - Wide{static_cast<Word>(-c)} : value + Wide{static_cast<Word>(c)};
  }
  return value;
}

template <class Schedule>
Wide multiple_walked() {
  Wide n{1};
  for (const Step step : Schedule::kSteps) {
    if (step == Step::tangent) n = n * 2;
    if (step == Step::add) n = n + Wide{1};
    if (step == Step::subtract) n = n - Wide{1};
  }
  return n;
}

template <class C>
class AteConstants : public testing::Test {};
using AteCurves =
    testing::Types<Bn254, Bls12381, Bn256Naehrig, Bn254Beuchat, Bn254Nogami, Bn258Cheung, Bn646Cheung>;
TYPED_TEST_SUITE(AteConstants, AteCurves);

TYPED_TEST(AteConstants, FollowFromTheSeed) {
  using C = TypeParam;
  const Wide walked = multiple_walked<Schedule<C>>();
  if constexpr (C::kFamily == Family::bn) {
    EXPECT_TRUE(widen(C::kP.value) == at_seed<C>({36, 36, 24, 6, 1}));
    EXPECT_TRUE(widen(C::kOrder) == at_seed<C>({36, 36, 18, 6, 1}));
    EXPECT_TRUE(walked == (C::kSeedIsNegative ? at_seed<C>({-6, -2}) : at_seed<C>({6, 2})));
  } else {
    EXPECT_TRUE(widen(C::kP.value) * 3 == at_seed<C>({1, -2, 0, 2, 0, 1, 1}));
    EXPECT_TRUE(widen(C::kOrder) == at_seed<C>({1, 0, -1, 0, 1}));
    EXPECT_TRUE(walked == at_seed<C>({-1, 0}));
  }
}

TYPED_TEST(AteConstants, GammaIsXiToTheSixthOfPMinusOne) {
  using C = TypeParam;
  using Math = Derived<C>;
  const auto exponent = C::kP.value / 6;
  auto power = Math::from_weight({1});
  for (size_t bit = exponent.bit_length(); bit-- > 0;) {
    power = Math::multiply(power, power);
    if (exponent.bits(bit, 1) != 0) power = Math::multiply(power, Math::from_weight(C::kXi));
  }
  EXPECT_TRUE(power.re == C::kGamma.re && power.im == C::kGamma.im);
  EXPECT_EQ(C::kXi.i_squared, C::kISquared);
}

TEST(Constants, BetaIsAPrimitiveCubeRootOfUnity) {
  constexpr const auto& kP = Bls12381::kP;
  EXPECT_TRUE(kP.add(kP.multiply(Bls12381::kBeta, Bls12381::kBeta), Bls12381::kBeta) == kP.negate({1}));
}

template <class C>
std::int64_t end_of_chain() {
  std::vector<std::int64_t> dictionary{1};
  const auto after = [&](std::int64_t x, ChainStep step) {
    const std::int64_t entry = dictionary.at(static_cast<size_t>(std::abs(step.entry) - 1));
    return (x << step.squarings) + (step.entry < 0 ? -entry : entry);
  };
  for (const ChainStep step : C::kSeedDictionary) dictionary.push_back(after(dictionary.back(), step));
  std::int64_t x = dictionary.back();
  for (const ChainStep step : C::kSeedChain) x = after(x, step);
  return x;
}

TEST(Constants, TheChainsReachTheSeeds) {
  EXPECT_EQ(end_of_chain<Bn254>(), Bn254::kSeed.word[0]);
  EXPECT_EQ(end_of_chain<Bn256Naehrig>(), Bn256Naehrig::kSeed.word[0]);
}

TEST(Constants, TheSchedulesAreShort) {
  EXPECT_EQ(Schedule<Bn254>::kSteps.size(), 64 + 21 + 2);
  EXPECT_EQ(Schedule<Bls12381>::kSteps.size(), 63 + 5);
  EXPECT_EQ(Schedule<Bn254Beuchat>::kSteps.size(), 64 + 6 + 2);
  EXPECT_EQ(TateSchedule<Tate512Scott>::kSteps.size(), 159 + 1);
}

TEST(Constants, TheTateExponentsFollowFromTheOrder) {
  using C = Tate512Scott;
  const Wide r = widen(C::kOrder);
  const Wide trace = Wide::from_hex("1de837e6fc2f12d71bed671250000000000077a11b6c608a43ba9563d4240e24a");
  EXPECT_TRUE(multiple_walked<TateSchedule<C>>() + Wide{1} == r);
  EXPECT_TRUE(product(widen(C::kHardExponent), r) == widen(C::kP.value) + Wide{1});
  EXPECT_TRUE(product(widen(C::kTwistCofactor), r) == widen(C::kP.value) + Wide{1} + trace);
}

}  // namespace
}  // namespace pairlane::core
