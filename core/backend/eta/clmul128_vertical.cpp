// Two pairings, one a lane.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("pclmul")
#include "core/backend/eta_ops.hpp"
#include "core/papers/eta/clmul128.hpp"
PAIRLANE_END_TARGET

namespace pairlane::core {

template <>
const PairingOps& backend_ops<Eta2, Unit::clmul128_vertical>() {
  return EtaOps<Fq<Eta2, Vertically<Clmul128>>>::kOps;
}

}  // namespace pairlane::core
