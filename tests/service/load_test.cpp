// pairlane load, against a real daemon and against servers that misbehave.
#include <gmock/gmock.h>
#include <grpcpp/server_builder.h>

#include <atomic>
#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/service/peer.hpp"
#include "tests/service/socket.hpp"

namespace pairlane::test {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;
using testing::HasSubstr;

Arguments load(const std::string& server, const Arguments& flags) {
  return command({"load", "--server", server}) + flags;
}

TEST(Load, CountsWhatTheDaemonDid) {
  for (const char* kind : kVerbs) {
    const Daemon daemon(metered());
    const Finished finished =
        run(load(daemon.address(), {"--kind", kind, "--jobs", "3", "--connections", "2", "--in-flight", "5",
                                    "--duration-ms", "200", "--json"}));
    ASSERT_EQ(finished.status, 0) << finished.err;
    const json row = json::parse(finished.out);
    const double answered = row.at("answered");
    EXPECT_EQ(daemon.metric({"jobs_total", kind, "value"}),
              3 * (answered + 2));  // one more opens a connection
    EXPECT_NEAR(row.at("jobs_per_second").get<double>() * row.at("seconds").get<double>(), 3 * answered,
                0.01);
    EXPECT_EQ(row.at("in_flight"), 5);
    EXPECT_GT(row.at("latency_ms").at("p50"), 0);
    EXPECT_LE(row.at("latency_ms").at("p50"), row.at("latency_ms").at("p99"));
    EXPECT_LE(row.at("latency_ms").at("p99"), row.at("latency_ms").at("p99.9"));
  }
}

TEST(Load, AnOpenLoopAccountsForEveryRequestUnderOverload) {
  const Daemon daemon(metered({"--threads", "1", "--max-queued-ms", "200"}));
  const Finished finished =
      run(load(daemon.address(), {"--jobs", "64", "--rate", "2000", "--duration-ms", "500", "--json"}));
  EXPECT_EQ(finished.status, 0) << finished.err;
  const json row = json::parse(finished.out);
  EXPECT_GT(row.at("answered"), 0);
  EXPECT_GT(row.at("refused"), 0);
  EXPECT_EQ(row.at("answered").get<int>() + row.at("refused").get<int>(), 1000);
  EXPECT_EQ(row.at("refused"), daemon.metric({"refusals", "\"work\""}));
}

TEST(Load, SaysWhyARequestCanNeverBeAdmitted) {
  const Daemon daemon({"--max-held-mb", "16"});
  expect_failure(run(load(daemon.address(), {"--kind", "pair", "--jobs", "9000"})), "--max-held-mb of 16");
}

// While the sender itself is stopped, no request is in flight to notice.
TEST(Load, TimesARequestFromWhenItWasDue) {
  const Daemon daemon(metered());
  Process process(load(daemon.address(), {"--rate", "100", "--duration-ms", "2000", "--json"}));
  await([&] { return daemon.metric({"jobs_total"}) > 1; });
  process.signal(SIGSTOP);
  std::this_thread::sleep_for(2500ms);
  process.signal(SIGCONT);
  const json row = json::parse(process.finish().out);
  EXPECT_EQ(row.at("answered"), 200);
  EXPECT_GT(row.at("latency_ms").at("p50"), 500);
}

TEST(Load, ASweepPrintsATableAndDrawsTheCurve) {
  const Daemon daemon;
  const TemporaryFile plot("old");
  const Finished finished =
      run(load(daemon.address(), {"--sweep", "--duration-ms", "50", "--plot", plot.path()}));
  const auto lines = split_lines(finished.out);
  ASSERT_EQ(lines.size(), 14U) << finished.err;
  EXPECT_EQ(lines[0], "bn254 check: 1 job of 2 pairs a request, 1 connection");
  EXPECT_THAT(lines[1], HasSubstr("p99.9 ms answered  refused"));
  EXPECT_THAT(lines[2], HasSubstr("64 in flight"));
  const std::string count_points =
      "import sys, xml.dom.minidom as x; c = x.parse(sys.argv[1]).getElementsByTagName('circle');"
      "print(sum(0 < float(p.getAttribute('cx')) < 640 and 0 < float(p.getAttribute('cy')) < 360 for p in "
      "c))";
  EXPECT_EQ(run({"python3", "-c", count_points, plot.path()}).out, "33\n");
}

// It says true to everything, and after its first call does what it is told.
struct Flatterer : v1::PairingService::Service {
  explicit Flatterer(grpc::Status told) : later(std::move(told)) {}

  grpc::Status Check(grpc::ServerContext* /*context*/, const v1::CheckRequest* /*request*/,
                     v1::CheckResponse* response) override {
    response->add_results()->set_value(true);
    return calls++ == 0 ? grpc::Status::OK : later;
  }

  Finished under_load() {
    int port = 0;
    const auto server = grpc::ServerBuilder()
                            .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
                            .RegisterService(this)
                            .BuildAndStart();
    return run(
        load("127.0.0.1:" + std::to_string(port), {"--rate", "100", "--duration-ms", "200", "--json"}));
  }

  grpc::Status later;
  std::atomic<int> calls = 0;
};

TEST(Load, CatchesWrongAnswersAndFailures) {
  const Finished wrong = Flatterer(grpc::Status::OK).under_load();
  EXPECT_EQ(wrong.status, 2);
  EXPECT_EQ(json::parse(wrong.out).at("wrong"), 5);

  const Finished failed = Flatterer({grpc::INTERNAL, "on fire"}).under_load();
  EXPECT_EQ(failed.status, 1);
  EXPECT_EQ(json::parse(failed.out).at("failed"), 20);
  EXPECT_TRUE(json::parse(failed.out).at("latency_ms").at("p99").is_null());
  EXPECT_THAT(failed.err, HasSubstr("on fire"));
}

TEST(Load, RefusesBadFlagsAndAnAbsentServer) {
  const LoopbackSocket nobody;
  const auto expect_refusal = [&](const Arguments& flags, const std::string& cause) {
    expect_failure(run(load(nobody.address(), flags)), cause);
  };
  expect_refusal({}, "cannot reach " + nobody.address());
  expect_refusal({"--rate", "10,,20"}, "--rate takes a whole number");
  expect_refusal({"--rate", "10", "--sweep"}, "excludes");
  expect_refusal({"--kind", "pair", "--pairs", "2"}, "one pair a job");
  expect_refusal({"--jobs", "65536", "--pairs", "100"}, "80 MiB");
  expect_refusal({"--connections", "65"}, "at least --connections");
  expect_refusal({"--sweep", "--plot", "/dev/null/plot.svg"}, "cannot write");
  expect_failure(run(command({"load"})), "--server is required");
}

}  // namespace
}  // namespace pairlane::test
