// How a real daemon shares its lanes and its time. Order stands in for speed: what must not wait for a
// request that takes minutes is seen to finish before it.
#include <gmock/gmock.h>

#include <algorithm>
#include <thread>

#include "pairlane/info.hpp"
#include "tests/service/peer.hpp"

namespace pairlane::test {
namespace {

using namespace std::chrono_literals;

// Zero if this CPU has no vertical backend.
std::size_t lanes() {
  const std::string_view best = backends(Curve::bn254).front();
  if (best == "ifma-vertical" || best == "avx512-vertical") return 8;
  return best == "avx2-vertical" ? 4 : best == "sse2-vertical" ? 2 : 0;
}

void await_work(const Daemon& daemon) {
  await([&] { return daemon.metric({"compute_seconds_count"}) > 0; });
}

// Nothing leaves before the vector is full, so that the slice is known.
TEST(Scheduling, FillsOneVectorFromManyConnections) {
  if (lanes() == 0) GTEST_SKIP();
  const Daemon daemon(metered({"--threads", "2", "--max-queue-delay-us", "50000000"}));
  std::vector<std::unique_ptr<Pending>> calls;
  while (calls.size() < lanes()) calls.push_back(Peer(daemon).start(false_checks(1)));
  for (const auto& call : calls) {
    const Checked checked = call->get();
    ASSERT_TRUE(checked.status.ok()) << checked.status.error_message();
    EXPECT_TRUE(checked.response.results(0).has_value());
  }
  EXPECT_EQ(daemon.metric({"compute_seconds_count"}), 1);
  EXPECT_EQ(daemon.metric({"lanes_filled_total"}), 2 * lanes());
  EXPECT_EQ(daemon.metric({"lanes_total"}), 2 * lanes());
}

TEST(Scheduling, ALoneJobWaitsOutTheDelayAndNoMore) {
  if (lanes() == 0) GTEST_SKIP();
  const Daemon daemon(metered({"--max-queue-delay-us", "200000"}));
  EXPECT_TRUE(Peer(daemon).check(false_checks(1)).status.ok());
  EXPECT_GE(daemon.metric({"queue_seconds_sum"}), 0.2);
}

// Its two Miller loops would fill two lanes of a vertical backend, and are one pass of a horizontal one.
TEST(Scheduling, ALoneJobGoesToASinglePairingBackend) {
  if (lanes() < 4 || std::ranges::count(backends(Curve::bn254), "avx2-horizontal") == 0) GTEST_SKIP();
  const Daemon daemon(metered({"--threads", "1"}));
  const std::string job = run(command({"gen", "--curve", "bn254", "--count", "1", "--pairs", "2"})).out;
  EXPECT_EQ(run(command({"check", "--curve", "bn254", "--server", daemon.address()}), job).out, "true\n");
  EXPECT_EQ(daemon.metric({"lanes_filled_total"}), 2);
}

TEST(Scheduling, SmallRequestsPassALargeOne) {
  const Daemon daemon(metered({"--threads", "1"}));
  const Peer peer(daemon);
  for (const bool is_one_job : {false, true}) {
    v1::CheckRequest request = endless_request();
    if (is_one_job) {
      const std::string packed = repeat(request.jobs(0).packed(), request.jobs_size());
      request.clear_jobs();
      request.add_jobs()->set_packed(packed);
    }
    const double requests = daemon.metric({"queue_seconds_count"});
    const auto large = peer.start(request);
    await([&] { return daemon.metric({"queue_seconds_count"}) > requests; });
    for (const std::size_t jobs : {1, 64, 1000}) EXPECT_TRUE(peer.check(false_checks(jobs)).status.ok());
    EXPECT_FALSE(large->is_done());
  }
}

TEST(Scheduling, LowPriorityYieldsButIsNotStarved) {
  const Daemon daemon(metered({"--threads", "1", "--max-queued-ms", "60000"}));
  const Peer peer(daemon);
  v1::CheckRequest request = long_request();
  request.mutable_jobs()->DeleteSubrange(150, request.jobs_size() - 150);
  v1::CheckRequest low = request;
  low.set_priority(v1::PRIORITY_LOW);
  const auto first = peer.start(low);
  await_work(daemon);
  EXPECT_TRUE(peer.check(request).status.ok());
  EXPECT_FALSE(first->is_done());

  const auto endless = peer.start(endless_request());
  low.mutable_jobs()->DeleteSubrange(2, low.jobs_size() - 2);
  low.set_backend("auto");  // so that it cannot ride in the slices of the other
  await([&] { return daemon.metric({"queue_seconds_count", "normal"}) == 2; });
  EXPECT_TRUE(peer.check(low).status.ok());
  EXPECT_FALSE(endless->is_done());
}

TEST(Scheduling, DropsWorkThatIsCancelledOrExpired) {
  for (const std::string reason : {"cancelled", "expired"}) {
    const Daemon daemon(metered({"--threads", "1"}));
    auto call = Peer(daemon).start(long_request(), reason == "expired" ? 1s : 60s);
    await_work(daemon);
    if (reason == "expired") EXPECT_EQ(call->get().status.error_code(), grpc::DEADLINE_EXCEEDED);
    call.reset();
    await([&] { return daemon.metric({"open_calls"}) == 0; });
    const double slices = daemon.metric({"compute_seconds_count"});
    std::this_thread::sleep_for(300ms);
    EXPECT_LE(daemon.metric({"compute_seconds_count"}), slices + 1);
    EXPECT_EQ(daemon.metric({"dropped_calls", reason}), 1);
    EXPECT_EQ(daemon.metric({"held_bytes"}) + daemon.metric({"queued_work"}), 0);
  }
}

unsigned threads_of(const Daemon& daemon) {
  grpc::ClientContext context;
  v1::InfoResponse response;
  EXPECT_TRUE(Peer(daemon).stub.Info(&context, {}, &response).ok());
  return response.threads();
}

TEST(Scheduling, TakesAThreadForEachCpuThatItMayUse) {
  EXPECT_EQ(threads_of(Daemon({}, {"taskset", "-c", std::to_string(sched_getcpu())})), 1U);
  EXPECT_EQ(threads_of(Daemon({"--threads", "3"})), 3U);
}

TEST(Scheduling, HasTheThreadsThatItReportsWhateverOpenMpIsTold) {
  EXPECT_EQ(threads_of(Daemon({}, {"env", "OMP_NUM_THREADS=1"})), 1U);
  EXPECT_EQ(threads_of(Daemon({"--threads", "3"}, {"env", "OMP_NUM_THREADS=1"})), 3U);
  EXPECT_EQ(threads_of(Daemon({"--threads", "9"}, {"env", "OMP_THREAD_LIMIT=2"})), 2U);
  Daemon many({"--threads", "40"}, {"env", "OMP_DYNAMIC=true"});
  EXPECT_GT(many.process().status_field("Threads"), 40U);
}

// The command's threads are those of an Engine.
TEST(Scheduling, NoThreadIsBoundToOneCpu) {
  Daemon unbound;
  const std::set<std::string> all = unbound.process().allowed_cpus();
  Daemon daemon({}, {"env", "OMP_PROC_BIND=true"});
  EXPECT_EQ(daemon.process().allowed_cpus(), all);

  Process local(Arguments{"env", "OMP_PROC_BIND=true", "OMP_DYNAMIC=true"} +
                command({"check", "--curve", "bn254", "--threads", "12"}));
  local.write(repeat(known_jobs("bn254", "check"), 2));
  await([&] { return local.status_field("Threads") >= 12 && local.allowed_cpus() == all; });
}

// A thread that spins uses time, and one that polls goes to sleep again and again. gRPC's timers
// wake about three times a second.
TEST(Scheduling, AnIdleDaemonSleeps) {
  Daemon daemon({"--threads", "4"}, {"env", "OMP_WAIT_POLICY=active"});
  EXPECT_TRUE(Peer(daemon).check(false_checks(500)).status.ok());
  await([&] {
    const std::size_t switches = daemon.process().context_switches();
    const std::size_t ticks = daemon.process().cpu_ticks();
    std::this_thread::sleep_for(1500ms);
    return daemon.process().cpu_ticks() == ticks && daemon.process().context_switches() < switches + 12;
  });
}

// With this many threads the daemon has several for the network too.
TEST(Scheduling, ManyClientsGetTheirOwnAnswers) {
  const Daemon daemon({"--threads", "12", "--cache-mb", "1"});
  std::vector<std::jthread> callers;
  for (const std::string& curve : curve_names()) {
    for (const char* verb : kVerbs)
      callers.emplace_back([&, curve, verb] {
        expect_known_answers(curve, verb, {"--server", daemon.address()});
      });
  }
}

}  // namespace
}  // namespace pairlane::test
