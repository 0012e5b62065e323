#include "service/cli/remote/remote.hpp"

#include <cstdlib>
#include <limits>

#include "service/client/connection.hpp"
#include "service/net/address.hpp"
#include "service/net/grpc_versions.hpp"
#include "service/net/tuning.hpp"

namespace pairlane::service {
namespace {

// A name that does not resolve counts as one address. The first call will report the failure.
std::size_t count_addresses(const std::string& server) try {
  return resolve(Address::parse_server(server)).size();
} catch (const std::runtime_error&) {
  return 1;
}

Daemons connect_to(const ClientOptions& options) {
  const auto connection = std::make_shared<Connection>(options, std::numeric_limits<unsigned>::max());
  Daemons daemons{
      [=](const Parameters& parameters, Records& jobs) { return connection->answer(parameters, jobs); }, 0};
  for (const std::string& server : options.servers) daemons.addresses += count_addresses(server);
  return daemons;
}

}  // namespace

const Remote* pairlane_remote() {
  static const Remote functions = [] {
    // gRPC's own log is silenced, because the command reports each failure itself, with its cause.
    if (std::getenv("GRPC_VERBOSITY") == nullptr) divert_grpc_log([](const GrpcLogEntry& /*entry*/) {});
    make_grpc_locks_cheap();
    return Remote{connect_to, prepare_load};
  }();
  return &functions;
}

}  // namespace pairlane::service
