// Two pairings, one a lane.
#include "core/backend/prelude.hpp"

#include "core/backend/tate_ops.hpp"
#include "core/field/vertical.hpp"
#include "core/lanes/sse2.hpp"

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, sse2_vertical, TateOps<Vertical<PAIRLANE_CURVE, Sse2>>)
