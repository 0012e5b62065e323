#include "service/client/channel.hpp"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <algorithm>
#include <stdexcept>

#include "batch/support/text.hpp"
#include "service/net/pem.hpp"
#include "service/net/resolve.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

// gRPC takes one name, or a list of addresses of one family. IPv6 can express those of IPv4.
std::string target_of(const std::vector<Address>& servers) {
  if (servers.size() == 1) return servers.front().uri();
  std::vector<Address> all;
  for (const Address& server : servers) {
    if (server.is_unix() != servers.front().is_unix())
      throw std::invalid_argument("the servers must be all Unix sockets, or none");
    std::ranges::copy(resolve(server), std::back_inserter(all));
  }
  if (servers.front().is_unix())
    return "unix:" + join(
                         all, [](const Address& one) { return one.uri().substr(5); }, ",");
  if (std::ranges::none_of(all, &Address::is_ipv6))
    return "ipv4:" + join(all, std::mem_fn(&Address::text), ",");
  for (Address& one : all) one.host.insert(0, one.is_ipv6() ? "" : "::ffff:");
  return "ipv6:" + join(all, std::mem_fn(&Address::text), ",");
}

// A daemon cancels the calls that reach it as it closes, and so does a balancer whose daemon has died.
// A daemon that refuses says in a trailer whether to retry, and when.
std::string service_config(Retry retry) {
  return std::string(R"({"loadBalancingConfig": [{"round_robin": {}}], "methodConfig": [{
    "name": [{"service": "pairlane.v1.PairingService"}],
    "retryPolicy": {"maxAttempts": 5, "initialBackoff": "0.1s", "maxBackoff": "2s", "backoffMultiplier": 3,
                    "retryableStatusCodes": ["UNAVAILABLE", "CANCELLED")") +
         (retry == Retry::if_lost_or_full ? R"(, "RESOURCE_EXHAUSTED")" : "") + "]}}]}";
}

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

// A balancer that loses its daemon resets the stream, or ends it bare. gRPC gives those no code of their own.
bool is_lost(const grpc::Status& status) {
  const grpc::StatusCode code = status.error_code();
  return code == grpc::UNAVAILABLE || code == grpc::CANCELLED || code == grpc::UNKNOWN ||
         (code == grpc::INTERNAL && status.error_message().find("RST_STREAM") != std::string::npos);
}

// When too many requests are arriving at once, it is gRPC that resets a stream, with no trailer.
bool is_full(const grpc::Status& status, const grpc::ClientContext& context) {
  if (status.error_code() != grpc::RESOURCE_EXHAUSTED) return false;
  const auto& trailers = context.GetServerTrailingMetadata();
  const auto pushback = trailers.find(kPushbackTrailer);
  if (pushback != trailers.end()) return !pushback->second.starts_with("-");
  return status.error_message().find("RST_STREAM") != std::string::npos;
}

std::shared_ptr<grpc::Channel> open_channel(const ClientOptions& options, Retry retry) {
  if (options.servers.empty()) throw std::invalid_argument("a client needs at least one server");
  std::vector<Address> servers;
  std::ranges::transform(options.servers, std::back_inserter(servers), Address::parse);

  grpc::ChannelArguments arguments;
  // This is the name that TLS checks. gRPC would otherwise take the whole list for it.
  const bool is_named = options.tls && !options.tls->server_name.empty();
  const std::string first = servers.front().is_unix() ? "localhost" : servers.front().text();
  arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, is_named ? options.tls->server_name : first);
  if (options.tls) arguments.SetSslTargetNameOverride(is_named ? options.tls->server_name : first);

  arguments.SetServiceConfigJSON(service_config(retry));
  arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, retry == Retry::never ? 0 : 1);
  arguments.SetInt(GRPC_ARG_PER_RPC_RETRY_BUFFER_SIZE, static_cast<int>(kMaxMessageBytes + kMiB));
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
  return grpc::CreateCustomChannel(target_of(servers), credentials(options.tls), arguments);
}

}  // namespace pairlane::service
