// One pairing on four lanes.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx2")
#include "core/backend/ate_ops.hpp"
#include "core/field/horizontal.hpp"
#include "core/lanes/avx2.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, avx2_horizontal, AteOps<Horizontal<PAIRLANE_CURVE, Avx2>>)
