// Two pairings, one a lane. Compiled once for each PAIRLANE_CURVE.
#include "core/backend/prelude.hpp"

#include "core/backend/ate_ops.hpp"
#include "core/field/vertical.hpp"
#include "core/lanes/sse2.hpp"

namespace pairlane::core {

template <>
const PairingOps& backend_ops<PAIRLANE_CURVE, Unit::sse2_vertical>() {
  return AteOps<Vertical<PAIRLANE_CURVE, Sse2>>::kOps;
}

}  // namespace pairlane::core
