// The command with --server, against real daemons.
#include <gmock/gmock.h>

#include <csignal>
#include <list>
#include <map>
#include <optional>
#include <thread>

#include "pairlane/info.hpp"
#include "service/wire/limits.hpp"
#include "tests/service/balancer.hpp"
#include "tests/service/peer.hpp"

namespace pairlane::test {
namespace {

Arguments check_on(const std::string& servers) {
  return command({"check", "--curve", "bn254", "--server", servers});
}

std::string generated(std::size_t count, std::size_t pairs) {
  return run(command({"gen", "--curve", "bn254", "--count", std::to_string(count), "--pairs",
                      std::to_string(pairs)}))
      .out;
}

TEST(Server, PrintsWhatALocalRunDoes) {
  const Daemon daemon;
  for (const std::string& curve : curve_names()) {
    for (const char* verb : kVerbs) {
      expect_known_answers(curve, verb, {"--server", daemon.address()});

      const std::string input = known_jobs(curve, "check") + "0x\n0x 0x\nzz\n00\n" + std::string(384, '0');
      const Arguments local = command({verb, "--curve", curve, "--json"});
      EXPECT_EQ(run(local + Arguments{"--server", daemon.address()}, input).out, run(local, input).out);
    }
  }
}

TEST(Server, ServesCallersOfDifferentBackendsAtOnce) {
  const Daemon daemon({"--threads", "2", "--backend", "portable", "--cache-mb", "1"});
  std::vector<std::jthread> callers;
  for (const std::string_view backend : backends(Curve::bn254)) {
    callers.emplace_back([&daemon, backend] {
      for (const char* verb : kVerbs) {
        expect_known_answers("bn254", verb,
                             {"--server", daemon.address(), "--backend", std::string(backend)});
      }
    });
  }
  expect_failure(run(check_on(daemon.address()) + Arguments{"--backend", "gpu"}, "0x\n"), "no backend 'gpu'");
}

// Only its last pair is bad, so the answer shows that all of it arrived.
TEST(Server, TakesTheLargestJob) {
  const Daemon daemon;
  const std::string infinity = std::string(256, '0') + ' ' + std::string(512, '0') + ' ';
  const Finished finished =
      run(command({"check", "--curve", "bls12-381", "--encoding", "eip2537", "--server", daemon.address()}),
          repeat(infinity, kMaxPairsPerJob - 1) + std::string(256, 'f') + ' ' + std::string(512, '0'));
  EXPECT_THAT(finished.out, testing::StartsWith("error:bad_encoding: line 1, pair " +
                                                std::to_string(kMaxPairsPerJob) + ": "))
      << finished.err;
}

TEST(Server, IsPassedOverWhenLostUntilNoneIsLeft) {
  Daemon first;
  Daemon second;
  Process process(check_on(first.address() + ',' + second.address()));
  const auto expect_answers = [&] {
    for (int turn = 0; turn < 2; ++turn) {
      process.write("0x\n");
      EXPECT_EQ(process.read_line(), "true");
    }
  };
  expect_answers();
  first.stop(SIGKILL);
  expect_answers();
  second.stop(SIGKILL);
  process.write("0x\n");
  expect_failure(process.wait(), "cannot reach ");
}

// By the end of the outage, gRPC by itself would try the first address only every few seconds.
TEST(Server, IsFoundAgainAfterAnOutage) {
  auto placeholder = std::make_optional<LoopbackSocket>();
  const std::string late = placeholder->address();
  Daemon early;
  Process process(check_on(late + ',' + early.address()));
  process.write("0x\n");
  EXPECT_EQ(process.read_line(), "true");
  early.stop(SIGKILL);
  std::this_thread::sleep_for(std::chrono::seconds(6));
  placeholder.reset();
  const Daemon returned({"--listen", late});
  process.write("0x\n");
  EXPECT_EQ(process.read_line(), "true");
}

// The daemon cuts these jobs into parts. Of two bad pairs in different parts, the left one decides.
TEST(Server, GivesLongJobsTheAnswersOfALocalRun) {
  const Daemon daemon({"--threads", "3"});
  const std::vector<std::string> pairs = split_lines(generated(1000, 1));
  const auto job = [&](std::size_t count, const std::map<std::size_t, std::string>& replaced) {
    std::string line;
    for (std::size_t k = 0; k < count; ++k)
      line += (replaced.contains(k) ? replaced.at(k) : pairs[k % 1000]) + ' ';
    return line + '\n';
  };
  const std::string outside = known_job("bn254", "check", "G2 point of order 10069");
  const std::string off_curve = std::string(127, '0') + "1 " + std::string(256, '0');
  std::string calldata = job(700, {});
  std::erase(calldata, ' ');
  const std::string mixed = job(1000, {{500, outside}, {900, off_curve}}) + job(1000, {{999, off_curve}}) +
                            calldata + "00" + calldata;
  const std::string longest = job(kIsSanitized ? 5000 : 100'000, {});
  for (const std::string& input : {job(2, {}), job(2, {{1, outside}}), job(9, {}), longest, mixed}) {
    const Arguments local = command({"product", "--curve", "bn254"});
    const Finished expected = run(local, input);
    EXPECT_EQ(split_lines(expected.out).size(), split_lines(input).size());
    EXPECT_EQ(run(local + Arguments{"--server", daemon.address()}, input).out, expected.out);
  }
}

TEST(Server, WaitsForAFullDaemon) {
  const Daemon daemon(metered({"--threads", "1", "--max-held-mb", "16"}));
  auto hog = Peer(daemon).start(long_request());
  await([&] { return daemon.metric({"queued_work"}) > 0; });
  Process process(check_on(daemon.address()));
  process.write(std::string(10 * service::kMiB, '0') + "00\n");
  await([&] { return daemon.metric({"refusals", "memory"}) > 1; });
  hog.reset();
  EXPECT_THAT(process.finish().out, testing::StartsWith("error:bad_length"));
}

// Together they are more than gRPC may hold as they arrive, so it resets some of the streams.
TEST(Server, OutlastsAFloodOfLargeRequests) {
  const Daemon daemon({"--max-held-mb", "200"});
  const TemporaryFile job(std::string(100 * service::kMiB, '0') + "00");
  std::list<Process> commands;
  while (commands.size() < 8) commands.emplace_back(check_on(daemon.address()) + Arguments{job.path()});
  for (Process& process : commands) {
    const Finished finished = process.finish();
    EXPECT_THAT(finished.out, testing::StartsWith("error:bad_length")) << finished.err;
  }
}

TEST(Server, PassesThePriorityOnAndHoldsNoCallWhileIdle) {
  const Daemon daemon(metered({}));
  Process process(check_on(daemon.address()) + Arguments{"--priority", "low"});
  for (int turn = 1; turn <= 2; ++turn) {
    process.write("0x\n");
    EXPECT_EQ(process.read_line(), "true");
    await([&] { return daemon.metric({"open_calls"}) == 0; });
  }
  EXPECT_EQ(process.finish().status, 0);
  EXPECT_EQ(daemon.metric({"queue_seconds_count", "low"}), 2);
}

TEST(Server, GivesUpAtItsDeadline) {
  Daemon daemon;
  daemon.process().signal(SIGSTOP);
  expect_failure(run(check_on(daemon.address()) + Arguments{"--timeout-ms", "300"}, "0x\n"), "within 300 ms");
}

TEST(Server, FlagsAreRefusedWithoutIt) {
  expect_failure(run(command({"check", "--curve", "bn254", "--tls"}), "0x\n"), "--tls requires --server");
}

struct Loss {
  bool is_balanced;
  int signal;
};

class TwoDaemons : public testing::TestWithParam<Loss> {};

INSTANTIATE_TEST_SUITE_P(Losses, TwoDaemons,
                         testing::Values(Loss{false, SIGKILL}, Loss{false, SIGTERM}, Loss{true, SIGKILL},
                                         Loss{true, SIGTERM}),
                         [](const auto& loss) {
                           return std::string(loss.param.signal == SIGKILL ? "killed" : "stopped") +
                                  (loss.param.is_balanced ? "_behind_haproxy" : "");
                         });

TEST_P(TwoDaemons, ShareAFileAndSurviveTheLossOfOneMidStream) {
  if (GetParam().is_balanced && tool("haproxy").empty()) GTEST_SKIP() << "no haproxy";
  const std::string period = generated(499, 1);  // a prime, so that no two chunks are alike
  const TemporaryFile jobs(repeat(period, 24));
  const Arguments pair = command({"pair", "--curve", "bn254"});
  Daemon first(metered({"--threads", "1"}));
  const Daemon second(metered({"--threads", "1"}));
  std::optional<Balancer> balancer;
  std::string servers = first.address() + ',' + second.address();
  if (GetParam().is_balanced) servers = balancer.emplace(first, second).address() + ',' + balancer->address();

  // Nobody reads its output yet, so it cannot finish.
  Process process(pair + Arguments{jobs.path(), "--server", servers});
  await([&] { return first.metric({"jobs_total"}) > 0 && second.metric({"queue_seconds_count"}) > 0; });
  first.process().signal(GetParam().signal);
  const Finished finished = process.finish();
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_TRUE(finished.out == repeat(run(pair, period).out, 24));
}

TEST_P(TwoDaemons, LoseNoUnaryCall) {
  if (GetParam().is_balanced && tool("haproxy").empty()) GTEST_SKIP() << "no haproxy";
  Daemon first(metered({"--threads", "1"}));
  const Daemon second({"--threads", "1"});
  std::optional<Balancer> balancer;
  std::string servers = first.address() + ',' + second.address();
  if (GetParam().is_balanced) servers = balancer.emplace(first, second).address();

  Process load(command({"load", "--server", servers, "--duration-ms", "2000", "--json"}));
  await([&] { return first.metric({"jobs_total"}) > 100; });
  first.process().signal(GetParam().signal);
  const Finished finished = load.finish();
  EXPECT_THAT(finished.out, testing::HasSubstr(R"("refused":0,"expired":0,"failed":0,"wrong":0)"))
      << finished.err;
}

}  // namespace
}  // namespace pairlane::test
