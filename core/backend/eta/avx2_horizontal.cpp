// One pairing, its words across the register.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx2")
#include "core/backend/eta_ops.hpp"
#include "core/lanes/avx2.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, avx2_horizontal, EtaOps<Fq<Eta3, Horizontally<Avx2>>>)
