// Which backends do a call's work.
#pragma once

#include <functional>
#include <string_view>

#include "batch/runtime/access.hpp"

namespace pairlane::detail {

using core::PairingOps;
using Warn = std::function<void(std::string_view)>;

// The backends for each shape of work. A backend that is chosen by name is used for all three.
struct Route {
  const PairingOps* wide;          // for full vectors
  const PairingOps* narrow;        // for too few items to fill one
  const PairingOps* serial;        // for too few items that are each one long chain of products
  double wide_cost;                // one pass of `wide`, in passes of `narrow`
  unsigned wide_microseconds = 0;  // the rough time of one pass of `wide`
};

// Only backends that this CPU can run, and that pass their self-test, are on a route.
// Throws std::invalid_argument or std::runtime_error if the name cannot be honoured.
Route choose_route(const CurveSpec& curve, std::string_view backend, const Warn& warn);

// Throws std::invalid_argument unless the name is "auto", or a backend that can run here on some curve.
void require_known_backend(std::string_view backend);

}  // namespace pairlane::detail
