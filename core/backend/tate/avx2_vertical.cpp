// Four pairings, one a lane.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx2")
#include "core/backend/tate_ops.hpp"
#include "core/field/vertical.hpp"
#include "core/lanes/avx2.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, avx2_vertical, TateOps<Vertical<PAIRLANE_CURVE, Avx2>>)
