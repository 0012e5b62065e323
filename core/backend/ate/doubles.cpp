// One pairing on pairs of doubles. Compiled once for each PAIRLANE_CURVE.
#include "core/backend/prelude.hpp"

#include "core/backend/ate_ops.hpp"
#include "core/backend/guarded_ops.hpp"
#include "core/papers/doubles/field.hpp"
#include "core/papers/doubles/sse2_doubles.hpp"

namespace pairlane::core {

template <>
const PairingOps& backend_ops<PAIRLANE_CURVE, Unit::doubles>() {
  return GuardedOps<Sse2Doubles::Environment, AteOps<Doubles<PAIRLANE_CURVE, Sse2Doubles>>::kOps>::kOps;
}

}  // namespace pairlane::core
