// The verifiers in a real daemon: what shares a fold, and what is kept apart.
#include <gmock/gmock.h>

#include "batch/embed.hpp"
#include "pairlane/client.hpp"
#include "pairlane/info.hpp"
#include "pairlane/signing.hpp"
#include "service/wire/messages.hpp"
#include "tests/service/certificates.hpp"
#include "tests/service/peer.hpp"
#include "tests/support/samples.hpp"

namespace pairlane::test {
namespace {

using namespace std::chrono_literals;
using Verdicts = std::vector<Result<bool>>;

int all_true(std::size_t /*item*/) { return 0; }
int second_false(std::size_t item) { return item == 1 ? 1 : 0; }

std::pair<grpc::Status, v1::VerifyResponse> verify(Peer& peer, const v1::VerifyRequest& request) {
  grpc::ClientContext context;
  v1::VerifyResponse response;
  return {peer.stub.Verify(&context, request, &response), response};
}

Client client_named(const Daemon& daemon, const Certificates& files, const std::string& name) {
  return Client({.servers = {daemon.address()},
                 .tls = TlsOptions{files.cert("authority"), files.cert(name), files.key(name)}});
}

TEST(VerifyRpc, TheClientAgreesWithAnEngine) {
  const Daemon daemon(metered());
  const Client client({.servers = {daemon.address()}});
  const Engine engine;

  const Samples signatures("bls", 6, second_false);
  std::vector<bls::Item> items = Samples::signatures(signatures.rows);
  const G1 kept = G1::decode(Curve::bls12_381, signatures.rows[0][0]).value();
  items[0].parts[0].keys[0] = kept;
  items[2].parts.push_back({});
  items[3].signature = {};
  items[4].parts[0].keys.resize(kMaxPairsPerJob + 1, kept);
  Verdicts expected = bls::verify(engine, items);
  const Verdicts got = client.verify(items);
  EXPECT_EQ(got[4].error().code, ErrorCode::too_large);
  expected[4] = got[4];
  EXPECT_EQ(got, expected);
  EXPECT_EQ(client.verify(std::span(items).first(1), "another"), Verdicts{false});

  const Samples proved("groth16-bn254", 3, second_false);
  EXPECT_EQ(client.verify(proved.key(), Samples::proofs(proved.rows), Weights::bits128),
            (Verdicts{true, false, true}));
  const Samples opened("kzg", 3, second_false);
  EXPECT_EQ(client.verify(Samples::openings(opened.rows), opened.head[0]), (Verdicts{true, false, true}));
  EXPECT_EQ(client.verify(Samples::openings(opened.rows)), Verdicts(3, false));
  EXPECT_EQ(client.check_randomized(Curve::bn254, std::vector<Job>(2)), Verdicts(2, true));
  EXPECT_EQ(daemon.metric({"jobs_total", "kind=\"kzg\""}), 6);
  EXPECT_EQ(daemon.metric({"jobs_total", "kind=\"bls\"", "outcome=\"error\""}), 3);
}

TEST(VerifyRpc, KeptAndUncompressedSignaturesAndProofsOfPossessionAreVerified) {
  const Daemon daemon(metered());
  const Client client({.servers = {daemon.address()}});
  const bls::SecretKey secret = bls::SecretKey::generate();
  const std::vector<std::uint8_t> key = secret.public_key();
  const std::vector<std::uint8_t> whole = secret.sign(key, {}, Form::uncompressed);
  const G2 kept = G2::decode(Curve::bls12_381, whole).value();
  const std::vector<bls::Item> items{{key, key, kept}, {key, key, whole}};
  EXPECT_EQ(client.verify(bls::Suite{.uncompressed_signatures = true}, items), Verdicts(2, true));
  EXPECT_EQ(client.verify(items)[1].error().code, ErrorCode::bad_length);

  const std::vector<std::uint8_t> proof = secret.prove_possession();
  const std::vector<bls::Item> proofs{{key, {}, proof}, {key, {}, kept}};
  EXPECT_EQ(client.verify(bls::Suite::possession(), proofs), (Verdicts{true, false}));
}

TEST(VerifyRpc, ARequestThatIsWrongAsAWholeFails) {
  const Daemon daemon(Arguments{"--min-security-bits", "110"});
  Peer peer(daemon);
  const auto expect = [&](const v1::VerifyRequest& request, grpc::StatusCode code, const char* cause) {
    const grpc::Status status = verify(peer, request).first;
    EXPECT_EQ(status.error_code(), code) << cause;
    EXPECT_THAT(status.error_message(), testing::HasSubstr(cause));
  };
  v1::VerifyRequest request;
  expect(request, grpc::INVALID_ARGUMENT, "none of bls, groth16, kzg");
  request.mutable_kzg()->add_items();
  request.mutable_kzg()->set_setup("x");
  expect(request, grpc::INVALID_ARGUMENT, "the setup's [tau]G2 has 1 byte");
  request.mutable_groth16()->add_items();
  expect(request, grpc::INVALID_ARGUMENT, "there is no curve");
  request.mutable_groth16()->set_curve("eta3-509");
  expect(request, grpc::INVALID_ARGUMENT, "groth16 is on bn254 and bls12-381");
  request.mutable_groth16()->set_curve("bn254");
  expect(request, grpc::FAILED_PRECONDITION, "110 bits");
  request.mutable_groth16()->set_curve("bls12-381");
  expect(request, grpc::INVALID_ARGUMENT, "no IC point");
  request.set_weights(static_cast<v1::Weights>(9));
  expect(request, grpc::INVALID_ARGUMENT, "has weights 9");
  request.clear_weights();
  request.mutable_bls()->set_keys(static_cast<v1::Group>(257));
  expect(request, grpc::INVALID_ARGUMENT, "has keys 257");
  request.mutable_bls()->set_scheme(static_cast<v1::BlsScheme>(259));
  expect(request, grpc::INVALID_ARGUMENT, "has scheme 259");
}

// Nothing leaves the queue before a vector is full, or the delay is over, so these requests meet in a slice.
TEST(VerifyRpc, ClientsShareAFoldUntilOneSendsAFalseItem) {
  const Certificates files;
  const Daemon daemon(
      metered(files.daemon_flags(true) + Arguments{"--threads", "1", "--max-queue-delay-us", "50000000"}));
  const std::size_t lanes = detail::choose_route(detail::spec_of(Curve::bls12_381), "auto", {}).wide->lanes;
  if (lanes == 1) GTEST_SKIP();
  const Samples good("bls", lanes / 2, all_true);
  const Samples bad("bls", lanes / 2, [](std::size_t) { return 1; });
  const Client alpha = client_named(daemon, files, "alpha");
  const Client beta = client_named(daemon, files, "beta");
  const auto calls_for = [&](const Samples& from_beta) {
    const double before = daemon.metric({"compute_seconds_count"});
    auto first = std::async(std::launch::async, [&] { return alpha.verify(Samples::signatures(good.rows)); });
    EXPECT_EQ(beta.verify(Samples::signatures(from_beta.rows)), Verdicts(lanes / 2, &from_beta == &good));
    EXPECT_EQ(first.get(), Verdicts(lanes / 2, true));
    return daemon.metric({"compute_seconds_count"}) - before;
  };
  EXPECT_EQ(calls_for(good), 1);
  EXPECT_EQ(calls_for(bad), 1);
  EXPECT_EQ(calls_for(good), 2);
}

TEST(VerifyRpc, ItemsOfOneSliceKeepTheirOwnKeys) {
  const Daemon daemon(Arguments{"--threads", "1", "--max-queue-delay-us", "300000"});
  const Client client({.servers = {daemon.address()}});
  const Samples samples("groth16-bn254", 1, all_true);
  groth16::EncodedKey other = samples.key();
  std::swap(other.ic[1], other.ic[2]);
  // The same bytes, parted in another place.
  groth16::EncodedKey shifted = samples.key();
  shifted.ic[1].push_back(shifted.ic[2].front());
  shifted.ic[2].erase(shifted.ic[2].begin());
  const auto start = [&](const groth16::EncodedKey& key) {
    return std::async(std::launch::async,
                      [&, key] { return client.verify(key, Samples::proofs(samples.rows)); });
  };
  std::array calls{start(shifted), start(samples.key()), start(other)};
  EXPECT_THROW(calls[0].get(), CallError);
  EXPECT_EQ(calls[1].get(), Verdicts{true});
  EXPECT_EQ(calls[2].get(), Verdicts{false});
}

TEST(VerifyRpc, ItemsOfOneSliceKeepTheirOwnRules) {
  const Daemon daemon(Arguments{"--threads", "1", "--max-queue-delay-us", "300000"});
  const Client client({.servers = {daemon.address()}});
  const auto at_once = [](const auto& rules, const auto& verify) {
    std::vector<std::future<Verdicts>> calls;
    calls.reserve(rules.size());
    for (const auto& one : rules) calls.push_back(std::async(std::launch::async, verify, one));
    return calls;
  };

  const Samples signatures("bls", 1, all_true);
  const std::vector<bls::Suite> suites{{}, {.scheme = bls::Scheme::aug}, {.keys = Group::g2}};
  auto calls = at_once(suites, [&](const bls::Suite& suite) {
    return client.verify(suite, Samples::signatures(signatures.rows));
  });
  EXPECT_EQ(calls[0].get(), Verdicts{true});
  EXPECT_EQ(calls[1].get(), Verdicts{false});
  EXPECT_EQ(calls[2].get().at(0).error().code, ErrorCode::bad_length);

  const Samples proofs("groth16-bn254", 1, all_true);
  calls = at_once(std::array{true, false}, [&](bool is_allowed) {
    groth16::EncodedKey key = proofs.key();
    key.delta = key.gamma;
    key.allow_forgeable = is_allowed;
    return client.verify(key, Samples::proofs(proofs.rows));
  });
  EXPECT_EQ(calls[0].get(), Verdicts{false});
  EXPECT_THAT([&] { calls[1].get(); },
              testing::ThrowsMessage<CallError>(testing::HasSubstr("delta is its gamma")));
}

// One signature on that many messages. It is well formed and false.
v1::VerifyRequest aggregate(std::size_t messages) {
  const Samples samples("bls", 1, all_true);
  v1::VerifyRequest request;
  v1::BlsItem& item = *request.mutable_bls()->add_items();
  item.set_signature(samples.rows[0][2].data(), samples.rows[0][2].size());
  for (std::size_t k = 0; k < messages; ++k) {
    v1::BlsPart& part = *item.add_parts();
    part.add_keys(samples.rows[0][0].data(), samples.rows[0][0].size());
    part.set_message(std::to_string(k));
  }
  return request;
}

// A call in the background. The destructor cancels it.
struct Verifying {
  Verifying(const Daemon& daemon, v1::VerifyRequest request)
      : peer(daemon), status(std::async(std::launch::async, [this, sent = std::move(request)] {
          v1::VerifyResponse response;
          return peer.stub.Verify(&context, sent, &response);
        })) {}
  ~Verifying() { context.TryCancel(); }

  [[nodiscard]] bool is_done() const { return status.wait_for(0s) == std::future_status::ready; }

  Peer peer;
  grpc::ClientContext context;
  std::future<grpc::Status> status;
};

// Order stands in for speed: the long signature takes the only core for half a minute.
TEST(VerifyRpc, SmallRequestsPassASignatureThatCannotBeCut) {
  const Daemon daemon(metered({"--threads", "1"}));
  Peer peer(daemon);
  {
    const Verifying long_call(daemon,
                              aggregate(80'000));  // a longer one would take its client's share of memory
    await([&] { return daemon.metric({"queue_seconds_count"}) > 0; });
    EXPECT_TRUE(peer.check(false_checks(1)).status.ok());
    EXPECT_TRUE(verify(peer, aggregate(200)).first.ok());
    EXPECT_FALSE(long_call.is_done());
  }
  // A cancelled call holds its memory until it has stopped, and is never observed to its end.
  await([&] { return daemon.metric({"held_bytes"}) == 0; });
  EXPECT_EQ(daemon.metric({"compute_seconds_count"}), 2);
}

// The second begins while the first is paused, and has an eighth of its share.
TEST(VerifyRpc, APausedItemGoesOnBeforeALaterOneHasEnded) {
  const Daemon daemon(metered({"--threads", "1", "--max-queued-ms", "100000"}));
  Verifying first(daemon, aggregate(kIsSanitized ? 200 : 1310));
  await([&] { return daemon.metric({"queue_seconds_count"}) == 1; });
  v1::VerifyRequest low = aggregate(20'000);
  low.set_priority(v1::PRIORITY_LOW);
  const Verifying second(daemon, low);
  await([&] { return daemon.metric({"queue_seconds_count"}) == 2; });
  EXPECT_TRUE(verify(first.peer, aggregate(1)).first.ok());
  EXPECT_TRUE(first.status.get().ok());
  EXPECT_FALSE(second.is_done());
}

TEST(VerifyRpc, ALongItemPassesOneOfItsOwnSizeAndLowPriority) {
  const Daemon daemon(metered({"--threads", "1", "--max-queued-ms", "100000"}));
  v1::VerifyRequest request = aggregate(kIsSanitized ? 300 : 3000);
  request.set_priority(v1::PRIORITY_LOW);
  const Verifying low(daemon, request);
  await([&] { return daemon.metric({"queue_seconds_count"}) == 1; });
  request.clear_priority();
  EXPECT_TRUE(Verifying(daemon, request).status.get().ok());
  EXPECT_FALSE(low.is_done());
}

TEST(VerifyRpc, ALargeTagIsPreparedOnceHoweverManyThreadsWantIt) {
  Daemon daemon(metered({"--threads", "16", "--cache-mb", "1"}));
  v1::VerifyRequest request = aggregate(1);
  request.mutable_bls()->set_dst(std::string(kIsSanitized ? 1'000'000 : 90'000'000, 'x'));
  for (int n = 1; n < 512; ++n) *request.mutable_bls()->add_items() = request.bls().items(0);
  Peer peer(daemon);
  EXPECT_EQ(verify(peer, request).second.results_size(), 512);
  // The others are the look-ups of the one key, in each slice.
  EXPECT_EQ(daemon.metric({"cache_lookups_total"}), 1 + daemon.metric({"compute_seconds_count"}));
  expect_peak_memory_below(daemon.process(), 400'000);
}

// Whichever of the two has begun to prepare the key, the one that is left gets its answer.
TEST(VerifyRpc, ARequestThatWaitsForAKeyOutlivesTheOneThatPreparesIt) {
  const Daemon daemon(metered({"--threads", "2"}));
  const Samples samples("groth16-bls12-381", 1, all_true);
  groth16::EncodedKey key = samples.key();
  key.ic.resize(kIsSanitized ? 2'000 : 20'000, key.ic.back());
  const Parameters parameters = detail::parameters_of(key, Weights::bits64);
  Records jobs;
  add_job(parameters, Samples::proofs(samples.rows).front(), jobs);
  const v1::VerifyRequest request = service::write_request(parameters, {}, std::array{jobs[0]}).verify();
  Verifying first(daemon, request);
  await([&] { return daemon.metric({"queue_seconds_count"}) > 0; });
  Verifying second(daemon, request);
  await([&] { return daemon.metric({"open_calls"}) == 2 || first.is_done(); });
  first.context.TryCancel();
  EXPECT_TRUE(second.status.get().ok());
}

TEST(VerifyRpc, AProofCostsNoMoreForTheSizeOfAKeyThatItDoesNotFit) {
  const Daemon daemon(metered({"--threads", "1", "--cache-mb", "0"}));
  const Samples samples("groth16-bn254", 1, all_true);
  groth16::EncodedKey key = samples.key();
  key.ic.resize(13'108, key.ic.back());
  const std::vector proofs(1000, Samples::proofs(samples.rows).front());
  for (const Result<bool>& verdict : Client({.servers = {daemon.address()}}).verify(key, proofs))
    EXPECT_EQ(verdict.error().message, "the proof has 2 public inputs, and the key takes 13107");
  EXPECT_LE(daemon.metric({"compute_seconds_count"}), 32);
}

TEST(VerifyRpc, VerdictsFoldsAndTheCacheAreCounted) {
  const Daemon daemon(metered({"--threads", "1"}));
  const Client client({.servers = {daemon.address()}});
  const Samples good("groth16-bn254", 3, all_true);
  const Samples mixed("groth16-bn254", 3, second_false);
  for (const Samples* samples : {&good, &good, &mixed})
    EXPECT_EQ(client.verify(good.key(), Samples::proofs(samples->rows)).at(1),
              Result<bool>(samples == &good));
  EXPECT_EQ(daemon.metric({"verdicts_total", "groth16", "\"true\""}), 8);
  EXPECT_EQ(daemon.metric({"verdicts_total", "\"false\""}), 1);
  EXPECT_EQ(daemon.metric({"folds_total", "passed"}), 2);
  EXPECT_EQ(daemon.metric({"folds_total", "failed"}), 1);
  EXPECT_EQ(daemon.metric({"fold_fallbacks_total"}), 3);
  EXPECT_EQ(daemon.metric({"cache_lookups_total", "miss"}), 1);
  EXPECT_EQ(daemon.metric({"cache_lookups_total", "hit"}), 2);
  EXPECT_EQ(daemon.metric({"request_seconds_count", "groth16"}), 3);
  EXPECT_GE(daemon.metric({"request_seconds_sum"}), daemon.metric({"compute_seconds_sum"}));
  EXPECT_EQ(daemon.metric({"build_info", std::string(version())}), 1);
  EXPECT_EQ(daemon.metric({"backend_info", "\"bn254\"", std::string(backends(Curve::bn254).front())}), 1);
}

}  // namespace
}  // namespace pairlane::test
