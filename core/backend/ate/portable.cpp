// Plain C++: the reference.
#include "core/backend/prelude.hpp"

#include "core/backend/ate_ops.hpp"
#include "core/field/word_field.hpp"
#include "core/lanes/plain_words.hpp"

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, portable, AteOps<WordField<PAIRLANE_CURVE, PlainWords>>)
