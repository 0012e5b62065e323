// A field's arithmetic on limbs of the test's choosing, with the field's type erased.
#pragma once

#include <array>
#include <span>

#include "core/backend/cpu.hpp"
#include "core/base/uint.hpp"
#include "core/field/weight.hpp"

namespace pairlane::core {

inline constexpr size_t kProbeInputs = 12;   // a[0] to a[5] in Fp2
inline constexpr size_t kProbeOutputs = 36;  // 16 in Fp2, then 4 in Fp

// The weights that reach kMaxTotalWeight.
template <class C>
inline constexpr Weight kHeaviest{60, 40 / -C::kISquared, C::kISquared};

struct Probe {
  Word curve;  // its kGeneratorPairingDigest
  Feature needs;
  size_t lanes;
  size_t limbs;
  size_t limb_bits;
  size_t element_words;  // limb i of lane j is word i * lanes + j of an element
  const Word* limb_max;  // null if elements are below p instead
  bool has_slack;        // whether a limb may pass limb_bits bits
  // Computes the expressions listed in field_test.cpp. Also gives each input's is_zero mask, and a copy of
  // each input that has been through canonical words.
  void (*run)(const Word* in, Word* out, unsigned* zero_masks, Word* round_trips);
};

std::span<const Probe> portable_probes();
std::span<const Probe> ifma_model_probes();
std::span<const Probe> sse2_probes();
std::span<const Probe> paper_probes();
std::span<const Probe> adx_probes();
std::span<const Probe> avx2_probes();
std::span<const Probe> avx512_probes();
std::span<const Probe> ifma_probes();

}  // namespace pairlane::core
