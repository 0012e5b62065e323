// One pairing in a residue number system, on AVX2. Compiled once for each PAIRLANE_CURVE.
#include "core/backend/prelude.hpp"
#include "core/field/rns_bases.hpp"

PAIRLANE_BEGIN_TARGET("avx2")
#include "core/backend/ate_ops.hpp"
#include "core/field/rns.hpp"
#include "core/lanes/avx2_rowers.hpp"
PAIRLANE_END_TARGET

namespace pairlane::core {

template <>
const PairingOps& backend_ops<PAIRLANE_CURVE, Unit::rns>() {
  return AteOps<Rns<PAIRLANE_CURVE, NarrowBases<PAIRLANE_CURVE>, Avx2Rowers>>::kOps;
}

}  // namespace pairlane::core
