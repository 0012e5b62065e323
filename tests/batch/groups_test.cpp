// The group laws and bilinearity, through the single calls.
#include <random>

#include "batch/api/generate.hpp"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

class Groups : public CurveTest {
 protected:
  ByteVector random_scalar(std::size_t size) {
    ByteVector scalar(size);
    for (std::uint8_t& byte : scalar) byte = static_cast<std::uint8_t>(random());
    return scalar;
  }

  template <Group kGroup>
  void expect_group_law() {
    const auto g = Point<kGroup>::generator(curve);
    const auto zero = Point<kGroup>::infinity(curve);
    const auto a = g.multiply(random_scalar(32));
    EXPECT_FALSE(a.is_infinity());
    EXPECT_NE(a, -a);
    EXPECT_EQ(a + zero, a);
    EXPECT_EQ(zero + zero, zero);
    EXPECT_EQ(-zero, zero);
    EXPECT_TRUE((a + -a).is_infinity());
    EXPECT_EQ(a + a + a, a.multiply(3));
    EXPECT_EQ(a + g - a, g);
    EXPECT_EQ(a.multiply(Bytes()), zero);
    EXPECT_EQ(zero.multiply(7), zero);
    EXPECT_EQ(a.multiply(info(curve).order), zero);
    EXPECT_EQ(a.multiply(ByteVector{1, 0, 0, 0, 0, 0, 0, 0, 0}), a.multiply(~std::uint64_t{0}) + a);
    EXPECT_EQ(Point<kGroup>::decode(curve, a.encode()).value(), a);
    EXPECT_EQ(Point<kGroup>::decode(curve, zero.encode()).value(), zero);
  }

  std::mt19937 random{1};
};

TEST_P(Groups, G1IsAGroupOfOrderR) { expect_group_law<Group::g1>(); }
TEST_P(Groups, G2IsAGroupOfOrderR) { expect_group_law<Group::g2>(); }

TEST_P(Groups, GtIsAGroupOfOrderR) {
  const Gt a = generator.power(random_scalar(32));
  EXPECT_FALSE(a.is_one());
  EXPECT_EQ(a * Gt::one(curve), a);
  EXPECT_TRUE((a * a.inverse()).is_one());
  EXPECT_EQ(a * a * a, a.power(3));
  EXPECT_TRUE(a.power(info(curve).order).is_one());
  EXPECT_EQ(Gt::decode(curve, a.encode()).value(), a);
}

TEST_P(Groups, GtDecodingIsStrict) {
  const std::size_t size = info(curve).gt_bytes;
  ByteVector two = Gt::one(curve).encode();
  EXPECT_EQ(to_hex(two), std::string(2 * size - 1, '0') + "1");
  two.back() = 2;
  EXPECT_EQ(text(Gt::decode(curve, two)), "error:not_in_subgroup");
  EXPECT_EQ(text(Gt::decode(curve, ByteVector(size))), "error:not_in_subgroup");
  EXPECT_EQ(text(Gt::decode(curve, ByteVector(size, 0xff))), "error:bad_encoding");
  EXPECT_EQ(text(Gt::decode(curve, ByteVector(size - 1))), "error:bad_length");
}

TEST_P(Groups, ThePairingIsBilinear) {
  EXPECT_EQ(pair(G1::generator(curve), G2::generator(curve)), generator);
  for (const std::size_t size : {1, 32, 70}) {
    const ByteVector a = random_scalar(size);
    const ByteVector b = random_scalar(size);
    const G1 x = G1::generator(curve).multiply(a);
    const G2 y = G2::generator(curve).multiply(b);
    EXPECT_EQ(pair(x, y), generator.power(a).power(b));
    EXPECT_EQ(pair(x + p(1), y), pair(x, y) * pair(p(1), y));
    EXPECT_EQ(pair(x, y - q(1)), pair(x, y) * pair(x, q(1)).inverse());
  }
}

TEST_P(Groups, CurvesDoNotMix) {
  const Curve other = curve == Curve::bn254 ? Curve::bls12_381 : Curve::bn254;
  EXPECT_THROW((void)(p(0) + G1::generator(other)), std::invalid_argument);
  EXPECT_THROW((void)(generator * Gt::one(other)), std::invalid_argument);
  EXPECT_THROW((void)pair(p(0), G2::generator(other)), std::invalid_argument);
  EXPECT_THROW((void)Engine().prepare(std::vector{q(0), G2::generator(other)}), std::invalid_argument);
  const G1 point = p(0);
  const PreparedG2 prepared(G2::generator(other));
  const Pair pairs[] = {{point, prepared}};
  EXPECT_THROW((void)check(curve, pairs), std::invalid_argument);
  EXPECT_NE(G1::infinity(curve), G1::infinity(other));
}

TEST_P(Groups, GeneratedJobsDependOnTheSeedAlone) {
  const std::vector<ByteVector> jobs = random_jobs(12, 3);
  EXPECT_THAT(texts(engine.check(packed(jobs))), testing::Each("true"));
  EXPECT_THAT(texts(engine.check(packed(random_jobs(12, 1)))), testing::Each("false"));
  EXPECT_NE(random_jobs(12, 3, 2), jobs);
  const Engine portable({.threads = 2, .backend = "portable"});
  EXPECT_EQ(detail::generate_jobs(portable, curve, 1, 7, 5, 3), std::vector(jobs.begin() + 7, jobs.end()));
}

PAIRLANE_TEST_ON(Groups, every_curve());

}  // namespace
}  // namespace pairlane::test
