#include "core/backend/prelude.hpp"
#include "tests/core/probe.hpp"

PAIRLANE_BEGIN_TARGET("avx512f")
#include "core/lanes/avx512.hpp"
#include "tests/core/probe_impl.hpp"
PAIRLANE_END_TARGET

namespace pairlane::core {

std::span<const Probe> avx512_probes() { return kVerticalProbes<Avx512, Feature::avx512f>; }

}  // namespace pairlane::core
