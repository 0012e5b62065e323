// One pairing, its words across the register.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("pclmul")
#include "core/backend/eta_ops.hpp"
#include "core/papers/eta/clmul128.hpp"
PAIRLANE_END_TARGET

namespace pairlane::core {

template <>
const PairingOps& backend_ops<Eta2, Unit::clmul_horizontal>() {
  return EtaOps<Fq<Eta2, Horizontally<Clmul128>>>::kOps;
}

}  // namespace pairlane::core
