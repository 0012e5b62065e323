// One pairing in a residue number system, on AVX2. Compiled once for each PAIRLANE_CURVE.
#include "core/backend/prelude.hpp"
#include "core/papers/rns/bases.hpp"

PAIRLANE_BEGIN_TARGET("avx2")
#include "core/backend/ate_ops.hpp"
#include "core/papers/rns/avx2_rowers.hpp"
#include "core/papers/rns/field.hpp"
PAIRLANE_END_TARGET

namespace pairlane::core {

template <>
const PairingOps& backend_ops<PAIRLANE_CURVE, Unit::rns>() {
  return AteOps<Rns<PAIRLANE_CURVE, NarrowBases<PAIRLANE_CURVE>, Avx2Rowers>>::kOps;
}

}  // namespace pairlane::core
