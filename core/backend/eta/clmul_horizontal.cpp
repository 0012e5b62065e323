// One pairing, its words across the register.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("pclmul")
#include "core/backend/eta_ops.hpp"
#include "core/papers/eta/clmul128.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, clmul_horizontal, EtaOps<Fq<Eta2, Horizontally<Clmul128>>>)
