// One pairing on two lanes.
#include "core/backend/prelude.hpp"

#include "core/backend/ate_ops.hpp"
#include "core/field/horizontal.hpp"
#include "core/lanes/sse2.hpp"

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, sse2_horizontal, AteOps<Horizontal<PAIRLANE_CURVE, Sse2>>)
