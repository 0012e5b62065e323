// The command against a server that closes connections under its requests, as gRPC does when short of memory.
#include <gmock/gmock.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/server_posix.h>
#include <sys/socket.h>

#include <atomic>

#include "service/daemon/rpc/listener.hpp"
#include "service/wire/limits.hpp"
#include "tests/service/peer.hpp"

namespace pairlane::test {
namespace {

// It cuts its first calls off unread, and then says true.
struct Cutter : v1::PairingService::Service {
  explicit Cutter(int calls_to_cut) : cuts(calls_to_cut) {}

  grpc::Status Stream(grpc::ServerContext* /*context*/,
                      grpc::ServerReaderWriter<v1::StreamResponse, v1::StreamRequest>* stream) override {
    if (++calls <= cuts) {
      shutdown(connection, SHUT_RDWR);
      return grpc::Status::CANCELLED;
    }
    v1::StreamResponse response;
    response.mutable_check()->add_results()->set_value(true);
    for (v1::StreamRequest request; stream->Read(&request);) stream->Write(response);
    return grpc::Status::OK;
  }

  Finished asked(const std::string& job) {
    const auto server = grpc::ServerBuilder().RegisterService(this).BuildAndStart();
    service::Listener listener(service::Address::parse("127.0.0.1:0"), "");
    listener.open([&](int accepted) {
      connection = accepted;
      grpc::AddInsecureChannelFromFd(server.get(), accepted);
    });
    return run(command({"check", "--curve", "bn254", "--server", listener.address().text()}), job);
  }

  const int cuts;
  std::atomic<int> calls = 0;
  std::atomic<int> connection = -1;
};

// The command is reading when the short job is cut off, and may still be writing the long one.
TEST(CutOff, DoesNotCountAsAnAbsentDaemon) {
  for (const std::string& job : {std::string("0x"), std::string(4 * service::kMiB, '0')}) {
    Cutter cutter(6);
    const Finished finished = cutter.asked(job);
    EXPECT_EQ(finished.out, "true\n") << finished.err;
    EXPECT_EQ(cutter.calls, 7);
  }
}

TEST(CutOff, EndsTheRunIfItNeverStops) {
  Cutter cutter(100);
  expect_failure(cutter.asked("0x"), "cannot reach ");
  EXPECT_EQ(cutter.calls, 16);
}

}  // namespace
}  // namespace pairlane::test
