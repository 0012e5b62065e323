// One pairing in a residue number system, on AVX2.
#include "core/backend/prelude.hpp"
#include "core/papers/rns/bases.hpp"

PAIRLANE_BEGIN_TARGET("avx2")
#include "core/backend/ate_ops.hpp"
#include "core/papers/rns/avx2_rowers.hpp"
#include "core/papers/rns/field.hpp"
PAIRLANE_END_TARGET

PAIRLANE_DEFINE_BACKEND(PAIRLANE_CURVE, rns,
                        AteOps<Rns<PAIRLANE_CURVE, NarrowBases<PAIRLANE_CURVE>, Avx2Rowers>>)
