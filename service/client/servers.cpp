// The channels of a client, and the choice among them. If a name has several addresses, gRPC goes round them.

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <algorithm>
#include <stdexcept>

#include "service/client/probe.hpp"
#include "service/client/rpc.hpp"
#include "service/net/address.hpp"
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

std::shared_ptr<grpc::Channel> open_channel(const Address& server, const std::optional<TlsOptions>& tls) {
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
  return grpc::CreateCustomChannel(server.uri(), credentials(tls), arguments);
}

enum class Reachable : std::uint8_t { yes, not_yet, no };

// Asking for the state also makes an idle channel connect.
Reachable is_reachable(grpc::Channel& channel) {
  const grpc_connectivity_state state = channel.GetState(true);
  if (state == GRPC_CHANNEL_READY) return Reachable::yes;
  return state == GRPC_CHANNEL_TRANSIENT_FAILURE ? Reachable::no : Reachable::not_yet;
}

}  // namespace

Servers::Servers(const ClientOptions& options) {
  if (options.servers.empty()) throw std::invalid_argument("a client needs at least one server");
  for (const std::string& name : options.servers)
    servers_.push_back({name, open_channel(Address::parse_server(name), options.tls)});
}

// Prefers a connected server, and then the least busy. A server that is still connecting may stay silent for
// seconds, so if several are, none is chosen until one has answered.
Servers::Server* Servers::take(std::vector<Server*>& candidates) {
  const std::lock_guard lock(mutex_);
  std::vector<std::tuple<Reachable, unsigned, std::size_t, Server*>> ranks;
  ranks.reserve(candidates.size());
  for (Server* server : candidates)
    ranks.emplace_back(is_reachable(*server->channel), server->in_flight, server->last_turn, server);
  std::ranges::sort(ranks);
  if (ranks.size() > 1 && std::get<Reachable>(ranks[0]) == Reachable::not_yet &&
      std::get<Reachable>(ranks[1]) == Reachable::not_yet)
    return nullptr;
  Server* const best = std::get<Server*>(ranks.front());
  std::erase(candidates, best);
  ++best->in_flight;
  best->last_turn = ++turns_;
  return best;
}

void Servers::release(Server& server) {
  const std::lock_guard lock(mutex_);
  --server.in_flight;
}

bool Servers::one_drops_connections() {
  const std::lock_guard lock(probe_mutex_);
  if (std::chrono::steady_clock::now() < next_probe_) return one_dropped_;
  one_dropped_ = std::ranges::any_of(
      servers_, [](const Server& server) { return drops_connections(Address::parse_server(server.name)); });
  next_probe_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  return one_dropped_;
}

}  // namespace pairlane::service
