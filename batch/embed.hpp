// What the daemon, its client and the command need of the library beyond the installed headers and support/.
// It is not installed, and it may change in any release.
#pragma once

#include "batch/api/generate.hpp"
#include "batch/api/names.hpp"
#include "batch/protocols/bls/bls.hpp"
#include "batch/protocols/dispatch.hpp"
#include "batch/protocols/table.hpp"
#include "batch/runtime/cpus.hpp"
#include "batch/samples/sampler.hpp"
#include "batch/schedule/scheduler.hpp"

namespace pairlane {
using detail::Answer, detail::Field, detail::Parameters, detail::Protocol, detail::Record, detail::Records;

namespace service {
using detail::BatchKey, detail::Clock, detail::Scheduler, detail::Task;
}  // namespace service
}  // namespace pairlane
