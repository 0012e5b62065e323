// The choice among a client's servers.

#include <algorithm>
#include <stdexcept>

#include "service/client/channel.hpp"
#include "service/client/rpc.hpp"

namespace pairlane::service {
namespace {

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
  std::vector<Address> addresses;
  for (const std::string& name : options.servers) {
    servers_.push_back({name, open_channel(name, options.tls)});
    addresses.push_back(Address::parse_server(name));
  }
  probe_ = std::make_shared<Probe>(std::move(addresses));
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

}  // namespace pairlane::service
