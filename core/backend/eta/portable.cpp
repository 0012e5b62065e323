// Plain 64-bit words, on any architecture. Compiled once for each PAIRLANE_CURVE.
#include "core/backend/eta_ops.hpp"
#include "core/backend/prelude.hpp"

namespace pairlane::core {

template <>
const PairingOps& backend_ops<PAIRLANE_CURVE, Unit::portable>() {
  return EtaOps<Fq<PAIRLANE_CURVE, Horizontally<OneWord>>>::kOps;
}

}  // namespace pairlane::core
