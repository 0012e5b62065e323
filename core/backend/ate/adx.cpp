// One pairing on MULX and ADX.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("bmi2,adx")
#include "core/backend/ate_ops.hpp"
#include "core/field/word_field.hpp"
#include "core/lanes/adx_words.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, adx, AteOps<WordField<PAIRLANE_CURVE, AdxWords>>)
