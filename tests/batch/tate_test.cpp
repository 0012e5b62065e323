// Scott's compression, blinding and hashing.
#include "batch/api/calls.hpp"
#include "batch/protocols/tate/scott.hpp"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

constexpr Curve kCurve = Curve::tate512_scott;
using tate::Compressed;

class Tate : public CurveTest {};
PAIRLANE_TEST_ON(Tate, (std::vector<Setting>{{kCurve, "auto"}}));

TEST_P(Tate, CompressedPairingsAreTheKnownOnes) {
  for (const KnownAnswer& known : known_answers("tate512-scott", "compressed")) {
    const std::vector<Pair> pairs = as_pairs(known.points);
    const Compressed value(product(kCurve, pairs).value());
    EXPECT_EQ(to_hex(value.encode()), known.expected) << known.label;
    EXPECT_EQ(Compressed::decode(value.encode()).value(), value);
  }
}

TEST_P(Tate, CompressionCommutesWithPowersAndForgetsTheSign) {
  const Compressed g(generator);
  for (const ByteVector& exponent : {ByteVector{}, ByteVector{0}, ByteVector{1}, ByteVector{2},
                                     ByteVector{0, 0x80, 1}, ByteVector(70, 0xff), ByteVector(20, 0x5a)})
    EXPECT_EQ(g.power(exponent), Compressed(generator.power(exponent))) << to_hex(exponent);
  EXPECT_EQ(Compressed(generator.inverse()), g);
  EXPECT_NE(g.power(ByteVector{2}), g);
}

TEST_P(Tate, CompressedDecodingIsStrict) {
  const auto code = [](const ByteVector& bytes) { return Compressed::decode(bytes).error().code; };
  EXPECT_EQ(code(generator.encode()), ErrorCode::bad_length);
  EXPECT_EQ(code(ByteVector(64, 0xff)), ErrorCode::bad_encoding);
  EXPECT_EQ(code(ByteVector(64)), ErrorCode::not_in_subgroup);  // the trace of i
  EXPECT_EQ(code(ByteVector(64, 1)), ErrorCode::not_in_subgroup);
}

TEST_P(Tate, BlindingChangesNoValue) {
  for (const tate::Blinding blinding :
       {tate::Blinding{}, {.points = true}, {.miller_variable = true}, {true, true}}) {
    EXPECT_EQ(text(tate::pair(p(1), q(2), blinding)), generator_power(logarithm(1, 2)));
    EXPECT_TRUE(tate::pair(G1::infinity(kCurve), q(2), blinding).is_one());
    EXPECT_TRUE(tate::pair(p(1), G2::infinity(kCurve), blinding).is_one());
  }
}

TEST_P(Tate, EachBlindingChangesWhatTheMillerLoopSees) {
  using core::Word;
  // The lowest words of P, of Q, and of the Miller value.
  static std::array<Word, 3> seen;
  core::PairingOps spy = detail::scott::ops();
  spy.miller = [](std::span<const core::Strand> strands, core::LoopPart part, core::Scratch scratch) {
    detail::scott::ops().miller(strands, part, scratch);
    seen = {*strands[0].walked[0].q, *strands[0].walked[0].p, *strands[0].value};
  };
  const auto changes = [&](tate::Blinding blinding) {
    const core::CurveSpec& spec = detail::spec_of(kCurve);
    detail::scott::pairing(spy, spec.g1_generator, spec.g2_generator, blinding);
    const std::array<Word, 3> before = seen;
    detail::scott::pairing(spy, spec.g1_generator, spec.g2_generator, blinding);
    return std::array{seen[0] != before[0], seen[1] != before[1], seen[2] != before[2]};
  };
  EXPECT_THAT(changes({}), testing::Each(false));
  EXPECT_THAT(changes({.points = true}), testing::Each(true));
  EXPECT_THAT(changes({.miller_variable = true}), testing::ElementsAre(false, false, true));
}

TEST_P(Tate, OtherCurvesAreMisuse) {
  EXPECT_THROW(Compressed(Gt::one(Curve::bn254)), std::invalid_argument);
  EXPECT_THROW((void)tate::pair(G1::generator(Curve::bn254), q(0), {}), std::invalid_argument);
  EXPECT_THROW((void)tate::pair(p(0), G2::generator(Curve::bn254), {true, true}), std::invalid_argument);
  EXPECT_THROW((void)tate::pair_with_hashes(Engine(), G1::generator(Curve::bn254), {}, "d"),
               std::invalid_argument);
  EXPECT_THROW((void)tate::hash_to_g2({}, ""), std::invalid_argument);
  EXPECT_NE(tate::hash_to_g2({}, std::string(256, 'd')), tate::hash_to_g2({}, std::string(257, 'd')));
}

class TateBackends : public CurveTest {};
PAIRLANE_TEST_ON(TateBackends, every_backend(kCurve));

TEST_P(TateBackends, DeferringTheCofactorChangesNoPairing) {
  std::vector<ByteVector> messages;
  std::vector<Gt> expected;
  for (const std::string message : {"", "abc", "abcd", "abcde", "abc"}) {
    const G2 hash = tate::hash_to_g2(messages.emplace_back(message.begin(), message.end()), "a test");
    EXPECT_EQ(hash, G2::decode(kCurve, stored("hash-of-" + message)).value());
    expected.push_back(pair(p(3), hash));
  }
  const Engine named({.threads = 2, .backend = GetParam().backend});
  EXPECT_EQ(
      tate::pair_with_hashes(named, p(3), std::vector<Bytes>(messages.begin(), messages.end()), "a test"),
      expected);
  EXPECT_NE(tate::hash_to_g2(messages[1], "another"), tate::hash_to_g2(messages[1], "a test"));
}

// P's lines are worked out once, and the points that share it are added first.
TEST_P(TateBackends, AFixedFirstPointMayBePrepared) {
  const std::vector<G1> fixed = {p(0), G1::infinity(kCurve)};
  const std::vector<PreparedG1> prepared = detail::prepare_points<Group::g1>(engine.context(), fixed);
  EXPECT_EQ(prepared[0].point(), fixed[0]);
  const std::vector<G2> others = {q(1), q(2), -q(1), G2::infinity(kCurve)};
  const std::vector<std::vector<Pair>> lists = {
      {{prepared[0], others[0]}},
      {{prepared[0], others[0]}, {prepared[0], others[1]}, {fixed[0], others[1]}},
      {{prepared[0], others[0]}, {prepared[0], others[2]}},
      {{prepared[1], others[0]}, {prepared[0], others[3]}}};
  EXPECT_THAT(texts(engine.product(as_jobs(lists))),
              testing::ElementsAre(generator_power(logarithm(0, 1)),
                                   generator_power(logarithm(0, 1) + 2 * logarithm(0, 2)), generator_power(0),
                                   generator_power(0)));
}

}  // namespace
}  // namespace pairlane::test
