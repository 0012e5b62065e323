#include "core/backend/prelude.hpp"
#include "core/lanes/plain_words.hpp"
#include "core/lanes/sse2.hpp"
#include "tests/core/probe_impl.hpp"

namespace pairlane::core {

std::span<const Probe> paper_probes() {
  return kPaperProbes<Sse2, PlainWords, Bn256Naehrig, Bn254Beuchat, Bn258Cheung, Bn646Cheung, Tate512Scott>;
}

}  // namespace pairlane::core
