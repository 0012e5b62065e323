// What the daemon allows a connection: its age, its streams and its headers.
#include <gmock/gmock.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/version_info.h>

#include <csignal>
#include <deque>

#include "pairlane/client.hpp"
#include "service/net/grpc_versions.hpp"
#include "service/wire/limits.hpp"
#include "tests/service/forwarder.hpp"
#include "tests/service/peer.hpp"

namespace pairlane::test {
namespace {

using namespace std::chrono_literals;

Arguments aged(const std::string& milliseconds) { return metered({"--max-connection-age-ms", milliseconds}); }

bool checks_true(const Client& client) {
  return client.check(Curve::bn254, std::vector<Job>(1)).at(0).value();
}

TEST(ConnectionAge, BringsAConnectedClientToANewDaemon) {
  const Daemon first(aged("200"));
  const Daemon second(metered());
  Forwarder forwarder(first);
  const Client client({.servers = {forwarder.address()}});
  EXPECT_TRUE(checks_true(client));
  forwarder.send_new_connections_to(second);
  await([&] { return checks_true(client) && second.metric({"jobs_total"}) > 0; });
}

TEST(ConnectionAge, OfZeroIsNoLimit) {
  const Daemon daemon(aged("0"));
  const Forwarder forwarder(daemon);
  const Client client({.servers = {forwarder.address()}});
  for (const auto end = std::chrono::steady_clock::now() + 300ms; std::chrono::steady_clock::now() < end;)
    ASSERT_TRUE(checks_true(client));
  EXPECT_EQ(forwarder.connections(), 1);
}

// The callers are gRPC's stubs with no policy for retries. The stream outlives every connection but its own.
TEST(ConnectionAge, LosesNoCallAndNoStream) {
  const Daemon daemon(aged("100"));
  const Forwarder forwarder(daemon);
  const OpenStream stream(daemon);
  ASSERT_TRUE(stream.write(empty_jobs(1)) && stream.read());
  const Peer peer(forwarder.address());
  std::atomic<int> jobs = 1;
  {
    std::vector<std::jthread> callers;
    for (const int count : {1, 1, 1, 1, 20, 100}) {
      callers.emplace_back([&, count] {
        for (; forwarder.connections() < 12; jobs += count) {
          const Checked checked = peer.check(false_checks(count));
          ASSERT_EQ(checked.response.results_size(), count) << checked.status.error_message();
        }
      });
    }
  }
  EXPECT_EQ(daemon.metric({"jobs_total"}), jobs);
  EXPECT_TRUE(stream.write(empty_jobs(1)) && stream.read());
}

// Its first job outlasts a connection's age, and the response is more than the link takes at once.
struct SlowLink {
  explicit SlowLink(const Daemon& daemon) : forwarder(daemon, 20ms) {
    request.set_curve("bn254");
    request.add_jobs()->set_packed(repeat(false_checks(1).jobs(0).packed(), 300));
    while (request.jobs_size() < 2000) request.add_jobs();
    grpc::ChannelArguments arguments;  // unlike a Peer, it pings as data arrives, which is gRPC's default
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    service::prepare_to_connect();
    channel = grpc::CreateCustomChannel(forwarder.address(), grpc::InsecureChannelCredentials(), arguments);
  }

  void expect_response() const {
    grpc::ClientContext context;
    v1::ProductResponse response;
    const grpc::Status status = v1::PairingService::Stub(channel).Product(&context, request, &response);
    EXPECT_EQ(response.results_size(), 2000) << status.error_message();
  }

  Forwarder forwarder;
  std::shared_ptr<grpc::Channel> channel;
  v1::ProductRequest request;
};

TEST(ConnectionAge, LosesNoResponseOnASlowLink) {
  const Daemon daemon(aged("30") + Arguments{"--threads", "1", "--backend", "portable"});
  const SlowLink link(daemon);
  for (int call = 0; call < 3; ++call) link.expect_response();
}

TEST(Stopping, LosesNoResponseOnASlowLink) {
  Daemon daemon(metered({"--threads", "1", "--backend", "portable"}));
  const SlowLink link(daemon);
  const std::jthread caller([&] { link.expect_response(); });
  await([&] { return daemon.metric({"queue_seconds_count"}) > 0; });
  EXPECT_EQ(daemon.stop(SIGTERM).status, 0);
}

// Starts calls that send no request, all at once on one connection, and keeps them open.
struct Burst {
  struct Call {
    grpc::ClientContext context;
    std::unique_ptr<grpc::ClientAsyncReaderWriter<v1::StreamRequest, v1::StreamResponse>> stream;
    grpc::Status status;
  };

  Burst(Peer& peer, std::size_t count) : calls(count) {
    for (Call& call : calls) {
      call.stream = peer.stub.AsyncStream(&call.context, &queue, nullptr);
      call.stream->Finish(&call.status, &call);
    }
  }
  ~Burst() {
    for (Call& call : calls) call.context.TryCancel();
    queue.Shutdown();
    void* tag = nullptr;
    for (bool ignored = false; queue.Next(&tag, &ignored);) {
    }
  }

  void poll() {
    void* tag = nullptr;
    bool ignored = false;
    while (queue.AsyncNext(&tag, &ignored, std::chrono::system_clock::now() + 5ms) ==
           grpc::CompletionQueue::GOT_EVENT) {
      if (tag != nullptr) ended.push_back(static_cast<Call*>(tag)->status.error_code());
    }
  }

  std::deque<Call> calls;
  grpc::CompletionQueue queue;
  std::vector<grpc::StatusCode> ended;
};

TEST(Streams, PastAClientsShareAreRefusedAndNotLeftToWait) {
  const Daemon daemon({"--max-held-mb", "16"});
  Peer peer(daemon);
  ASSERT_TRUE(peer.check(empty_jobs(1)).status.ok());  // so that it knows the limit
  Burst burst(peer, 1000);
  await([&] {
    burst.poll();
    return burst.ended.size() >= 1000 - 512;
  });
  // A current gRPC turns some away itself, as it counts a stream until that is freed.
  EXPECT_THAT(burst.ended, testing::Each(testing::AnyOf(grpc::RESOURCE_EXHAUSTED, grpc::UNAVAILABLE)));
  EXPECT_THAT(burst.ended, testing::Contains(grpc::RESOURCE_EXHAUSTED));
}

// The daemon is frozen while they arrive, so that it meets them all at once.
TEST(Streams, InABurstThatFitsAreAllTaken) {
  Daemon daemon(metered());
  Peer peer(daemon);
  ASSERT_TRUE(peer.check(empty_jobs(1)).status.ok());
  daemon.process().signal(SIGSTOP);
  Burst burst(peer, 5000);
  burst.poll();
  daemon.process().signal(SIGCONT);
  await([&] {
    burst.poll();
    return !burst.ended.empty() || daemon.metric({"open_calls"}) == 5000;
  });
  EXPECT_THAT(burst.ended, testing::IsEmpty());
}

// HTTP/2 by hand: RFC 9113, section 4.1, and for the headers RFC 7541, section 6.2.2.
enum Frame : char { headers = 1, settings = 4, ping = 6, continuation = 9 };  // NOLINT(performance-enum-size)
constexpr char kEndHeaders = 4;

std::string frame(Frame type, char flags, char stream, const std::string& payload) {
  const std::size_t size = payload.size();
  return std::string{0, static_cast<char>(size >> 8), static_cast<char>(size), type, flags, 0, 0, 0, stream} +
         payload;
}

std::string header(const std::string& name, const std::string& value) {
  return std::string{0, static_cast<char>(name.size())} + name + static_cast<char>(value.size()) + value;
}

std::string preface() { return "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(settings, 0, 0, ""); }

TEST(Streams, HaveALimitThatTheClientIsTold) {
  const Daemon daemon({"--max-held-mb", "16"});
  const LoopbackSocket socket(port_of(daemon.address()));
  socket.send(preface());
  EXPECT_THAT(socket.receive(), testing::HasSubstr(std::string{0, 3, 0, 0, 576 >> 8, 576 & 255}));
}

TEST(Pings, InAFloodEndTheConnection) {
  const Daemon daemon;
  const LoopbackSocket socket(port_of(daemon.address()));
  socket.send(preface() + repeat(frame(ping, 0, 0, "12345678"), 5));
  EXPECT_THAT(socket.receive_all(), testing::HasSubstr("too_many_pings"));
}

TEST(Headers, OfOverEightKibibytesAreRefused) {
  const Daemon daemon;
  Peer peer(daemon);
  const auto send = [&](std::size_t bytes) {
    grpc::ClientContext context;
    context.AddMetadata("padding", std::string(bytes, 'x'));
    v1::CheckResponse response;
    return peer.stub.Check(&context, empty_jobs(1), &response).error_code();
  };
  EXPECT_EQ(send(7000), grpc::OK);
  EXPECT_EQ(send(8200), grpc::RESOURCE_EXHAUSTED);
}

TEST(Headers, ThatNeverEndAreNotKept) {
  if (GRPC_CPP_VERSION_MINOR == 51) GTEST_SKIP() << "this gRPC keeps them, as docs/security.md says";
  Daemon daemon;
  const std::size_t kilobytes = daemon.process().status_field("VmHWM");
  const LoopbackSocket socket(port_of(daemon.address()));
  socket.send(preface() +
              frame(headers, 0, 1, std::string{0, 1, 'x'} + "\x7f\xff\xff\xff\x7f"));  // 256 MiB long
  const std::string more = frame(continuation, 0, 1, std::string(16384, 'x'));
  for (std::size_t sent = 0; sent < 128 * service::kMiB && socket.send(more);) sent += more.size();
  expect_peak_memory_below(daemon.process(), kilobytes + 64 * 1024);
}

TEST(Headers, AreNeverQuotedInTheLog) {
  Daemon daemon;
  const LoopbackSocket socket(port_of(daemon.address()));
  socket.send(preface() +
              frame(headers, kEndHeaders, 1, header("te", "secret") + header("Secret", "secret")) +
              repeat(frame(ping, 0, 0, "12345678"), 5));
  static_cast<void>(socket.receive_all());
  const std::string log = daemon.stop(SIGTERM).err;
  EXPECT_THAT(log, testing::Not(testing::HasSubstr("ecret")));
  EXPECT_THAT(log, testing::ContainsRegex("gRPC reports place=\"[a-z_]+\\.cc:[0-9]+\"\n"));
}

}  // namespace
}  // namespace pairlane::test
