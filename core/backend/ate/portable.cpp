// Plain C++: the reference. Compiled once for each PAIRLANE_CURVE.
#include "core/backend/prelude.hpp"

#include "core/backend/ate_ops.hpp"
#include "core/field/word_field.hpp"
#include "core/lanes/plain_words.hpp"

namespace pairlane::core {

template <>
const PairingOps& backend_ops<PAIRLANE_CURVE, Unit::portable>() {
  return AteOps<WordField<PAIRLANE_CURVE, PlainWords>>::kOps;
}

}  // namespace pairlane::core
