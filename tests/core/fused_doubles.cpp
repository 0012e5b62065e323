#include "core/backend/guarded_ops.hpp"
#include "core/backend/prelude.hpp"
#include "core/papers/doubles/sse2_doubles.hpp"
#include "tests/core/model_pairings.hpp"

PAIRLANE_BEGIN_TARGET("fma")
#include "core/backend/ate_ops.hpp"
#include "core/papers/doubles/field.hpp"
PAIRLANE_END_TARGET

namespace pairlane::core {
namespace {

// A type of its own, so that the linker shares none of this code with the library.
struct FusedDoubles : Sse2Doubles {};

}  // namespace

const PairingOps& fused_doubles_ops() {
  return GuardedOps<Sse2Doubles::Environment, AteOps<Doubles<Bn256Naehrig, FusedDoubles>>::kOps>::kOps;
}

}  // namespace pairlane::core
