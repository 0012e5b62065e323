// One pairing, its words across the register.
#include "core/backend/eta_ops.hpp"
#include "core/backend/prelude.hpp"
#include "core/lanes/sse2.hpp"

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, sse2_horizontal, EtaOps<Fq<PAIRLANE_CURVE, Horizontally<Sse2>>>)
