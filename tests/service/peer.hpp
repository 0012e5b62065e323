// A client made of the generated stubs alone, with no retries, and requests for it.
#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/security/credentials.h>

#include <chrono>
#include <future>
#include <memory>
#include <optional>

#include "pairlane/v1/pairlane.grpc.pb.h"
#include "tests/service/programs.hpp"

namespace pairlane::test {

// On bn254.
v1::CheckRequest empty_jobs(std::size_t count);
v1::CheckRequest false_checks(std::size_t count);
// Minutes of work for one thread, in 30 MB. A test that waits for it to finish fails by its own patience.
v1::CheckRequest endless_request();
// Half a minute of work in 3 MB.
v1::CheckRequest long_request();

struct Checked {
  grpc::Status status;
  v1::CheckResponse response;
};

// A call in the background. The destructor cancels it.
class Pending {
 public:
  Pending(const std::shared_ptr<grpc::Channel>& channel, v1::CheckRequest request,
          std::chrono::milliseconds timeout);
  ~Pending() { context_.TryCancel(); }

  [[nodiscard]] bool is_done() const {
    return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }
  [[nodiscard]] Checked get() { return result_.get(); }
  // The trailer that says when to retry, or "".
  [[nodiscard]] std::string pushback() const;

 private:
  grpc::ClientContext context_;
  std::future<Checked> result_;
};

// It has a connection of its own.
struct Peer {
  explicit Peer(const Daemon& daemon, const std::shared_ptr<grpc::ChannelCredentials>& credentials =
                                          grpc::InsecureChannelCredentials())
      : Peer(daemon.address(), credentials) {}
  explicit Peer(const std::string& address, const std::shared_ptr<grpc::ChannelCredentials>& credentials =
                                                grpc::InsecureChannelCredentials());

  [[nodiscard]] std::unique_ptr<Pending> start(
      v1::CheckRequest request, std::chrono::milliseconds timeout = std::chrono::minutes(1)) const;
  [[nodiscard]] Checked check(v1::CheckRequest request) const { return start(std::move(request))->get(); }

  std::shared_ptr<grpc::Channel> channel;
  v1::PairingService::Stub stub;
};

struct OpenStream {
  explicit OpenStream(const Daemon& daemon);

  bool write(const v1::CheckRequest& request) const;
  [[nodiscard]] std::optional<v1::StreamResponse> read() const;

  Peer peer;
  grpc::ClientContext context;
  std::unique_ptr<grpc::ClientReaderWriter<v1::StreamRequest, v1::StreamResponse>> call;
};

}  // namespace pairlane::test
