#pragma once

#include <absl/synchronization/mutex.h>

namespace pairlane::service {

/// Debian's Abseil looks for a deadlock at every lock that gRPC takes, which is a tenth of the cost of a call.
/// This is a setting of the whole process, so it is for our programs and not for the client library.
inline void make_grpc_locks_cheap() { absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore); }

}  // namespace pairlane::service
