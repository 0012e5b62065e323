#include "service/cli/remote/plugin.hpp"

#include <grpc/support/log.h>

#include <cstdlib>

#include "service/cli/load/generator.hpp"
#include "service/client/stream_pool.hpp"
#include "service/net/tuning.hpp"

namespace pairlane::service {

const Remote* pairlane_remote() {
  // A failure is reported once, with its cause, by whoever meets it.
  if (std::getenv("GRPC_VERBOSITY") == nullptr) gpr_set_log_function([](gpr_log_func_args* /*entry*/) {});
  make_grpc_locks_cheap();
  static constexpr Remote kRemote{stream_to, prepare_load};
  return &kRemote;
}

}  // namespace pairlane::service
