// Scalars, their splits, and the multiples that they give.
#include <random>

#include "batch/points/multi_scalar.hpp"
#include "batch/support/bytes.hpp"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

using core::Scalar256;

class Scalars : public CurveTest {
 protected:
  // Long runs of ones and zeros reach the carries.
  std::vector<Scalar256> edges_and_runs(std::size_t count) {
    const Scalar256 r = spec.scalars->value;
    std::vector<Scalar256> all{{}, {1}, r - Scalar256{1}, r, r / 2, Scalar256{} - Scalar256{1}};
    while (all.size() < count) {
      Scalar256& value = all.emplace_back();
      for (std::size_t bit = 0; bit < 256; bit += random() % 64)
        value.set_bits(bit, core::low_bits(random() % 48));
    }
    return all;
  }

  const core::CurveSpec& spec = detail::spec_of(curve);
  const Scalar zero{curve, 0}, one{curve, 1};
  std::mt19937_64 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

TEST_P(Scalars, FormAField) {
  Scalar previous(curve, 3);
  for (const Scalar256& value : edges_and_runs(300)) {
    const Scalar a = Scalar::reduce(curve, value.big_endian());
    const Scalar b = std::exchange(previous, a);
    EXPECT_EQ(a * a.inverse(), a.is_zero() ? zero : one);
    EXPECT_EQ((a + b) * (a - b), a * a - b * b);
    EXPECT_EQ(a + -a, zero);
    EXPECT_EQ(Scalar::decode(curve, a.encode()).value(), a);
    EXPECT_EQ(Scalar::decode(curve, a.inverse().encode()).value(), a.inverse());
  }
  EXPECT_EQ(zero.inverse(), zero);
  EXPECT_EQ(Scalar(curve, 6) * Scalar(curve, 7), Scalar(curve, 42));
  EXPECT_NE(Scalar::random(curve), Scalar::random(curve));
}

TEST_P(Scalars, ActOnTheGroups) {
  const Scalar a = Scalar::random(curve);
  const Scalar b = Scalar::random(curve);
  EXPECT_EQ(pair(G1::generator(curve).multiply(a), G2::generator(curve).multiply(b)), generator.power(a * b));
}

TEST_P(Scalars, AreDecodedStrictlyAndReducedFromAnyLength) {
  EXPECT_EQ(Scalar::decode(curve, info(curve).order).error().code, ErrorCode::bad_encoding);
  EXPECT_EQ(Scalar::decode(curve, info(curve).order.first(31)).error().code, ErrorCode::bad_length);
  ByteVector bytes;
  for (Scalar expected = zero; bytes.size() < 100;
       expected = expected * Scalar(curve, 256) + Scalar(curve, 0xff)) {
    ASSERT_EQ(Scalar::reduce(curve, bytes), expected) << bytes.size();
    bytes.push_back(0xff);
  }
}

TEST_P(Scalars, AreOfOneCurve) {
  const Scalar foreign(curve == Curve::bn254 ? Curve::bls12_381 : Curve::bn254, 1);
  EXPECT_NE(one, foreign);
  EXPECT_THROW(static_cast<void>(one + foreign), std::invalid_argument);
  EXPECT_THROW(static_cast<void>(one * foreign), std::invalid_argument);
  EXPECT_THROW(static_cast<void>(p(1).multiply(foreign)), std::invalid_argument);
  EXPECT_THROW(static_cast<void>(generator.power(foreign)), std::invalid_argument);
  EXPECT_THROW(Scalar(curves()[2].curve, 1), std::invalid_argument);
}

TEST_P(Scalars, SplitWithinTheirBounds) {
  for (const Scalar256& value : edges_and_runs(20'000)) {
    for (const Group group : {Group::g1, Group::g2}) {
      const core::SplitScalar bound = spec.scalars->of(group).split(value);
      const core::SplitScalar tight = detail::split_var(spec, group, value);
      for (std::size_t k = 0; k < 4; ++k) ASSERT_LE(tight.bits[k], bound.bits[k]);
    }
  }
}

// The backends' own multiplication uses no endomorphism.
TEST_P(Scalars, OfEveryLengthGiveThePlainMultiple) {
  std::vector<ByteVector> scalars;
  for (std::size_t length = 1; length <= 34; ++length) scalars.emplace_back(length, 0xff);
  for (const Scalar256& value : edges_and_runs(30)) scalars.push_back(copy_of(value.big_endian()));
  const auto expect_plain = [&]<Group kGroup>(const Point<kGroup>& point, Bytes scalar) {
    const auto plain = detail::single_ops(curve).of(kGroup).multiply;
    EXPECT_EQ(detail::Access::words(point.multiply(scalar)),
              detail::multiplied(plain, detail::Access::words(point), scalar))
        << to_hex(scalar);
  };
  for (const ByteVector& scalar : scalars) {
    expect_plain(p(1), scalar);
    expect_plain(q(1), scalar);
  }
  EXPECT_TRUE(p(1).multiply(Bytes()).is_infinity());
}

PAIRLANE_TEST_ON(Scalars, (std::vector<Setting>{{Curve::bn254, "auto"}, {Curve::bls12_381, "auto"}}));

}  // namespace
}  // namespace pairlane::test
