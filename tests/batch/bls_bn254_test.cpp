// BLS on bn254: its hashes, messages that are points, and the suites that it lacks.
#include "batch/points/hash_to_curve.hpp"
#include "batch/points/points.hpp"
#include "tests/batch/bls_vectors.hpp"

namespace pairlane::test {
namespace {

using bls::Hash;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
constexpr Curve kCurve = Curve::bn254;

using Svdw = CurveTest;

TEST_P(Svdw, HashesAsGnarkDoes) {
  const detail::Context context = engine.context();
  for (const KnownAnswer& answer : read_answers("bls/bn254.hash.txt")) {
    if (answer.label == "map") continue;
    const detail::Expander expander(as_text(answer.points[0]), answer.label == "sha256"
                                                                   ? detail::HashFunction::sha256
                                                                   : detail::HashFunction::keccak256);
    detail::Arena arena;
    const auto hashes =
        hash_to_curve(context, Group::g1, std::array{Bytes(answer.points[1])}, expander, arena);
    EXPECT_EQ(text(detail::Access::make<G1>(curve, words_of(context.curve, hashes[0]))), answer.expected)
        << answer.line;
  }
}

// Side by side, so that the lanes choose different candidates. The first three are the map's exceptions.
TEST_P(Svdw, MapsAsGnarkDoes) {
  std::vector<std::array<core::Word, 8>> points;
  std::vector<std::string> expected;
  for (const KnownAnswer& answer : read_answers("bls/bn254.hash.txt")) {
    if (answer.label != "map") continue;
    core::Uint<4>::from_big_endian(answer.points[0]).write(points.emplace_back().data());
    expected.push_back(answer.expected);
  }
  std::vector<core::Word*> all(points.size());
  std::ranges::transform(points, all.begin(), [](auto& point) { return point.data(); });
  engine.context().route.wide->g1.map_to_curve(all);
  ASSERT_EQ(points.size(), 19U);
  for (std::size_t k = 0; k < points.size(); ++k)
    EXPECT_EQ(text(detail::Access::make<G1>(curve, std::span<const core::Word>(points[k]))), expected[k])
        << k;
}

PAIRLANE_TEST_ON(Svdw, every_backend(kCurve));

TEST(BlsOnBn254, GivesGnarksVerdicts) {
  const Engine engine({.threads = 2, .cache_bytes = 1 << 20});
  const Batcher batcher({.threads = 1});
  const std::string keccak = "BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_POP_";
  const std::pair<const char*, bls::Suite> cases[] = {
      {"sha256", {.curve = kCurve}},
      {"keccak256", {.dst = keccak, .curve = kCurve}},
      {"keccak256", {.curve = kCurve, .hash = Hash::keccak256}},
      {"none", {.curve = kCurve, .hash = Hash::none}},
      {"compressed", {.curve = kCurve, .encoding = Encoding::gnark}}};
  for (const auto& [label, suite] : cases) {
    const Vectors vectors("bn254", label);
    const std::vector<Result<bool>> results = bls::verify(engine, suite, vectors.items);
    ASSERT_EQ(results.size(), 6U);
    EXPECT_EQ(brief_texts(results), vectors.expected) << label;
    EXPECT_EQ(bls::verify(engine, suite, vectors.items, Weights::none), results) << label;
    for (std::size_t k = 0; k < results.size(); ++k)
      EXPECT_EQ(batcher.verify(vectors.items[k], suite).get(), results[k]);
  }
  const Vectors vectors("bn254", "keccak256, one key");
  EXPECT_THAT(
      brief_texts(bls::verify(engine, {.dst = keccak, .curve = kCurve, .hash = Hash::sha256}, vectors.items)),
      ElementsAre("false"));
}

// The scheduler hashes a long tag once. The tag's hash function and scheme must outlive that.
TEST(BlsOnBn254, ALongTagKeepsWhatItNames) {
  const bls::Suite suite{.dst = std::string(300, 'x') + "_XMD:KECCAK-256_SVDW_RO_NUL_", .curve = kCurve};
  const detail::Context context = detail::Context::single(kCurve);
  detail::Arena arena;
  const auto hashes = hash_to_curve(context, Group::g1, std::array{Bytes()},
                                    detail::Expander(suite.dst, detail::HashFunction::keccak256), arena);
  const G1 signature = detail::Access::make<G1>(kCurve, words_of(context.curve, hashes[0])).multiply(5);
  const G2 key = G2::generator(kCurve).multiply(5);
  const Batcher batcher({.threads = 1});
  EXPECT_EQ(full_text(batcher.verify({key, {}, signature}, suite).get()), "true");
  EXPECT_THAT(full_text(batcher.verify({{{{key, key}, {}}}, signature}, suite).get()),
              HasSubstr("sums keys"));
}

TEST(BlsOnBn254, AMessageThatIsAPointIsValidated) {
  const G1 point = G1::generator(kCurve).multiply(3);
  const G2 key = G2::generator(kCurve).multiply(5);
  const G1 signature = point.multiply(5);
  const G1 doubled = point.multiply(10);
  const G1 infinity = G1::infinity(kCurve);
  const ByteVector message = point.encode();
  const ByteVector compressed = point.encode(Encoding::gnark, Form::compressed);
  const ByteVector zeros = infinity.encode();
  const ByteVector outside = known_point(kCurve, Group::g2, "G2 valid point plus");
  ByteVector flagged = message;  // it has the valid point's coordinates
  flagged[0] |= 0x80;
  ByteVector off_curve = message;
  off_curve.back() ^= 1;
  const std::vector<bls::Item> items{{key, flagged, signature},
                                     {key, message, signature},
                                     {key, zeros, infinity},
                                     {key, message, infinity},
                                     {key, off_curve, signature},
                                     {key, {}, signature},
                                     {outside, message, signature},
                                     {point, message, signature},
                                     {{{{key}, message}, {{key}, compressed}}, doubled}};
  std::vector<std::string> found;
  const bls::Suite suite{
      .scheme = bls::Scheme::basic, .curve = kCurve, .encoding = Encoding::gnark, .hash = Hash::none};
  for (const Result<bool>& verdict : bls::verify(Engine(), suite, items)) found.push_back(full_text(verdict));
  EXPECT_THAT(found, ElementsAre(HasSubstr("the message has the compression flag"), "true",
                                 HasSubstr("the message is infinity"), "false",
                                 HasSubstr("the message is not on the curve"),
                                 HasSubstr("the message has 0 bytes"), StartsWith("error:not_in_subgroup"),
                                 StartsWith("error"), HasSubstr("needs them all to differ")));
}

// With no cache and no sum, only a Miller loop tests a key, and a malformed item runs none.
TEST(BlsOnBn254, AKeyOutsideItsSubgroupIsFoundWithOrWithoutALoop) {
  const Vectors vectors("bn254", "sha256, one key");
  const bls::Item& valid = vectors.items.at(0);
  const ByteVector outside = known_point(kCurve, Group::g2, "G2 valid point plus");
  const bls::Item looped(outside, valid.parts[0].message, valid.signature);
  const bls::Item malformed(outside, {}, {});
  const Engine engine({.threads = 1});
  for (const std::vector<bls::Item>& items :
       {std::vector{looped}, {malformed}, {looped, valid}, {looped, looped, valid}}) {
    for (const Weights weights : {Weights::bits64, Weights::none}) {
      const auto results = bls::verify(engine, {.curve = kCurve}, items, weights);
      EXPECT_THAT(full_text(results.front()), StartsWith("error:not_in_subgroup: the key"));
      EXPECT_EQ(results.back().value_or(false), items.size() > 1);
    }
  }
}

TEST(BlsOnBn254, WhatACurveLacksIsRefused) {
  const Engine engine({.threads = 1});
  for (const bls::Suite& suite : {bls::Suite{.keys = Group::g1, .curve = kCurve},
                                  {.scheme = bls::Scheme::aug, .curve = kCurve},
                                  {.curve = kCurve, .encoding = Encoding::eip2537},
                                  {.curve = kCurve, .hash = static_cast<Hash>(4)},
                                  {.hash = Hash::keccak256},
                                  {.hash = Hash::none},
                                  {.encoding = Encoding::eip2537}})
    EXPECT_THROW(static_cast<void>(bls::verify(engine, suite, {})), std::invalid_argument);
  EXPECT_THROW(static_cast<void>(bls::SecretKey::generate(Group::g2).sign({}, {.curve = kCurve})),
               std::invalid_argument);

  bls::KeyTable table(Group::g2);
  const ByteVector key = bls::SecretKey::generate(Group::g2).public_key();
  ASSERT_TRUE(table.append(engine, std::array{Bytes(key)}).empty());
  EXPECT_THROW(
      static_cast<void>(bls::verify(engine, {.curve = kCurve}, std::array{bls::Item(table[0], {}, {})})),
      std::invalid_argument);
}

}  // namespace
}  // namespace pairlane::test
