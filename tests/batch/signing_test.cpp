#include "pairlane/signing.hpp"

#include "batch/runtime/scratch.hpp"
#include "tests/batch/fixtures.hpp"
#include "tests/batch/stack_search.hpp"

namespace pairlane::test {
namespace {

using bls::Scheme;
using bls::SecretKey;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Curve kCurve = Curve::bls12_381;

SecretKey key_number(std::uint8_t number, Group keys) {
  return SecretKey::derive(ByteVector(32, number), keys).value();
}

std::string verdict(const bls::Suite& suite, const bls::Item& item, Weights weights = Weights::bits64) {
  return text(bls::verify(Engine({.threads = 1}), suite, {&item, 1}, weights).front());
}

TEST(Signing, KeysSignaturesAndProofsAreBlsts) {
  const auto rows = read_answers("bls/signing.txt");
  ASSERT_GE(rows.size(), 12U);
  for (const KnownAnswer& row : rows) {
    const Group keys = row.label.starts_with("g1") ? Group::g1 : Group::g2;
    const Scheme scheme = row.label.ends_with("basic")
                              ? Scheme::basic
                              : (row.label.ends_with("aug") ? Scheme::aug : Scheme::pop);
    const SecretKey key = SecretKey::derive(row.points[0], keys, row.points[1]).value();
    EXPECT_EQ(to_hex(key.encode()), to_hex(row.points[3]));
    EXPECT_EQ(key.public_key(), row.points[4]);
    EXPECT_EQ(key.sign(row.points[2], {.scheme = scheme}), row.points[5]) << row.label;
    EXPECT_EQ(key.prove_possession(), row.points[6]) << row.label;
  }
}

TEST(Signing, BadKeysAndSeedsAreRefused) {
  EXPECT_THAT(SecretKey::derive(ByteVector(31)).error().message, HasSubstr("31 bytes, and needs 32"));
  EXPECT_TRUE(SecretKey::derive(ByteVector(32), Group::g1, ByteVector(1022)).ok());
  EXPECT_EQ(SecretKey::derive(ByteVector(32), Group::g1, ByteVector(1023)).error().code,
            ErrorCode::too_large);
  EXPECT_EQ(SecretKey::decode(ByteVector(32)).error().message, "the secret key is zero");
  EXPECT_EQ(SecretKey::decode(info(kCurve).order).error().code, ErrorCode::bad_encoding);
  EXPECT_EQ(SecretKey::decode(ByteVector(33, 1)).error().code, ErrorCode::bad_length);
  EXPECT_THROW(std::ignore = SecretKey::generate(static_cast<Group>(3)), std::invalid_argument);
  EXPECT_THROW(std::ignore = key_number(1, Group::g1).sign({}, {.keys = Group::g2}), std::invalid_argument);

  const SecretKey key = SecretKey::generate();
  EXPECT_NE(key.encode(), SecretKey::generate().encode());
  EXPECT_EQ(SecretKey::decode(key.encode()).value().public_key(), key.public_key());
}

TEST(Signing, NoKeyIsLeftOnTheStackOrInScratchMemory) {
  const ByteVector seed(32, 9);
  const auto key = std::make_unique<SecretKey>(SecretKey::derive(seed).value());
  const std::uint64_t word = word_at(key->encode(), 8);
  const auto expect_wiped = [&](const auto& work) {
    const auto result = std::make_unique<decltype(work())>(work());
    EXPECT_FALSE(is_on_the_stack(word) || is_on_the_stack(__builtin_bswap64(word)));
  };
  expect_wiped([&] { return key->encode(); });
  expect_wiped([&] { return key->public_key(); });
  expect_wiped([&] { return key->sign(seed); });
  const auto& ops = *detail::Context::single(kCurve).route.in_g2.ops;
  EXPECT_EQ(std::count(detail::scratch_for(ops), detail::scratch_for(ops) + ops.scratch_bytes, std::byte{}),
            ops.scratch_bytes);
}

class Signatures : public testing::TestWithParam<Group> {
 protected:
  // Calls back with the signature as a point.
  static void with_point(Bytes signature, const auto& use) {
    if (GetParam() == Group::g1) return use(G2::decode(kCurve, signature).value());
    use(G1::decode(kCurve, signature).value());
  }

  const Engine engine{{.threads = 1}};
  const SecretKey alice = key_number(1, GetParam()), bob = key_number(2, GetParam());
  const ByteVector alices = alice.public_key(), bobs = bob.public_key();
  const ByteVector message{1, 2, 3};
  const ByteVector outside = GetParam() == Group::g1 ? known_point(kCurve, Group::g2, "G2 outside")
                                                     : known_point(kCurve, Group::g1, "G1 outside");
};

INSTANTIATE_TEST_SUITE_P(WithKeysIn, Signatures, testing::Values(Group::g1, Group::g2));

TEST_P(Signatures, AProofOfPossessionIsNoSignatureOfTheKey) {
  const ByteVector proof = alice.prove_possession();
  const ByteVector of_key = alice.sign(alices);
  const bls::Possession proofs[] = {{alices, proof}, {bobs, proof}, {alices, of_key}, {message, proof}};
  EXPECT_THAT(texts(bls::verify_possession(engine, proofs, GetParam())),
              ElementsAre("true", "false", "false", "error:bad_length"));
  EXPECT_EQ(verdict({}, {alices, alices, proof}), "false");
}

TEST_P(Signatures, AnAggregateVerifiesUnderAllItsKeys) {
  const ByteVector first = alice.sign(message);
  const ByteVector second = bob.sign(message);
  with_point(second, [&](const auto& kept) {
    const ByteVector sum = bls::aggregate(engine, std::array<bls::SignatureView, 2>{first, kept}).value();
    EXPECT_EQ(verdict({}, {{{{alices, bobs}, message}}, sum}), "true");
    EXPECT_EQ(verdict({}, {alices, message, sum}), "false");
    EXPECT_EQ(bls::aggregate(engine, std::array<bls::SignatureView, 2>{alices, kept}).error().pair, 1);
  });
  ByteVector compressed(outside.begin(), outside.begin() + std::ssize(outside) / 2);
  compressed[0] |= 0x80;
  const Error error = bls::aggregate(engine, std::array<bls::SignatureView, 2>{first, compressed}).error();
  EXPECT_EQ(error.code, ErrorCode::not_in_subgroup);
  EXPECT_EQ(error.pair, 1);
  EXPECT_EQ(bls::aggregate(engine, {}).error().code, ErrorCode::bad_input);
}

TEST_P(Signatures, KeptOnesAreVerified) {
  for (const Weights weights : {Weights::bits64, Weights::none}) {
    with_point(alice.sign(message), [&](const auto& kept) {
      EXPECT_EQ(verdict({}, {alices, message, kept}, weights), "true");
      EXPECT_EQ(verdict({}, {bobs, message, kept}, weights), "false");
      const auto infinity = kept + -kept;
      EXPECT_EQ(verdict({}, {alices, message, infinity}, weights), "false");
      EXPECT_EQ(verdict({}, {kept, message, kept}, weights), "error:bad_input");
    });
  }
}

TEST_P(Signatures, UncompressedOnesAreTakenOnlyWhereTheSuiteSaysSo) {
  const bls::Suite either{.uncompressed_signatures = true};
  const ByteVector compressed = alice.sign(message);
  const ByteVector whole = alice.sign(message, {}, Form::uncompressed);
  EXPECT_EQ(verdict({}, {alices, message, whole}), "error:bad_length");
  EXPECT_EQ(verdict(either, {alices, message, whole}), "true");
  EXPECT_EQ(verdict(either, {alices, message, compressed}), "true");
  EXPECT_EQ(verdict(either, {bobs, message, whole}), "false");
  EXPECT_EQ(verdict(either, {alices, message, outside}), "error:not_in_subgroup");
  EXPECT_EQ(verdict(either, {alices, message, outside}, Weights::none), "error:not_in_subgroup");
}

}  // namespace
}  // namespace pairlane::test
