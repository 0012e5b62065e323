// Four pairings, one a lane.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx2,pclmul,vpclmulqdq")
#include "core/backend/eta_ops.hpp"
#include "core/papers/eta/clmul256.hpp"
PAIRLANE_END_TARGET

namespace pairlane::core {

template <>
const PairingOps& backend_ops<Eta2, Unit::clmul256_vertical>() {
  return EtaOps<Fq<Eta2, Vertically<Clmul256>>>::kOps;
}

}  // namespace pairlane::core
