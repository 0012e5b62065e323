#include "service/remote/remote.hpp"

#include <grpc/support/log.h>

#include <cstdlib>

#include "service/common/tuning.hpp"
#include "service/remote/load_generator.hpp"
#include "service/remote/stream_pool.hpp"

namespace pairlane::service {

const Remote* pairlane_remote() {
  // A failure is reported once, with its cause, by whoever meets it.
  if (std::getenv("GRPC_VERBOSITY") == nullptr) gpr_set_log_function([](gpr_log_func_args* /*entry*/) {});
  make_grpc_locks_cheap();
  static constexpr Remote kRemote{stream_to, prepare_load};
  return &kRemote;
}

}  // namespace pairlane::service
