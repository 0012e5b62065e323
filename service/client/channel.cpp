#include "service/client/channel.hpp"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "service/net/address.hpp"
#include "service/net/grpc_versions.hpp"
#include "service/net/pem.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

std::shared_ptr<grpc::ChannelCredentials> credentials(const std::optional<TlsOptions>& tls) {
  if (!tls) return grpc::InsecureChannelCredentials();
  if (tls->cert_file.empty() != tls->key_file.empty())
    throw std::invalid_argument("a client's certificate and key go together");
  grpc::SslCredentialsOptions options;
  if (!tls->ca_file.empty()) options.pem_root_certs = read_certificates(tls->ca_file);
  if (!tls->cert_file.empty()) {
    Identity identity = read_identity(tls->cert_file, tls->key_file);
    options.pem_cert_chain = std::move(identity.certificates);
    options.pem_private_key = std::move(identity.key);
  }
  return grpc::SslCredentials(options);
}

}  // namespace

std::shared_ptr<grpc::Channel> open_channel(const std::string& name, const std::optional<TlsOptions>& tls) {
  const Address server = Address::parse_server(name);
  grpc::ChannelArguments arguments;
  std::string authority = server.is_unix() ? "localhost" : server.text();
  if (tls && !tls->server_name.empty()) authority = tls->server_name;
  arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, authority);
  // TLS checks this name, and gRPC sends it as it is, where a port is not allowed (RFC 6066, section 3).
  if (tls) arguments.SetSslTargetNameOverride(host_of(authority));
  arguments.SetLoadBalancingPolicyName("round_robin");
  arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetMaxReceiveMessageSize(static_cast<int>(kMaxMessageBytes));
  // An http_proxy that is set for downloads would otherwise get calls meant for loopback.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_CHANNELZ, 0);

  // Notice within seconds that a machine has gone silent, or has come back.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kKeepaliveMs);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 5000);  // the time allowed for connecting
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 200);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 5000);
  // A connection that ends has the name looked up again, which gRPC would put off for up to 30 seconds.
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 1000);
  prepare_to_connect();
  return grpc::CreateCustomChannel(server.uri(), credentials(tls), arguments);
}

CallEnd end_of(const grpc::ClientContext& call, const grpc::Status& status) {
  const auto& trailers = call.GetServerTrailingMetadata();
  if (const auto pushback = trailers.find(kPushbackTrailer); pushback != trailers.end())
    return pushback->second.starts_with("-") ? CallEnd::for_good : CallEnd::full;
  // Without the trailer, these mean that the daemon is stopping, or that gRPC or a balancer ended the call.
  constexpr std::array kLost{grpc::UNAVAILABLE, grpc::CANCELLED, grpc::UNKNOWN, grpc::INTERNAL,
                             grpc::RESOURCE_EXHAUSTED};
  return std::ranges::count(kLost, status.error_code()) > 0 ? CallEnd::lost : CallEnd::for_good;
}

}  // namespace pairlane::service
