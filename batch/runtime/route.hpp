// Which backends do a call's work.
#pragma once

#include <functional>
#include <string_view>

#include "batch/runtime/access.hpp"

namespace pairlane::detail {

using core::PairingOps;
using Warn = std::function<void(std::string_view)>;

// What an operation is made of. A light one is not worth waking a thread for unless there are hundreds.
// The heavy ones differ in how many of their products are independent: in a pairing, many; in G2 and G1, a
// few; in a root, none.
enum class Effort : std::uint8_t { light, heavy, heavy_in_g2, heavy_in_g1, heavy_and_serial };

// The backend for too few items to fill a vector.
struct Single {
  const PairingOps* ops;
  double wide_cost = 1;  // one pass of the wide backend, in passes of this one
};

// The backends for each shape of work. A backend that is chosen by name is used for all.
struct Route {
  static Route only(const PairingOps& ops) { return {&ops, {&ops}, {&ops}, {&ops}, {&ops}}; }

  [[nodiscard]] const Single& single(Effort effort) const {
    if (effort == Effort::heavy_in_g2) return in_g2;
    if (effort == Effort::heavy_in_g1) return in_g1;
    return effort == Effort::heavy_and_serial ? serial : narrow;
  }

  const PairingOps* wide;  // for full vectors
  Single narrow, in_g2, in_g1, serial;
  unsigned wide_microseconds = 0;  // the rough time of one pass of `wide`
};

// Only backends that this CPU can run, and that pass their self-test, are on a route.
// Throws std::invalid_argument or std::runtime_error if the name cannot be honoured.
Route choose_route(const CurveSpec& curve, std::string_view backend, const Warn& warn);

// The name of the wide backend on the route "auto", or "" if there is none.
std::string_view auto_backend(const CurveSpec& curve, const Warn& warn);

// Throws std::invalid_argument unless the name is "auto", or a backend that can run here on some curve,
// and for a cap on the instruction sets that has no meaning.
void require_known_backend(std::string_view backend);

}  // namespace pairlane::detail
