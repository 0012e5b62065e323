// Eight pairings, one a lane.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx512f,avx512ifma")
#include "core/backend/ate_ops.hpp"
#include "core/field/vertical.hpp"
#include "core/lanes/ifma.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, ifma_vertical, AteOps<Vertical<PAIRLANE_CURVE, Ifma>>)
