// Four pairings, one a lane.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx2,pclmul,vpclmulqdq")
#include "core/backend/eta_ops.hpp"
#include "core/papers/eta/clmul256.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, clmul256_vertical, EtaOps<Fq<Eta2, Vertically<Clmul256>>>)
