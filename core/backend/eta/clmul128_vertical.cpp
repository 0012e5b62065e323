// Two pairings, one a lane.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("pclmul")
#include "core/backend/eta_ops.hpp"
#include "core/papers/eta/clmul128.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, clmul128_vertical, EtaOps<Fq<Eta2, Vertically<Clmul128>>>)
