// What an operator sees of a real daemon: starting, health, stopping, the log and the metrics.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "grpc/health/v1/health.grpc.pb.h"
#include "tests/service/peer.hpp"
#include "tests/service/socket.hpp"

namespace pairlane::test {
namespace {

using grpc::health::v1::Health;
using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;
using testing::HasSubstr;

// The status's name, or the call's code.
std::string health_of(const Daemon& daemon, const std::string& service) {
  grpc::ClientContext context;
  HealthCheckRequest request;
  request.set_service(service);
  HealthCheckResponse response;
  const grpc::Status status = Health::Stub(Peer(daemon).channel).Check(&context, request, &response);
  return status.ok() ? HealthCheckResponse::ServingStatus_Name(response.status())
                     : std::to_string(status.error_code());
}

TEST(Starting, RefusesATakenPort) {
  const Daemon first;
  for (const std::string& address :
       {first.address(), "localhost:" + std::to_string(port_of(first.address()))}) {
    expect_failure(run(daemon_command({"--listen", address})), address + ": Address already in use");
  }
}

TEST(Starting, RefusesBadFlags) {
  const Arguments anywhere = daemon_command({"--listen", "127.0.0.1:0"});
  expect_failure(run(daemon_command({"--listen", "a\nb"})), R"('a\x0ab' is not HOST:PORT)");
  expect_failure(run(daemon_command({"--listen", "unix:" + std::string(108, 'a')})), "1 to 107 bytes");
  expect_failure(run(anywhere + Arguments{"--backend", "gpu"}), "gpu");
  expect_failure(run(anywhere + Arguments{"--cache-mb", "lots"}), "--cache-mb takes a whole number");
  expect_failure(run(anywhere + Arguments{"--min-security-bits", "999"}), "no curve has 999 bits");
  expect_failure(run(anywhere + Arguments{"--log-format", "xml"}), "one of text, json, not 'xml'");
  expect_failure(run(anywhere + Arguments{"--metrics", "unix:metrics"}), "--metrics takes HOST:PORT");
}

TEST(UnixSocket, ServesAndIsReplacedOnlyWhenAbandoned) {
  const TemporaryFolder folder;
  const std::string path = folder / "a %41?#é.sock";
  const Arguments listen = {"--listen", "unix:" + path};
  Daemon first(listen);
  expect_failure(run(daemon_command(listen)), "Address already in use");
  expect_known_answers("bn254", "check", {"--server", "unix:" + path});
  first.stop(SIGKILL);
  ASSERT_TRUE(std::filesystem::is_socket(path));

  Daemon second(listen);
  expect_known_answers("bn254", "check", {"--server", "unix://" + path});
  EXPECT_EQ(second.stop(SIGTERM).status, 0);
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST(UnixSocket, NeverReplacesAFile) {
  const TemporaryFile file("precious");
  expect_failure(run(daemon_command({"--listen", "unix:" + file.path()})), "Address already in use");
  EXPECT_EQ(read_file(file.path()), "precious");
  expect_failure(run(daemon_command({"--listen", "unix:" + file.path() + "/inside"})), "Not a directory");
}

TEST(Stopping, AnswersWhatWasAdmittedAndTakesNoMore) {
  Daemon daemon(metered({"--threads", "1", "--max-queued-ms", "100000"}));
  v1::CheckRequest request = long_request();
  request.mutable_jobs()->DeleteSubrange(150, request.jobs_size() - 150);
  const Peer peer(daemon);
  const auto call = peer.start(request);
  OpenStream stream(daemon);
  const OpenStream idle(daemon);
  ASSERT_TRUE(stream.write(request));
  await([&] { return daemon.metric({"queued_work"}) > 1.5 && daemon.metric({"open_calls"}) == 3; });

  daemon.process().signal(SIGTERM);
  EXPECT_FALSE(idle.read());
  EXPECT_EQ(idle.call->Finish().error_code(), grpc::UNAVAILABLE);
  stream.write(empty_jobs(1));
  EXPECT_THAT(peer.check(empty_jobs(1)).status.error_code(),
              testing::AnyOf(grpc::UNAVAILABLE, grpc::CANCELLED));
  EXPECT_EQ(call->get().response.results_size(), 150);
  EXPECT_EQ(stream.read().value().check().results_size(), 150);
  EXPECT_FALSE(stream.read());
  EXPECT_EQ(stream.call->Finish().error_code(), grpc::UNAVAILABLE);
  EXPECT_EQ(daemon.process().wait().status, 0);
}

TEST(Stopping, IsNotHeldUpByClientsThatStall) {
  Daemon daemon(metered());
  const LoopbackSocket silent(port_of(daemon.address()));
  OpenStream stream(daemon);
  v1::StreamRequest request;
  request.mutable_product()->set_curve("bn254");
  for (int n = 0; n < 20'000; ++n) request.mutable_product()->add_jobs();
  ASSERT_TRUE(stream.call->Write(request));
  await([&] { return daemon.metric({"jobs_total"}) > 0; });
  EXPECT_EQ(daemon.stop(SIGTERM).status, 0);
}

TEST(Stopping, IsNotHeldUpByAFrozenClient) {
  const TemporaryFolder folder;
  Daemon daemon(metered({"--listen", "unix:" + folder / "socket"}));
  const FrozenClient client(daemon);
  EXPECT_EQ(daemon.stop(SIGTERM).status, 0);
}

TEST(Health, TurnsNotServingWhileTheDaemonDrains) {
  Daemon daemon({"--drain-ms", "600000"});
  EXPECT_EQ(health_of(daemon, ""), "SERVING");
  EXPECT_EQ(health_of(daemon, "pairlane.v1.PairingService"), "SERVING");
  EXPECT_EQ(health_of(daemon, "other"), std::to_string(grpc::NOT_FOUND));
  daemon.process().signal(SIGTERM);
  await([&] { return health_of(daemon, "") == "NOT_SERVING"; });
  EXPECT_TRUE(Peer(daemon).check(false_checks(1)).status.ok());
}

TEST(Health, TellsAWatcherOfTheStop) {
  Daemon daemon({"--idle-timeout-ms", "500"});
  grpc::ClientContext context;
  const auto watch = Health::Stub(Peer(daemon).channel).Watch(&context, {});
  HealthCheckResponse response;
  ASSERT_TRUE(watch->Read(&response));
  EXPECT_EQ(response.status(), HealthCheckResponse::SERVING);
  EXPECT_FALSE(OpenStream(daemon).read());  // the idle timeout has passed, and does not apply to a watch
  daemon.process().signal(SIGTERM);
  ASSERT_TRUE(watch->Read(&response));
  EXPECT_EQ(response.status(), HealthCheckResponse::NOT_SERVING);
  EXPECT_FALSE(watch->Read(&response));
  EXPECT_EQ(daemon.process().wait().status, 0);
}

TEST(Reflection, LetsGrpcurlListAndCall) {
  if (tool("grpcurl").empty()) GTEST_SKIP() << "no grpcurl";
  const Daemon daemon;
  const Arguments grpcurl = {tool("grpcurl"), "-plaintext"};
  EXPECT_THAT(split_lines(run(grpcurl + Arguments{daemon.address(), "list"}).out),
              testing::IsSupersetOf({"grpc.health.v1.Health", "pairlane.v1.PairingService"}));
  EXPECT_THAT(run(grpcurl + Arguments{daemon.address(), "grpc.health.v1.Health/Check"}).out,
              HasSubstr("\"SERVING\""));
  const Arguments check = {"-d", R"({"curve": "bn254", "jobs": [{}]})", daemon.address(),
                           "pairlane.v1.PairingService/Check"};
  EXPECT_THAT(run(grpcurl + check).out, HasSubstr("\"value\": true"));
}

TEST(Log, HoldsNoPartOfARequest) {
  for (const int signal : {SIGTERM, SIGINT}) {
    Daemon daemon;
    expect_known_answers("bn254", "check", {"--server", daemon.address()});
    v1::CheckRequest request = false_checks(1);
    request.set_curve("secret");
    EXPECT_FALSE(Peer(daemon).check(request).status.ok());
    const Finished finished = daemon.stop(signal);
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(
        split_lines(finished.out + finished.err),
        testing::ElementsAre(HasSubstr("info stopping signal=\"SIG"), testing::EndsWith("info stopped")));
  }
}

TEST(Log, IsJsonLinesOnRequestWhateverTheText) {
  const auto stopped = split_lines(Daemon({"--log-format", "json"}).stop(SIGTERM).err);
  const auto stopping = nlohmann::json::parse(stopped.at(0));
  EXPECT_EQ(stopping.at("level"), "info");
  EXPECT_EQ(stopping.at("signal"), "SIGTERM");
  EXPECT_THAT(stopping.at("time").get<std::string>(), testing::MatchesRegex("20..-..-..T..:..:..\\....Z"));

  const auto error =
      nlohmann::json::parse(run(daemon_command({"--listen", "\"}{%v\n\xff", "--log-format", "json"})).err);
  EXPECT_EQ(error.at("level"), "error");
  EXPECT_THAT(error.at("message").get<std::string>(), testing::StartsWith(R"('"}{%v\x0a\xff' is not)"));
}

TEST(Metrics, CountJobsAndTime) {
  const Daemon daemon(metered({"--threads", "3"}));
  v1::CheckRequest request = false_checks(5);
  request.mutable_jobs(0)->set_packed("short");
  EXPECT_TRUE(Peer(daemon).check(request).status.ok());
  request.set_curve("a \"label\"");
  EXPECT_FALSE(Peer(daemon).check(request).status.ok());

  EXPECT_EQ(daemon.metric({R"(pairlane_jobs_total{curve="bn254",kind="check",outcome="value"})"}), 4);
  EXPECT_EQ(daemon.metric({R"(pairlane_jobs_total{curve="bn254",kind="check",outcome="error"})"}), 1);
  EXPECT_EQ(daemon.metric({R"(pairlane_refusals_total{reason="invalid"})"}), 1);
  EXPECT_EQ(daemon.metric({R"(pairlane_queue_seconds_count{priority="normal"})"}), 1);
  EXPECT_GT(daemon.metric({"pairlane_compute_seconds_sum"}), 0);
  EXPECT_EQ(daemon.metric({"pairlane_lanes_filled_total"}), 8);
  EXPECT_EQ(daemon.metric({"pairlane_threads"}), 3);
  EXPECT_THAT(daemon.metrics_page(), testing::Not(HasSubstr("label")));
}

// It depends on how the system's CivetWeb was built.
TEST(Metrics, AreServedOnIpv6OrTheReasonIsGiven) {
  Process daemon(daemon_command({"--listen", "127.0.0.1:0", "--metrics", "[::1]:0"}));
  const std::string first = daemon.read_error_line();
  if (first.find("cannot listen on") != std::string::npos) GTEST_SKIP() << "this machine has no IPv6";
  if (first.find("started") == std::string::npos) {
    EXPECT_THAT(first,
                HasSubstr("cannot serve metrics on [::1]:0: this system's CivetWeb library was built"));
  } else {
    EXPECT_THAT(daemon.read_error_line(), HasSubstr("metrics at http://[::1]:"));
  }
}

TEST(Metrics, PassPromtool) {
  if (tool("promtool").empty()) GTEST_SKIP() << "no promtool";
  const Daemon daemon(metered());
  // The library's own series count the scrapes, and have no value before the first.
  static_cast<void>(daemon.metrics_page());
  const Finished finished = run({tool("promtool"), "check", "metrics"}, daemon.metrics_page());
  EXPECT_EQ(finished.status, 0) << finished.err;
}

}  // namespace
}  // namespace pairlane::test
