// Settings that make small calls cheaper. They affect a process or thread, so the client library omits them.
#pragma once

#include <absl/synchronization/mutex.h>
#include <pthread.h>

namespace pairlane::service {

/// Debian's Abseil looks for a deadlock at every lock that gRPC takes.
inline void make_grpc_locks_cheap() { absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore); }

/// A thread of SCHED_BATCH preempts no other when it wakes, but runs at once on an idle core. So on a busy
/// machine it handles messages by the dozen, which halves their cost. Failure is harmless.
inline void become_network_thread() {
  const sched_param none{};
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &none);
  pthread_setname_np(pthread_self(), "network");
}

}  // namespace pairlane::service
