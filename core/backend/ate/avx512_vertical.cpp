// Eight pairings, one a lane, for a CPU that has AVX-512 without IFMA.
#include "core/backend/prelude.hpp"

PAIRLANE_BEGIN_TARGET("avx512f")
#include "core/backend/ate_ops.hpp"
#include "core/field/vertical.hpp"
#include "core/lanes/avx512.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, avx512_vertical, AteOps<Vertical<PAIRLANE_CURVE, Avx512>>)
