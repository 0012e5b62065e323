// One pairing on eight lanes.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx512f,avx512ifma")
#include "core/backend/ate_ops.hpp"
#include "core/field/horizontal.hpp"
#include "core/lanes/ifma.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, ifma_horizontal, AteOps<Horizontal<PAIRLANE_CURVE, Ifma>>)
