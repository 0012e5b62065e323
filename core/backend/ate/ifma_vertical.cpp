// Eight pairings, one a lane. Compiled once for each PAIRLANE_CURVE.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx512f,avx512ifma")
#include "core/backend/ate_ops.hpp"
#include "core/field/vertical.hpp"
#include "core/lanes/ifma.hpp"
PAIRLANE_END_TARGET

namespace pairlane::core {

template <>
const PairingOps& backend_ops<PAIRLANE_CURVE, Unit::ifma_vertical>() {
  return AteOps<Vertical<PAIRLANE_CURVE, Ifma>>::kOps;
}

}  // namespace pairlane::core
