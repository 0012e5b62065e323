// Plain C++: the reference.
#include "core/backend/prelude.hpp"

#include "core/backend/tate_ops.hpp"
#include "core/field/word_field.hpp"
#include "core/lanes/plain_words.hpp"

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, portable, TateOps<WordField<PAIRLANE_CURVE, PlainWords>>)
