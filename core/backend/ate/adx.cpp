// One pairing on MULX and ADX. Compiled once for each PAIRLANE_CURVE.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("bmi2,adx")
#include "core/backend/ate_ops.hpp"
#include "core/field/word_field.hpp"
#include "core/lanes/adx_words.hpp"
PAIRLANE_END_TARGET

namespace pairlane::core {

template <>
const PairingOps& backend_ops<PAIRLANE_CURVE, Unit::adx>() {
  return AteOps<WordField<PAIRLANE_CURVE, AdxWords>>::kOps;
}

}  // namespace pairlane::core
