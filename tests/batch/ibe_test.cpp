// Sakai and Kasahara's scheme, through the library.
#include "tests/batch/fixtures.hpp"
#include "tests/batch/stack_search.hpp"

#include "batch/runtime/scratch.hpp"

namespace pairlane::test {
namespace {

using ibe::MasterKey;
using ibe::Parameters;
using ibe::PrivateKey;

constexpr Curve kCurve = Curve::tate512_scott;
constexpr const char* kIdentity = "zoë@example.org";

std::string plain(const Result<SecretBytes>& result) {
  return result.ok() ? std::string(result.value().begin(), result.value().end())
                     : std::string(name(result.error().code));
}

ByteVector bytes(const std::string& text) { return {text.begin(), text.end()}; }

ByteVector with(ByteVector blob, std::size_t at, const ByteVector& part) {
  std::ranges::copy(part, &blob.at(at));
  return blob;
}

// Version 1 of each format, which must open for good.
TEST(Ibe, OpensWhatWasStored) {
  const MasterKey master = MasterKey::decode(stored("master")).value();
  EXPECT_EQ(to_hex(master.encode()), to_hex(stored("master")));
  EXPECT_EQ(master.parameters().encode(), stored("parameters"));
  EXPECT_EQ(to_hex(master.extract(kIdentity).encode()), to_hex(stored("key")));
  const PrivateKey key = PrivateKey::decode(stored("key")).value();
  EXPECT_EQ(plain(key.decrypt(stored("ciphertext"))), "a session key, or any other bytes");
  EXPECT_EQ(
      plain(key.decrypt(Parameters::decode(stored("parameters")).value().encrypt(kIdentity, bytes("new")))),
      "new");
}

TEST(Ibe, OnlyTheIdentitysKeyOpensAMessage) {
  const MasterKey master = MasterKey::generate();
  const Parameters parameters = master.parameters();
  for (const std::string& message : {std::string(), std::string(16, 'k'), std::string(100'000, '\0')}) {
    const ByteVector ciphertext = parameters.encrypt("alice", bytes(message));
    EXPECT_EQ(ciphertext.size(), message.size() + 129);
    EXPECT_NE(parameters.encrypt("alice", bytes(message)), ciphertext);
    EXPECT_TRUE(plain(master.extract("alice").decrypt(ciphertext)) == message);
    EXPECT_EQ(plain(master.extract("Alice").decrypt(ciphertext)) == message, message.empty());
    EXPECT_EQ(plain(MasterKey::generate().extract("alice").decrypt(ciphertext)) == message, message.empty());
  }
}

TEST(Ibe, ABatchGivesEachCiphertextItsOwnResultOnEveryBackend) {
  const Parameters parameters = Parameters::decode(stored("parameters")).value();
  const ByteVector good = stored("ciphertext");
  const std::vector<std::pair<ByteVector, std::string>> faults = {
      {{}, "bad_length"},
      {ByteVector(good.begin(), good.begin() + 128), "bad_length"},
      {with(good, 0, {2}), "bad_encoding"},
      {with(good, 1, ByteVector(64, 0xff)), "bad_encoding"},
      {with(good, 9, {0}), "not_on_curve"},
      {with(good, 1, known_point(kCurve, Group::g2, "G2 valid point plus a point of order 2")),
       "not_in_subgroup"},
      {with(good, 1, ByteVector(128)), "bad_input"}};
  std::vector<ByteVector> ciphertexts;
  std::vector<std::string> expected;
  for (std::size_t k = 0; k < 30; ++k) {
    expected.push_back(k % 4 == 1 && k / 4 < faults.size() ? faults[k / 4].second : std::string(k, 'm'));
    ciphertexts.push_back(k % 4 == 1 && k / 4 < faults.size()
                              ? faults[k / 4].first
                              : parameters.encrypt(kIdentity, bytes(expected[k])));
  }
  const PrivateKey key = PrivateKey::decode(stored("key")).value();
  for (const Setting& setting : every_backend(kCurve)) {
    std::vector<std::string> results;
    for (const auto& result : key.decrypt(Engine({.threads = 2, .backend = setting.backend}),
                                          std::vector<Bytes>(ciphertexts.begin(), ciphertexts.end())))
      results.push_back(plain(result));
    EXPECT_EQ(results, expected) << setting.backend;
  }
}

TEST(Ibe, DecodingSaysWhatIsWrong) {
  using testing::HasSubstr;
  const ByteVector key = stored("key");
  const ByteVector parameters = stored("parameters");
  EXPECT_THAT(PrivateKey::decode({}).error().message, HasSubstr("start with PLIBE"));
  EXPECT_THAT(PrivateKey::decode(stored("master")).error().message,
              HasSubstr("not a private key, but a master key"));
  EXPECT_THAT(PrivateKey::decode(with(key, 6, {2})).error().message, HasSubstr("version 2"));
  EXPECT_THAT(PrivateKey::decode(Bytes(key).first(100)).error().message, HasSubstr("100 bytes, not 135"));
  EXPECT_EQ(PrivateKey::decode(with(key, 7, ByteVector(64, 0xff))).error().code, ErrorCode::bad_encoding);
  EXPECT_EQ(PrivateKey::decode(with(key, 20, {0})).error().code, ErrorCode::not_on_curve);
  EXPECT_EQ(PrivateKey::decode(with(key, 7, ByteVector(128))).error().code, ErrorCode::bad_input);
  EXPECT_EQ(
      PrivateKey::decode(with(key, 7, known_point(kCurve, Group::g1, "G1 point of order 13"))).error().code,
      ErrorCode::not_in_subgroup);
  for (const std::uint8_t fill : {0, 0xff})
    EXPECT_THAT(MasterKey::decode(with(stored("master"), 27, ByteVector(20, fill))).error().message,
                HasSubstr("out of range"));
  EXPECT_EQ(Parameters::decode(with(parameters, 140, {0})).error().code, ErrorCode::not_on_curve);
  EXPECT_EQ(Parameters::decode(with(parameters, 7, ByteVector(128))).error().code, ErrorCode::bad_input);
  EXPECT_EQ(Parameters::decode(with(parameters, 300, {0})).error().code, ErrorCode::not_in_subgroup);
  EXPECT_EQ(Parameters::decode(with(parameters, 263, with(ByteVector(64), 63, {2}))).error().code,
            ErrorCode::bad_input);
}

TEST(Secrets, NoKeyIsLeftOnTheStackOrInScratchMemory) {
  const std::uint64_t of_s = word_at(stored("master"), 7 + 12);
  const std::uint64_t of_d = word_at(stored("key"), 7 + 120);
  const MasterKey master = MasterKey::decode(stored("master")).value();
  const ByteVector ciphertext = stored("ciphertext");
  const core::PairingOps& ops = detail::single_ops(kCurve);
  const auto expect_wiped = [&](const auto& work) {
    static_cast<void>(work());
    EXPECT_FALSE(is_on_the_stack(of_s) || is_on_the_stack(of_d));
    EXPECT_EQ(std::count(detail::scratch_for(ops), detail::scratch_for(ops) + ops.scratch_bytes, std::byte{}),
              ops.scratch_bytes);
  };
  expect_wiped([&] { return master.parameters(); });
  expect_wiped([&] { return master.extract(kIdentity); });
  expect_wiped([&] { return master.extract(kIdentity).decrypt(ciphertext); });

  // The search does find a point that an ordinary call has computed.
  const G1 d = G1::decode(kCurve, Bytes(master.extract(kIdentity).encode()).last(128)).value();
  const G1 again = d.multiply(1);
  EXPECT_TRUE(is_on_the_stack(of_d));
}

}  // namespace
}  // namespace pairlane::test
