#include "tests/service/peer.hpp"

#include <grpcpp/create_channel.h>

#include "service/net/grpc_versions.hpp"
#include "service/wire/limits.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {
namespace {

std::shared_ptr<grpc::Channel> connect(const std::string& address,
                                       const std::shared_ptr<grpc::ChannelCredentials>& credentials) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);  // so that what is not read stays with the daemon
  arguments.SetMaxReceiveMessageSize(-1);
  service::prepare_to_connect();
  return grpc::CreateCustomChannel(address, credentials, arguments);
}

v1::CheckRequest copies_of_a_pair(const std::string& curve, std::size_t count) {
  const KnownAnswer known = known_answers(curve, "pair").front();
  std::string packed(known.points[0].begin(), known.points[0].end());
  packed.append(known.points[1].begin(), known.points[1].end());
  v1::CheckRequest request;
  request.set_curve(curve);
  while (count-- > 0) request.add_jobs()->set_packed(packed);
  return request;
}

v1::CheckRequest slow_jobs(std::size_t count) {
  v1::CheckRequest request = copies_of_a_pair("eta3-509", count);
  request.set_backend("portable");
  return request;
}

}  // namespace

v1::CheckRequest empty_jobs(std::size_t count) {
  v1::CheckRequest request;
  request.set_curve("bn254");
  while (count-- > 0) request.add_jobs();
  return request;
}

v1::CheckRequest false_checks(std::size_t count) { return copies_of_a_pair("bn254", count); }
v1::CheckRequest endless_request() { return slow_jobs(service::kMaxJobsPerRequest); }
v1::CheckRequest long_request() { return slow_jobs(5000); }

Pending::Pending(const std::shared_ptr<grpc::Channel>& channel, v1::CheckRequest request,
                 std::chrono::milliseconds timeout) {
  context_.set_deadline(std::chrono::system_clock::now() + timeout);
  result_ = std::async(std::launch::async, [this, channel, request = std::move(request)] {
    Checked checked;
    checked.status = v1::PairingService::Stub(channel).Check(&context_, request, &checked.response);
    return checked;
  });
}

std::string Pending::pushback() const {
  const auto& trailers = context_.GetServerTrailingMetadata();
  const auto found = trailers.find(service::kPushbackTrailer);
  return found == trailers.end() ? "" : std::string(found->second.begin(), found->second.end());
}

Peer::Peer(const std::string& address, const std::shared_ptr<grpc::ChannelCredentials>& credentials)
    : channel(connect(address, credentials)), stub(channel) {}

std::unique_ptr<Pending> Peer::start(v1::CheckRequest request, std::chrono::milliseconds timeout) const {
  return std::make_unique<Pending>(channel, std::move(request), timeout);
}

OpenStream::OpenStream(const Daemon& daemon) : peer(daemon) {
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(1));
  call = peer.stub.Stream(&context);
}

bool OpenStream::write(const v1::CheckRequest& request) const {
  v1::StreamRequest message;
  *message.mutable_check() = request;
  return call->Write(message);
}

std::optional<v1::StreamResponse> OpenStream::read() const {
  v1::StreamResponse response;
  if (!call->Read(&response)) return std::nullopt;
  return response;
}

}  // namespace pairlane::test
