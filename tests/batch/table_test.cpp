// The table of protocols, and the engine that a server runs it with.
#include <gmock/gmock.h>

#include "batch/embed.hpp"
#include "tests/support/samples.hpp"

namespace pairlane::detail {
namespace {

using Prepared = std::shared_ptr<const PreparedProtocol>;

Prepared prepare(const SliceEngine& engine, const Parameters& parameters) {
  Monitor monitor;
  const auto key = BatchKey::of(parameters, kAutoBackend, 0);
  const Prepared kept = engine.find(key, monitor);
  return kept != nullptr ? kept : engine.prepare(key, parameters, monitor);
}

Prepared prepare_tag(const SliceEngine& engine, const std::string& tag) {
  return prepare(engine, parameters_of(bls::Suite{.dst = tag}, Weights::bits64));
}

TEST(Table, AKeyIsPreparedOnceAndOutlivesItsBytes) {
  const test::Samples samples("groth16-bn254", 3, [](std::size_t k) { return k == 1 ? 1 : 0; });
  const SliceEngine engine(1 << 20, {});
  const Prepared first = prepare(engine, parameters_of(groth16::EncodedKey(samples.key()), Weights::none));
  const groth16::EncodedKey key = samples.key();
  const Parameters parameters = parameters_of(key, Weights::bits64);
  EXPECT_EQ(prepare(engine, parameters), first);

  Records jobs;
  for (const groth16::Proof& proof : test::Samples::proofs(samples.rows)) add_job(parameters, proof, jobs);
  const Error unread{ErrorCode::bad_input, "unread"};
  jobs.close(unread);
  Monitor monitor;
  EXPECT_EQ(engine.run(BatchKey::of(parameters, kAutoBackend, 0), *first, jobs, monitor),
            (std::vector<Answer>{true, false, true, unread}));
}

TEST(Table, AKeyThatWasAllowedDoesNotPassForOneThatWasNot) {
  groth16::EncodedKey key = test::Samples("groth16-bn254", 1, [](std::size_t) { return 0; }).key();
  key.delta = key.gamma;
  key.allow_forgeable = true;
  const SliceEngine engine(1 << 20, {});
  EXPECT_NE(prepare(engine, parameters_of(key, Weights::bits64)), nullptr);
  key.allow_forgeable = false;
  EXPECT_THROW(prepare(engine, parameters_of(key, Weights::bits64)), std::invalid_argument);
}

TEST(Table, TheDigestSeesWhereEachFieldEnds) {
  const auto digest = [](const ByteVector& alpha, const ByteVector& beta) {
    const groth16::EncodedKey key{Curve::bn254, Encoding::standard, alpha, beta, {}, {}, {}};
    return BatchKey::of(parameters_of(key, Weights::bits64), kAutoBackend, 0).parameters;
  };
  EXPECT_EQ(digest({1, 2}, {3}), digest({1, 2}, {3}));
  EXPECT_NE(digest({1, 2}, {3}), digest({1}, {2, 3}));
}

TEST(Table, PreparedParametersStayWithinTheBudget) {
  const SliceEngine engine(10'000, {});
  const Prepared small = prepare_tag(engine, "small");
  const Parameters setup = parameters_of(kzg::ethereum_setup(), Weights::bits64);  // its lines are too large
  EXPECT_NE(prepare(engine, setup), prepare(engine, setup));
  EXPECT_EQ(prepare_tag(engine, std::string(1 << 20, 'h'))->bytes, 32U);
  EXPECT_EQ(prepare_tag(engine, "small"), small);
  for (int tag = 0; tag < 30; ++tag) prepare_tag(engine, std::to_string(tag));
  EXPECT_NE(prepare_tag(engine, "small"), small);
}

TEST(Table, ALongTagKeepsItsSchemeAndItsHashes) {
  const Engine engine({.threads = 1});
  const bls::Suite suite{.dst = std::string(300, 'x') + "_NUL_"};
  const ByteVector key = G1::generator(Curve::bls12_381).encode(Encoding::standard, Form::compressed);
  const ByteVector signature =
      bls::hash_to_g2(engine, std::array{Bytes()}, suite.dst)[0].encode(Encoding::standard, Form::compressed);
  const Parameters parameters = parameters_of(suite, Weights::none);
  Records jobs;
  add_job(parameters, bls::Item(key, {}, signature), jobs);
  add_job(parameters, bls::Item({{{key, key}, {}}}, signature), jobs);
  const std::vector<Answer> answers = bind_protocol(engine, parameters)(jobs);
  EXPECT_EQ(answers[0], Answer(true));
  EXPECT_TRUE(std::holds_alternative<Error>(answers[1]));
}

}  // namespace
}  // namespace pairlane::detail
