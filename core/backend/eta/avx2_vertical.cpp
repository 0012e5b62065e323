// Four pairings, one a lane.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx2")
#include "core/backend/eta_ops.hpp"
#include "core/lanes/avx2.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, avx2_vertical, EtaOps<Fq<Eta3, Vertically<Avx2>>>)
