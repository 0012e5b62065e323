// pairlane::Client, against real daemons.
#include "pairlane/client.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "pairlane/engine.hpp"
#include "service/wire/limits.hpp"
#include "tests/service/peer.hpp"
#include "tests/service/socket.hpp"

namespace pairlane::test {
namespace {

using namespace std::chrono_literals;
constexpr Curve kCurve = Curve::bls12_381;

bool checks_true(const Client& client, Client::Deadline deadline = {}) {
  const std::vector<Job> jobs(1);
  return client.check(kCurve, jobs, Encoding::standard, deadline).at(0).value();
}

int status_of(const std::function<void()>& call) try {
  call();
  return grpc::OK;
} catch (const CallError& error) {
  return error.status();
}

TEST(Client, AgreesWithAnEngineOnEveryFormOfPoint) {
  const Daemon daemon;
  const Client client({.servers = {daemon.address()}});
  const Engine engine;
  const G1 p = G1::generator(kCurve).multiply(3);
  const G1 minus_p = -p;
  const G2 q = G2::generator(kCurve);
  const PreparedG2 prepared(q);
  for (const Encoding encoding : {Encoding::standard, Encoding::eip2537}) {
    const auto p_bytes = p.encode(encoding);
    const std::vector<Pair> pairs = {{p, q}, {minus_p, prepared}, {p_bytes, q}, {p, p_bytes}};
    const std::span all(pairs);
    const std::vector<Job> jobs = {all.first(2), all.first(3), all, Job(), Job::packed(p_bytes)};
    const auto encoded = [](const std::vector<Result<Gt>>& values) {
      std::vector<Result<Client::GtBytes>> results;
      results.reserve(values.size());
      for (const auto& value : values)
        results.push_back(value.ok() ? Result(value.value().encode())
                                     : Result<Client::GtBytes>(value.error()));
      return results;
    };
    EXPECT_EQ(client.check(kCurve, jobs, encoding), engine.check(kCurve, jobs, encoding));
    EXPECT_EQ(client.product(kCurve, jobs, encoding), encoded(engine.product(kCurve, jobs, encoding)));
    EXPECT_EQ(client.pair(kCurve, pairs, encoding), encoded(engine.pair(kCurve, pairs, encoding)));
  }
  const std::vector<Pair> foreign = {{p, q}};
  EXPECT_THROW(static_cast<void>(client.pair(Curve::bn254, foreign)), std::invalid_argument);
  EXPECT_THROW(static_cast<void>(client.pair(Curve::bn254, {}, Encoding::eip2537)), std::invalid_argument);
}

TEST(Client, TakesMoreThanOneRequestHolds) {
  const Daemon daemon;
  const std::vector<std::uint8_t> huge(service::kMaxMessageBytes);
  std::vector<Job> jobs(service::kMaxJobsPerRequest + 2);
  jobs[9000] = Job::packed(huge);
  const auto results = Client({.servers = {daemon.address()}}).check(kCurve, jobs);
  ASSERT_EQ(results.size(), jobs.size());
  EXPECT_EQ(results[9000].error().code, ErrorCode::too_large);
  EXPECT_EQ(std::ranges::count(results, Result(true)), std::ssize(jobs) - 1);
}

TEST(Client, GoesRoundTheDaemonsAndSurvivesALoss) {
  const TemporaryFolder folder;
  for (const bool is_unix : {false, true}) {
    const auto flags = [&](const char* name) {
      return metered({"--listen", is_unix ? "unix:" + folder / name : "127.0.0.1:0"});
    };
    Daemon first(flags("first"));
    Daemon second(flags("second"));
    const Client client({.servers = {first.address(), second.address()}});
    await([&] {
      return checks_true(client) && first.metric({"jobs_total"}) > 3 && second.metric({"jobs_total"}) > 3;
    });
    first.stop(SIGKILL);
    for (int call = 0; call < 10; ++call) EXPECT_TRUE(checks_true(client));
    second.stop(SIGKILL);
    EXPECT_EQ(status_of([&] { checks_true(client); }), grpc::UNAVAILABLE);
  }
}

// A frozen daemon's port takes connections, and then says nothing.
TEST(Client, IsNotHeldUpByASilentOrAbsentServerInItsList) {
  const TemporaryFolder folder;
  Daemon frozen;
  frozen.process().signal(SIGSTOP);
  const Daemon daemon;
  const Client client(
      {.servers = {frozen.address(), "unix:" + folder / "none", daemon.address()}, .timeout = 4s});
  for (int call = 0; call < 4; ++call) EXPECT_TRUE(checks_true(client));
}

TEST(Client, RetriesAFullDaemonButNotAHopelessRequest) {
  const Daemon daemon(metered({"--threads", "1", "--max-held-mb", "16"}));
  const auto hog = Peer(daemon).start(long_request());
  await([&] { return daemon.metric({"queued_work"}) > 0; });
  const Client client({.servers = {daemon.address()}});
  const auto send = [&](std::size_t megabytes) {
    const std::vector<std::uint8_t> bytes(megabytes * service::kMiB);
    const std::vector<Job> jobs = {Job::packed(bytes)};
    return status_of([&] { static_cast<void>(client.check(kCurve, jobs)); });
  };
  EXPECT_EQ(send(5), grpc::RESOURCE_EXHAUSTED);
  EXPECT_EQ(daemon.metric({"refusals", "memory"}), 5);
  EXPECT_EQ(send(20), grpc::RESOURCE_EXHAUSTED);
  EXPECT_EQ(daemon.metric({"refusals", "too_large"}), 1);
}

TEST(Client, KeepsItsDeadlines) {
  Daemon daemon;
  const Client patient({.servers = {daemon.address()}, .timeout = std::chrono::milliseconds::max()});
  EXPECT_TRUE(checks_true(patient));
  EXPECT_TRUE(checks_true(patient, std::chrono::steady_clock::time_point::max()));
  daemon.process().signal(SIGSTOP);
  EXPECT_EQ(status_of([&] { checks_true(patient, std::chrono::steady_clock::now() + 100ms); }),
            grpc::DEADLINE_EXCEEDED);
  EXPECT_EQ(status_of([&] { checks_true(Client({.servers = {daemon.address()}, .timeout = 100ms})); }),
            grpc::DEADLINE_EXCEEDED);
}

TEST(Client, TakesANameAsGrpcWritesIt) {
  const Daemon daemon;
  EXPECT_TRUE(checks_true(Client({.servers = {"dns:///" + daemon.address()}})));
}

TEST(Client, RefusesMisuse) {
  EXPECT_THROW(Client({.servers = {}}), std::invalid_argument);
  EXPECT_THROW(Client({.servers = {"no port"}}), std::invalid_argument);
  const Daemon daemon;
  EXPECT_EQ(status_of([&] { checks_true(Client({.servers = {daemon.address()}, .backend = "gpu"})); }),
            grpc::FAILED_PRECONDITION);
}

}  // namespace
}  // namespace pairlane::test
