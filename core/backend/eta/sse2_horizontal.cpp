// One pairing, its words across the register. Compiled once for each PAIRLANE_CURVE.
#include "core/backend/eta_ops.hpp"
#include "core/backend/prelude.hpp"
#include "core/lanes/sse2.hpp"

namespace pairlane::core {

template <>
const PairingOps& backend_ops<PAIRLANE_CURVE, Unit::sse2_horizontal>() {
  return EtaOps<Fq<PAIRLANE_CURVE, Horizontally<Sse2>>>::kOps;
}

}  // namespace pairlane::core
