// One pairing on four lanes. Compiled once for each PAIRLANE_CURVE.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx2")
#include "core/backend/ate_ops.hpp"
#include "core/field/horizontal.hpp"
#include "core/lanes/avx2.hpp"
PAIRLANE_END_TARGET

namespace pairlane::core {

template <>
const PairingOps& backend_ops<PAIRLANE_CURVE, Unit::avx2_horizontal>() {
  return AteOps<Horizontal<PAIRLANE_CURVE, Avx2>>::kOps;
}

}  // namespace pairlane::core
