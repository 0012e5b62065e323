#include "batch/protocols/bls/bls.hpp"
#include "batch/points/hash_to_curve.hpp"
#include "batch/points/points.hpp"
#include "batch/runtime/cache.hpp"
#include "tests/batch/bls_vectors.hpp"

namespace pairlane::test {
namespace {

using Strings = std::vector<std::string>;
using bls::Scheme;
using testing::ElementsAre;
constexpr Curve kCurve = Curve::bls12_381;
constexpr const char* kBasicDst = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";
constexpr const char* kAugDst = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_AUG_";

ByteVector compressed(const auto& point) { return point.encode(Encoding::standard, Form::compressed); }

using Hashes = CurveTest;

TEST_P(Hashes, AreThoseOfBlst) {
  for (const KnownAnswer& answer : read_answers("bls/hash.txt")) {
    const Group group = answer.label.starts_with("g1") ? Group::g1 : Group::g2;
    const std::string dst(answer.points[0].begin(), answer.points[0].end());
    const Bytes message = answer.points[1];
    detail::Arena arena;
    const detail::Context context = engine.context();
    const auto words = words_of(
        context.curve, hash_to_curve(context, group, {&message, 1}, detail::Expander(dst), arena)[0]);
    EXPECT_EQ(group == Group::g1 ? text(detail::Access::make<G1>(curve, words))
                                 : text(detail::Access::make<G2>(curve, words)),
              answer.expected)
        << answer.label;
  }
}

// No hash is known to give these: u = 0, where the map has its exception, and u and -u, whose images cancel.
TEST_P(Hashes, MapExceptionalElements) {
  const detail::Context context = engine.context();
  for (const Group group : {Group::g1, Group::g2}) {
    const core::GroupOps& ops = context.route.wide->of(group);
    const std::size_t words = context.curve.point_words(group);
    std::vector<std::vector<core::Word>> points(3, std::vector<core::Word>(words));
    points[1][0] = points[2][words / 2] = 5;
    context.curve.negate_point(group, points[2].data());
    std::rotate(points[2].begin(), points[2].begin() + static_cast<std::ptrdiff_t>(words / 2),
                points[2].end());
    const std::vector<core::Word*> all{points[0].data(), points[1].data(), points[2].data()};
    ops.map_to_curve(all);

    core::Validity validity = core::Validity::not_on_curve;
    ops.check_curve(std::vector<core::PointCheck>{{all[0], &validity}});
    EXPECT_EQ(validity, core::Validity::valid);
    EXPECT_FALSE(core::all_zero(all[0], words));
    ops.sum_into_subgroup(std::vector<core::Sum>{{std::span(all).subspan(1), all[0]}});
    EXPECT_TRUE(core::all_zero(all[0], words));
  }
}

PAIRLANE_TEST_ON(Hashes, every_backend(kCurve));

TEST(Bls, GivesTheKnownVerdictsInABatchAndAlone) {
  const Engine engine({.threads = 2});
  for (const char* name :
       {"mixed", "variants", "cancel_distinct_messages", "cancel_same_message", "swapped"}) {
    const Vectors vectors(name);
    const std::vector<Result<bool>> results = bls::verify(engine, vectors.items);
    EXPECT_EQ(brief_texts(results), vectors.expected) << name;
    for (std::size_t k = 0; k < results.size(); k += vectors.expected[k] == "error" ? 1 : 3)
      EXPECT_THAT(bls::verify(engine, {&vectors.items[k], 1}), ElementsAre(results[k])) << name << ' ' << k;
  }
}

TEST(Bls, SaysWhenAPointIsUncompressed) {
  const Engine engine({.threads = 1});
  for (const Group group : {Group::g1, Group::g2}) {
    const auto secret = bls::SecretKey::generate(group);
    const std::array keys{secret.public_key(), secret.public_key(Form::uncompressed)};
    const std::array signatures{secret.sign({}), secret.sign({}, {}, Form::uncompressed)};
    const auto results = bls::verify(
        engine, std::array{bls::Item(keys[1], {}, signatures[0]), bls::Item(keys[0], {}, signatures[1])});
    EXPECT_THAT(full_text(results[0]),
                testing::ContainsRegex("the key .*it is an uncompressed " + detail::label(group)));
    EXPECT_THAT(full_text(results[1]), testing::ContainsRegex("the signature .*it is an uncompressed G"));
  }
}

// A test of the weighted sum alone would miss it one time in 13.
TEST(Bls, NeverMissesAPartOfOrder13) {
  const Vectors vectors("order13");
  const Engine engine({.threads = 1});
  for (int run = 0; run < 40; ++run)
    ASSERT_EQ(brief_texts(bls::verify(engine, vectors.items)), vectors.expected);
}

TEST(Bls, AppliesTheSchemeThatTheTagOrTheCallerNames) {
  const Engine engine({.threads = 2, .cache_bytes = 1 << 20});
  for (const auto& [name, dst, scheme] :
       {std::tuple("basic", kBasicDst, Scheme::basic), std::tuple("aug", kAugDst, Scheme::aug)}) {
    const Vectors vectors(name);
    EXPECT_EQ(texts(bls::verify(engine, vectors.items, dst, Weights::none)), vectors.expected);

    // Enough to fold, and by now with keys from the cache.
    std::vector<bls::Item> items;
    Strings expected;
    for (std::size_t k = 0; k < 5 * vectors.items.size(); ++k) {
      items.push_back(vectors.items[k % vectors.items.size()]);
      expected.push_back(vectors.expected[k % vectors.items.size()]);
    }
    EXPECT_EQ(texts(bls::verify(engine, {.scheme = scheme}, items)), expected);
  }
  const Vectors basic("basic");
  EXPECT_EQ(texts(bls::verify(engine, {.dst = kBasicDst, .scheme = Scheme::pop}, basic.items)),
            Strings(6, "true"));
  EXPECT_EQ(bls::verify(engine, basic.items, kBasicDst)[2].error().pair, 2U);
  EXPECT_EQ(texts(bls::verify(engine, basic.items, {}, Weights::bits128)), Strings(6, "false"));
}

TEST(Bls, ReadsTheSchemeFromTheEndOfTheTag) {
  const std::pair<const char*, Scheme> cases[] = {
      {"", Scheme::pop},
      {"_", Scheme::pop},
      {"NUL_", Scheme::pop},
      {"APP_NUL", Scheme::pop},
      {"APP_NUL_V1_", Scheme::pop},
      {"APP_AUGUST_", Scheme::pop},
      {"APP_NUL_", Scheme::basic},
      {"APP_NUL_AUG_", Scheme::aug},
      {"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL:version=2_", Scheme::basic}};
  for (const auto& [dst, scheme] : cases) EXPECT_EQ(detail::scheme_of({.dst = dst}), scheme) << dst;
  EXPECT_THROW(detail::require_valid({.scheme = static_cast<Scheme>(4)}), std::invalid_argument);
  EXPECT_THROW(detail::require_valid({.keys = static_cast<Group>(3)}), std::invalid_argument);
}

TEST(Bls, RefusesKeysOfAnotherGroupThanTheOnePinned) {
  const Engine engine({.threads = 1});
  const Vectors vectors("variants");
  const std::vector<KnownAnswer> known = read_answers("bls/variants.txt");
  for (const auto& [group, label] : {std::pair(Group::g1, "g1"), std::pair(Group::g2, "g2")}) {
    const Strings verdicts = texts(bls::verify(engine, {.keys = group}, vectors.items));
    for (std::size_t k = 0; k < known.size(); ++k)
      EXPECT_EQ(verdicts[k], known[k].label.starts_with(label) ? known[k].expected : "error:bad_length") << k;
  }
}

class Signer : public testing::Test {
 protected:
  [[nodiscard]] ByteVector sign(std::uint64_t secret,
                                std::string_view dst = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_") const {
    return compressed(bls::hash_to_g2(engine, std::vector<Bytes>{message}, dst).front().multiply(secret));
  }
  [[nodiscard]] std::string verdict(const bls::Item& item, std::string_view dst = {}) const {
    return full_text(bls::verify(engine, {&item, 1}, dst).front());
  }

  const Engine engine{{.threads = 1}};
  const ByteVector message{1, 2, 3};
  const G1 two = G1::generator(kCurve).multiply(2);
  const G1 three = G1::generator(kCurve).multiply(3);
  const ByteVector two_bytes = compressed(two);
  const ByteVector infinity = compressed(G1::infinity(kCurve));
  const ByteVector by_two = sign(2);
  const ByteVector by_five = sign(5);
};

TEST_F(Signer, TakesKeptKeysBesideBytes) {
  EXPECT_EQ(verdict({two, message, by_two}), "true");
  EXPECT_EQ(verdict({three, message, by_two}), "false");
  EXPECT_EQ(verdict({{{{two_bytes, three}, message}}, by_five}), "true");
  const G1 foreign = G1::generator(Curve::bn254);
  EXPECT_THROW(static_cast<void>(verdict({foreign, message, by_two})), std::invalid_argument);
}

TEST_F(Signer, PutsAKeptKeyOfEitherGroupBeforeItsMessage) {
  const auto augmented = [&](const auto& key) {
    ByteVector bytes = compressed(key);
    bytes.insert(bytes.end(), message.begin(), message.end());
    return bytes;
  };
  const G2 two_in_g2 = G2::generator(kCurve).multiply(2);
  const ByteVector in_g2 =
      compressed(bls::hash_to_g2(engine, std::vector<Bytes>{augmented(two)}, kAugDst)[0].multiply(2));
  const ByteVector in_g1 = compressed(bls::hash_to_g1(engine, std::vector<Bytes>{augmented(two_in_g2)},
                                                      "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_AUG_")[0]
                                          .multiply(2));
  const std::vector<bls::Item> items{
      {two, message, in_g2}, {two_in_g2, message, in_g1}, {three, message, in_g2}};
  EXPECT_THAT(texts(bls::verify(engine, {.scheme = Scheme::aug}, items)),
              ElementsAre("true", "true", "false"));
}

TEST_F(Signer, TakesAnyDst) {
  for (const std::string& dst : {std::string("x"), std::string("a\0b", 3), std::string(1000, 'd')}) {
    const ByteVector signature = sign(2, dst);
    EXPECT_EQ(verdict({two, message, signature}, dst), "true");
    EXPECT_EQ(verdict({two, message, signature}), "false");
  }
  EXPECT_THROW(static_cast<void>(sign(2, "")), std::invalid_argument);
}

TEST_F(Signer, FollowsEthereumsRulesForInfinity) {
  const ByteVector no_signature = compressed(G2::infinity(kCurve));
  const G1 minus_two = -two;
  const G1 kept_infinity = G1::infinity(kCurve);
  EXPECT_EQ(verdict({two, message, no_signature}), "false");
  EXPECT_EQ(verdict({infinity, message, no_signature}), "error:bad_input: the key is infinity");
  EXPECT_EQ(verdict({kept_infinity, message, no_signature}), "error:bad_input: the key is infinity");
  EXPECT_EQ(verdict({{{{two, infinity, three}, message}}, by_five}), "error:bad_input: key 2 is infinity");
  EXPECT_EQ(verdict({{{{two, minus_two}, message}}, no_signature}),
            "error:bad_input: the keys sum to infinity");
  // These equations hold, but say nothing of the message.
  const char* const cancel = "error:bad_input: the keys of this message sum to infinity";
  const ByteVector other{4};
  const G1 minus_five = -(two + three);
  EXPECT_EQ(verdict({{{{two}, message}, {{minus_two}, message}}, no_signature}), cancel);
  EXPECT_EQ(verdict({{{{two, three}, other}, {{two}, message}, {{minus_five}, other}}, by_two}), cancel);
  EXPECT_EQ(verdict({{{{two}, message}, {{minus_two}, message}, {{two}, message}}, by_two}), "true");
  const bls::Item among_parts({{{two}, message}, {{infinity}, message}}, by_two);
  EXPECT_EQ(bls::verify(engine, {&among_parts, 1}).front().error().pair, 1U);
}

TEST_F(Signer, NamesTheLeftmostFault) {
  const ByteVector outside = known_point(kCurve, Group::g1, "G1 valid point plus");
  ByteVector outside_key(outside.begin(), outside.begin() + 48);
  outside_key[0] |= 0x80;
  const ByteVector uncompressed = two.encode();
  const ByteVector tiny{1};
  const G2 other_group = G2::generator(kCurve);
  EXPECT_EQ(verdict({{{{two, outside_key, tiny}, message}}, tiny}),
            "error:not_in_subgroup: key 2 is on the curve but not in the order-r subgroup");
  EXPECT_EQ(verdict({tiny, message, by_two}),
            "error:bad_length: the key has 1 byte, not the 48 of a compressed G1 point");
  EXPECT_EQ(verdict({two, message, two_bytes}),
            "error:bad_length: the signature has 48 bytes, not the 96 of a compressed G2 point");
  EXPECT_EQ(verdict({{{{two, uncompressed}, message}}, by_two}),
            "error:bad_length: key 2 has 96 bytes, not the 48 of a compressed G1 point; it is an "
            "uncompressed G1 point");
  EXPECT_EQ(verdict({{{{two, other_group}, message}}, by_two}),
            "error:bad_length: key 2 has 96 bytes, not the 48 of a compressed G1 point");
  EXPECT_EQ(verdict({{}, by_two}), "error:bad_input: the signature has no key and message");
  EXPECT_EQ(verdict({{{{}, message}}, by_two}), "error:bad_input: the message has no key");
}

TEST_F(Signer, TakesKeysUpToTheLimit) {
  const ByteVector signature = sign(2 * kMaxPairsPerJob);
  bls::Item item({{std::vector<bls::KeyView>(kMaxPairsPerJob, two), message}}, signature);
  EXPECT_EQ(verdict(item), "true");
  item.parts[0].keys.emplace_back(two);
  EXPECT_THAT(verdict(item), testing::StartsWith("error:too_large"));
}

TEST(Bls, CachesOnlyValidKeysAndWithinTheBound) {
  const Vectors vectors("mixed");
  const detail::Context plain = detail::Context::single(kCurve);
  for (const std::size_t capacity : {8'000, 1'000'000}) {
    detail::Cache cache(capacity);
    const detail::Context context(plain.curve, plain.route, detail::Comparing::allowed, nullptr, &cache);
    for (int call = 0; call < 2; ++call)
      EXPECT_EQ(brief_texts(verify_signatures(context, {}, vectors.items, Weights::bits64)),
                vectors.expected);
    EXPECT_THAT(cache.bytes(), testing::AllOf(testing::Gt(capacity / 20), testing::Le(capacity)));
  }
}

// 96 bytes are an uncompressed point of G1 as well as a compressed one of G2.
TEST(Bls, ACachedPointNeverStandsInForAnotherGroups) {
  const Engine engine({.threads = 1, .cache_bytes = 1 << 20});
  const ByteVector g2 = compressed(G2::generator(kCurve));
  const ByteVector g1 = compressed(G1::generator(kCurve));
  const bls::Item item(g2, {}, g1);
  EXPECT_THAT(texts(bls::verify(engine, {&item, 1})), ElementsAre("false"));
  const groth16::EncodedKey key{kCurve, Encoding::standard, g2, g2, g2, g2, {g1}};
  EXPECT_EQ(groth16::Key::prepare(engine, key).error().code, ErrorCode::bad_encoding);
}

}  // namespace
}  // namespace pairlane::test
