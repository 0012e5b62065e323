// Two pairings, one a lane.
#include "core/backend/eta_ops.hpp"
#include "core/backend/prelude.hpp"
#include "core/lanes/sse2.hpp"

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, sse2_vertical, EtaOps<Fq<PAIRLANE_CURVE, Vertically<Sse2>>>)
