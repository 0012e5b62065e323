#include "service/cli/remote/remote.hpp"

#include <grpc/support/log.h>

#include <cstdlib>
#include <limits>

#include "service/client/connection.hpp"
#include "service/net/address.hpp"
#include "service/net/tuning.hpp"

namespace pairlane::service {
namespace {

// A name that does not resolve counts as one address. The first call will report the failure.
std::size_t count_addresses(const std::string& server) try {
  return resolve(Address::parse(server)).size();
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
  // gRPC's own log is silenced, because the command reports each failure itself, with its cause.
  if (std::getenv("GRPC_VERBOSITY") == nullptr) gpr_set_log_function([](gpr_log_func_args* /*entry*/) {});
  make_grpc_locks_cheap();
  static constexpr Remote kRemote{connect_to, prepare_load};
  return &kRemote;
}

}  // namespace pairlane::service
