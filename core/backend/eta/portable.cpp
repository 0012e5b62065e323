// Plain 64-bit words, on any architecture.
#include "core/backend/eta_ops.hpp"
#include "core/backend/prelude.hpp"

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, portable, EtaOps<Fq<PAIRLANE_CURVE, Horizontally<OneWord>>>)
