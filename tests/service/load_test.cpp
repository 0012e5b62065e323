// pairlane load, against a real daemon and against servers that misbehave.
#include <gmock/gmock.h>
#include <grpcpp/server_builder.h>

#include <atomic>
#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "batch/embed.hpp"
#include "service/wire/limits.hpp"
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

json load_row(const std::string& server, const Arguments& flags, int status = 0) {
  const Finished finished = run(load(server, flags + Arguments{"--json"}));
  EXPECT_EQ(finished.status, status) << finished.err << finished.out;
  return json::parse(finished.out);
}

// The daemon's own counts show that the jobs were of that kind, and that half were false.
TEST(Load, SendsEveryProtocolAsCallsAndOnAStream) {
  const Daemon daemon(metered());
  for (const Protocol* protocol : detail::kProtocols) {
    const std::string kind(protocol->name);
    const bool has_verdicts = protocol->answer_bytes == nullptr;
    SCOPED_TRACE(kind);
    Arguments flags{"--kind", kind, "--jobs", "2", "--rate", "1000", "--duration-ms", "4"};
    if (has_verdicts) flags = flags + Arguments{"--false-percent", "50"};
    EXPECT_EQ(load_row(daemon.address(), flags).at("answered"), 4);
    EXPECT_EQ(load_row(daemon.address(), flags + Arguments{"--stream"}).at("answered"), 4);
    EXPECT_EQ(daemon.metric({"jobs_total", '"' + kind + '"', "value"}), 20);
    if (has_verdicts) EXPECT_EQ(daemon.metric({"verdicts_total", '"' + kind + '"', "false"}), 10);
  }
}

TEST(Load, KeepsTheShareOfFalseJobsWhenTheyAreFewAndLarge) {
  const Daemon daemon(metered());
  const json row =
      load_row(daemon.address(), {"--kind", "groth16", "--inputs", "2100", "--false-percent", "20",
                                  "--weights", "none", "--rate", "100", "--duration-ms", "95"});
  EXPECT_EQ(row.at("answered"), 10);
  EXPECT_EQ(daemon.metric({"verdicts_total", "false"}), 2);
  EXPECT_EQ(daemon.metric({"folds_total"}), 0);
}

TEST(Load, KeepsOneStreamToEachConnection) {
  const Daemon first(metered());
  const Daemon second(metered());
  Process process(
      load(first.address() + ',' + second.address(),
           {"--stream", "--connections", "2", "--in-flight", "300", "--duration-ms", "500", "--json"}));
  await([&] { return first.metric({"jobs_total"}) > 2 && second.metric({"jobs_total"}) > 2; });
  EXPECT_LE(first.metric({"open_calls"}), 2);
  const json row = json::parse(process.finish().out);
  EXPECT_GE(row.at("answered"), 300);
  EXPECT_EQ(first.metric({"jobs_total"}) + second.metric({"jobs_total"}), row.at("answered").get<int>() + 4);
  EXPECT_EQ(first.metric({"dropped_calls_total"}), 0);
}

TEST(Load, AStreamMovesOnFromALostDaemonAndFailsWhenNoneIsLeft) {
  for (const bool has_other : {true, false}) {
    Daemon first(metered({"--threads", "1"}));
    const Daemon second({"--threads", "1"});
    Process process(load(first.address() + (has_other ? ',' + second.address() : ""),
                         {"--stream", "--rate", "100", "--duration-ms", "1000", "--json"}));
    await([&] { return first.metric({"jobs_total"}) > 1; });
    first.process().signal(SIGKILL);
    const Finished finished = process.finish();
    const json row = json::parse(finished.out);
    EXPECT_EQ(row.at("answered").get<int>() + row.at("failed").get<int>(), 100);
    EXPECT_EQ(row.at("failed") == 0, has_other);
    if (!has_other) EXPECT_THAT(finished.err, HasSubstr("cannot reach " + first.address()));
  }
}

// The responses to the expired requests come late, and must not be taken for those of the next ones.
TEST(Load, AStreamSkipsTheResponsesToExpiredRequests) {
  Daemon daemon(metered());
  Process process(load(daemon.address(), {"--stream", "--rate", "100", "--duration-ms", "2000",
                                          "--timeout-ms", "300", "--json"}));
  await([&] { return daemon.metric({"jobs_total"}) > 1; });
  daemon.process().signal(SIGSTOP);
  std::this_thread::sleep_for(650ms);
  daemon.process().signal(SIGCONT);
  const json row = json::parse(process.finish().out);
  EXPECT_GT(row.at("expired"), 0);
  EXPECT_EQ(row.at("answered").get<int>() + row.at("expired").get<int>(), 200);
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

  // Each stream ends at its third request.
  grpc::Status Stream(grpc::ServerContext* context,
                      grpc::ServerReaderWriter<v1::StreamResponse, v1::StreamRequest>* stream) override {
    v1::StreamResponse response;
    response.mutable_check()->add_results()->set_value(true);
    v1::StreamRequest request;
    for (int answered = 0; stream->Read(&request); ++answered) {
      if (answered < 2 || later.ok()) {
        stream->Write(response);
        continue;
      }
      if (later.error_code() == grpc::RESOURCE_EXHAUSTED)
        context->AddTrailingMetadata(service::kPushbackTrailer, "100");
      return later;
    }
    return grpc::Status::OK;
  }

  Finished under_load(const Arguments& flags = {"--rate", "100", "--duration-ms", "200"}) {
    int port = 0;
    const auto server = grpc::ServerBuilder()
                            .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
                            .RegisterService(this)
                            .BuildAndStart();
    return run(load("127.0.0.1:" + std::to_string(port), flags + Arguments{"--json"}));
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

TEST(Load, ChargesTheEndOfAStreamToOneRequestAndResendsTheRest) {
  const Arguments burst{"--stream", "--rate", "30000", "--duration-ms", "1"};
  const auto row = [&](grpc::StatusCode code) {
    return json::parse(Flatterer({code, ""}).under_load(burst + Arguments{"--false-percent", "0"}).out);
  };
  const json full = row(grpc::RESOURCE_EXHAUSTED);
  EXPECT_EQ(full.at("answered"), 20);
  EXPECT_EQ(full.at("refused"), 10);
  EXPECT_EQ(row(grpc::INVALID_ARGUMENT).at("failed"), 10);
  EXPECT_EQ(row(grpc::UNAVAILABLE).at("answered"), 30);
  EXPECT_EQ(json::parse(Flatterer(grpc::Status::OK).under_load(burst).out).at("wrong"), 7);
}

TEST(Load, RefusesBadFlagsAndAnAbsentServer) {
  const LoopbackSocket nobody;
  const auto expect_refusal = [&](const Arguments& flags, const std::string& cause) {
    expect_failure(run(load(nobody.address(), flags)), cause);
  };
  expect_refusal({}, "cannot reach " + nobody.address());
  expect_refusal({"--stream"}, "cannot reach " + nobody.address());
  expect_refusal({"--kind", "msm", "--weights", "64"}, "--weights does not apply to --kind msm");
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
