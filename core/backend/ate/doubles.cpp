// One pairing on pairs of doubles.
#include "core/backend/prelude.hpp"

#include "core/backend/ate_ops.hpp"
#include "core/backend/guarded_ops.hpp"
#include "core/papers/doubles/field.hpp"
#include "core/papers/doubles/sse2_doubles.hpp"

PAIRLANE_DEFINE_BACKEND(
    PAIRLANE_CURVE, doubles,
    GuardedOps<Sse2Doubles::Environment, AteOps<Doubles<PAIRLANE_CURVE, Sse2Doubles>>::kOps>)
