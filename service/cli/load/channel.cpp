#include "service/cli/load/channel.hpp"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include "service/net/address.hpp"
#include "service/net/pem.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

std::shared_ptr<grpc::ChannelCredentials> credentials(const std::optional<TlsOptions>& tls) {
  if (!tls) return grpc::InsecureChannelCredentials();
  const Identity identity =
      tls->cert_file.empty() ? Identity() : read_identity(tls->cert_file, tls->key_file);
  return grpc::SslCredentials(
      {tls->ca_file.empty() ? "" : read_certificates(tls->ca_file), identity.key, identity.certificates});
}

}  // namespace

// The settings are the client's.
std::shared_ptr<grpc::Channel> open_channel(const ClientOptions& options, std::size_t server) {
  const Address address = Address::parse_server(options.servers[server]);
  const std::string host = address.is_unix() ? "localhost" : address.host;
  grpc::ChannelArguments arguments;
  if (options.tls)
    arguments.SetSslTargetNameOverride(options.tls->server_name.empty() ? host
                                                                        : host_of(options.tls->server_name));
  arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetMaxReceiveMessageSize(static_cast<int>(kMaxMessageBytes));
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_CHANNELZ, 0);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kKeepaliveMs);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 5000);
  return grpc::CreateCustomChannel(address.uri(), credentials(options.tls), arguments);
}

}  // namespace pairlane::service
