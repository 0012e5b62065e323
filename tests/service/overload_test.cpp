// What a real daemon does with more than it can take, and with clients that stall.
#include <gmock/gmock.h>

#include <list>
#include <thread>

#include "grpc/health/v1/health.grpc.pb.h"
#include "service/wire/limits.hpp"
#include "tests/service/certificates.hpp"
#include "tests/service/peer.hpp"
#include "tests/service/socket.hpp"

namespace pairlane::test {
namespace {

using namespace std::chrono_literals;
using service::kMiB;
using testing::HasSubstr;

// Sends long requests, one admitted before the next, until one is refused. That one is last.
std::vector<std::unique_ptr<Pending>> fill(const Daemon& daemon, const Peer& peer,
                                           const v1::CheckRequest& request = long_request()) {
  std::vector<std::unique_ptr<Pending>> calls;
  while (calls.size() < 20 && (calls.empty() || !calls.back()->is_done())) {
    const double before = daemon.metric({"queued_work"});
    calls.push_back(peer.start(request));
    await([&] { return calls.back()->is_done() || daemon.metric({"queued_work"}) > before; });
  }
  return calls;
}

TEST(Overload, RefusesWorkPastTheQueueAndKeepsRoomForSmallRequests) {
  const Daemon daemon(metered({"--threads", "1"}));
  const Peer peer(daemon);
  auto calls = fill(daemon, peer);
  ASSERT_EQ(calls.size(), 4U);
  const grpc::Status status = calls.back()->get().status;
  EXPECT_EQ(status.error_code(), grpc::RESOURCE_EXHAUSTED);
  EXPECT_THAT(status.error_message(), HasSubstr("as much work"));
  EXPECT_EQ(calls.back()->pushback(), "100");
  EXPECT_EQ(daemon.metric({"refusals", "\"work\""}), 1);
  EXPECT_TRUE(peer.check(false_checks(1)).status.ok());

  calls.clear();
  await([&] { return daemon.metric({"queued_work"}) == 0; });
  v1::CheckRequest low = long_request();
  low.set_priority(v1::PRIORITY_LOW);
  EXPECT_EQ(fill(daemon, peer, low).size(), 3U);
}

TEST(Overload, RefusesBytesPastTheBudget) {
  const Daemon daemon(metered({"--threads", "1", "--max-held-mb", "16"}));
  const Peer peer(daemon);
  const auto calls = fill(daemon, peer);
  ASSERT_EQ(calls.size(), 2U);
  EXPECT_THAT(calls.back()->get().status.error_message(), HasSubstr("as much memory"));
  EXPECT_EQ(calls.back()->pushback(), "100");
  EXPECT_TRUE(peer.check(false_checks(1)).status.ok());

  const auto hopeless = peer.start(endless_request());
  EXPECT_THAT(hopeless->get().status.error_message(), HasSubstr("--max-held-mb of 16"));
  EXPECT_EQ(hopeless->pushback(), "-1");
}

TEST(Overload, AClientIsItsCertificateElseItsAddress) {
  const Certificates files;
  const Daemon mutual(metered(files.daemon_flags(true) + Arguments{"--threads", "1"}));
  const auto calls = fill(mutual, Peer(mutual, files.credentials("alpha")));
  EXPECT_EQ(fill(mutual, Peer(mutual, files.credentials("alpha"))).size(), 1U);
  EXPECT_GT(fill(mutual, Peer(mutual, files.credentials("beta"))).size(), 1U);

  const Daemon plain(metered({"--threads", "1"}));
  const auto more_calls = fill(plain, Peer(plain));
  EXPECT_EQ(fill(plain, Peer(plain)).size(), 1U);
}

// The other client's request is of the same size, and came later.
TEST(Overload, NoClientStarvesAnother) {
  const Certificates files;
  const Daemon daemon(
      metered(files.daemon_flags(true) + Arguments{"--threads", "1", "--max-queued-ms", "100000"}));
  v1::CheckRequest request = long_request();
  request.mutable_jobs()->DeleteSubrange(60, request.jobs_size() - 60);
  const Peer greedy(daemon, files.credentials("alpha"));
  std::vector<std::unique_ptr<Pending>> calls;
  while (calls.size() < 20) calls.push_back(greedy.start(request));
  await([&] { return daemon.metric({"open_calls"}) >= 15; });
  EXPECT_TRUE(Peer(daemon, files.credentials("beta")).check(request).status.ok());
  EXPECT_GE(daemon.metric({"open_calls"}), 8);
}

TEST(Overload, AStreamIsSlowedAndNotRefused) {
  const Daemon daemon(metered({"--threads", "1", "--max-queued-ms", "8"}));
  OpenStream stream(daemon);
  constexpr int kRequests = 100;
  const std::jthread writer([&] {
    for (int n = 0; n < kRequests; ++n) stream.write(false_checks(20 + n % 3));
    stream.call->WritesDone();
  });
  for (int n = 0; n < kRequests; ++n) EXPECT_EQ(stream.read().value().check().results_size(), 20 + n % 3);
  EXPECT_EQ(daemon.metric({"refusals"}), 0);
}

// Its requests are cheap and their responses large.
TEST(Overload, AStalledReaderHoldsLittleAndIsCutOff) {
  Daemon daemon(metered({"--idle-timeout-ms", "1000"}));
  OpenStream stream(daemon);
  v1::StreamRequest request;
  request.mutable_product()->set_curve("bn254");
  for (int n = 0; n < 4000; ++n) request.mutable_product()->add_jobs();
  int sent = 0;
  while (sent < 20'000 && stream.call->Write(request)) ++sent;
  EXPECT_LT(sent, 20'000);
  await([&] { return daemon.metric({"held_bytes"}) == 0; });
  EXPECT_EQ(daemon.metric({"dropped_calls", "stalled"}), 1);
  EXPECT_LT(daemon.metric({"jobs_total"}), 20 * 4000);
  expect_peak_memory_below(daemon.process(), 100'000);
}

// A frozen process leaves its socket unread, which a client that only stops calling Read() does not.
TEST(Overload, AFrozenClientLosesItsConnection) {
  const TemporaryFolder folder;
  Daemon daemon(metered({"--listen", "unix:" + folder / "socket", "--idle-timeout-ms", "1000"}));
  const std::size_t idle_files = daemon.process().open_files();
  const FrozenClient client(daemon);
  await([&] { return daemon.metric({"dropped_calls", "stalled"}) > 0; });
  await([&] { return daemon.process().open_files() <= idle_files; });
  EXPECT_TRUE(Peer(daemon).check(false_checks(1)).status.ok());
}

TEST(Overload, AcceptsAgainAfterRunningOutOfDescriptors) {
  Daemon daemon({}, {"sh", "-c", "ulimit -n 40; exec \"$@\"", "sh"});
  {
    std::list<LoopbackSocket> crowd;
    while (crowd.size() < 60) crowd.emplace_back(port_of(daemon.address()));
    EXPECT_THAT(daemon.process().read_error_line(), HasSubstr("Too many open files"));
  }
  EXPECT_TRUE(Peer(daemon).check(false_checks(1)).status.ok());
}

TEST(Overload, IdleStreamsHoldNoThreadAndAreEnded) {
  Daemon daemon(metered({"--threads", "1", "--idle-timeout-ms", "2000"}));
  std::list<OpenStream> streams;
  while (streams.size() < 100) streams.emplace_back(daemon);
  EXPECT_TRUE(Peer(daemon).check(false_checks(1)).status.ok());
  EXPECT_LT(daemon.process().status_field("Threads"), 50U);
  for (OpenStream& stream : streams) {
    EXPECT_FALSE(stream.read());
    const grpc::Status status = stream.call->Finish();
    EXPECT_EQ(status.error_code(), grpc::UNAVAILABLE);
    EXPECT_THAT(status.error_message(), HasSubstr("idle"));
  }
  await([&] { return daemon.metric({"held_bytes"}) == 0; });
  EXPECT_EQ(daemon.metric({"dropped_calls", "idle"}), 100);
}

TEST(Overload, AStreamThatWaitsForTheDaemonIsNotIdle) {
  const Daemon daemon(metered({"--threads", "1", "--idle-timeout-ms", "300"}));
  OpenStream stream(daemon);
  ASSERT_TRUE(stream.write(long_request()));
  std::this_thread::sleep_for(1s);
  EXPECT_EQ(daemon.metric({"dropped_calls"}), 0);
  EXPECT_EQ(daemon.metric({"open_calls"}), 1);
}

TEST(Overload, CallsThemselvesAreCounted) {
  const Daemon daemon(metered({"--max-held-mb", "16"}));
  Peer peer(daemon);
  std::list<grpc::ClientContext> contexts(1000);
  std::vector<decltype(OpenStream::call)> streams;
  streams.reserve(contexts.size());
  for (grpc::ClientContext& context : contexts) streams.push_back(peer.stub.Stream(&context));
  await([&] { return daemon.metric({"refusals", "memory"}) == 1000 - 512; });
  grpc::ClientContext context;
  grpc::health::v1::HealthCheckResponse health;
  EXPECT_TRUE(grpc::health::v1::Health::Stub(peer.channel).Check(&context, {}, &health).ok());
}

// Each is cheap to answer. Unchecked, gRPC would hold all 1.4 GB of them as they arrive.
TEST(Overload, RequestsThatAreStillArrivingAreBoundedToo) {
  Daemon daemon({"--max-held-mb", "200"});
  v1::CheckRequest request = empty_jobs(1);
  request.mutable_jobs(0)->set_packed(std::string(60 * kMiB + 1, '\0'));
  std::vector<std::unique_ptr<Pending>> calls;
  std::vector<v1::CheckRequest> copies(24, request);
  calls.reserve(copies.size());
  for (v1::CheckRequest& copy : copies) calls.push_back(Peer(daemon).start(std::move(copy)));
  for (const auto& call : calls) {
    EXPECT_THAT(call->get().status.error_code(),
                testing::AnyOf(grpc::OK, grpc::RESOURCE_EXHAUSTED, grpc::UNAVAILABLE));
  }
  expect_peak_memory_below(daemon.process(), 800'000);
  // A current gRPC drops new connections for some seconds more.
  await([&] { return Peer(daemon).check(empty_jobs(1)).status.ok(); });
  EXPECT_TRUE(Peer(daemon).check(request).status.ok());
}

}  // namespace
}  // namespace pairlane::test
