// One pairing, its words across the register.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx2")
#include "core/backend/eta_ops.hpp"
#include "core/lanes/avx2.hpp"
PAIRLANE_END_TARGET

namespace pairlane::core {

template <>
const PairingOps& backend_ops<Eta3, Unit::avx2_horizontal>() {
  return EtaOps<Fq<Eta3, Horizontally<Avx2>>>::kOps;
}

}  // namespace pairlane::core
