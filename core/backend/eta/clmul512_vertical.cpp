// Eight pairings, one a lane.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx512f,avx512bw,pclmul,vpclmulqdq")
#include "core/backend/eta_ops.hpp"
#include "core/papers/eta/clmul512.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, clmul512_vertical, EtaOps<Fq<Eta2, Vertically<Clmul512>>>)
