// The command against a server that closes connections under its requests, as gRPC does when short of memory.
#include <gmock/gmock.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/server_posix.h>
#include <sys/socket.h>

#include <atomic>
#include <limits>

#include "service/daemon/rpc/listener.hpp"
#include "tests/service/peer.hpp"

namespace pairlane::test {
namespace {

// It cuts its first calls off, and then says true.
struct Cutter : v1::PairingService::Service {
  explicit Cutter(int calls_to_cut) : cuts(calls_to_cut) {}

  grpc::Status Check(grpc::ServerContext* /*context*/, const v1::CheckRequest* /*request*/,
                     v1::CheckResponse* response) override {
    if (++calls <= cuts) {
      if (age_ms != kNever) turn_two_away();
      shutdown(connection, SHUT_RDWR);
      return grpc::Status::CANCELLED;
    }
    response->add_results()->set_value(true);
    return grpc::Status::OK;
  }

  // The client connects anew when its connection is of age. By its second try, it has seen the first fail.
  void turn_two_away() {
    to_turn_away = 2;
    await([&] { return to_turn_away == 0; });
  }

  Finished asked(const std::string& job) {
    const auto server = grpc::ServerBuilder()
                            .AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS, age_ms)
                            .RegisterService(this)
                            .BuildAndStart();
    service::Listener listener(service::Address::parse("127.0.0.1:0"), "");
    listener.open([&](int accepted) {
      if (to_turn_away > 0) {
        close(accepted);
        --to_turn_away;
        return;
      }
      connection = accepted;
      grpc::AddInsecureChannelFromFd(server.get(), accepted);
    });
    return run(command({"check", "--curve", "bn254", "--server", listener.address().text()}), job);
  }

  static constexpr int kNever = std::numeric_limits<int>::max();
  const int cuts;
  int age_ms = kNever;
  std::atomic<int> to_turn_away = 0;
  std::atomic<int> calls = 0;
  std::atomic<int> connection = -1;
};

TEST(CutOff, DoesNotCountAsAnAbsentDaemon) {
  Cutter cutter(6);
  const Finished finished = cutter.asked("0x");
  EXPECT_EQ(finished.out, "true\n") << finished.err;
  EXPECT_EQ(cutter.calls, 7);
}

// A server that is short of memory closes new connections too.
TEST(CutOff, DoesNotCountAsAnAbsentDaemonWhileNewConnectionsFail) {
  Cutter cutter(5);
  cutter.age_ms = 300;
  const Finished finished = cutter.asked("0x");
  EXPECT_EQ(finished.out, "true\n") << finished.err;
}

// They are more than the client makes in its five rounds for an absent daemon.
TEST(CutOff, BeforeTheHandshakeDoesNotCountAsAnAbsentDaemon) {
  Cutter cutter(0);
  cutter.to_turn_away = 12;
  const Finished finished = cutter.asked("0x");
  EXPECT_EQ(finished.out, "true\n") << finished.err;
}

TEST(CutOff, EndsTheRunIfItNeverStops) {
  Cutter cutter(100);
  expect_failure(cutter.asked("0x"), "cannot reach ");
  EXPECT_EQ(cutter.calls, 16);
}

}  // namespace
}  // namespace pairlane::test
