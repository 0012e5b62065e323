// The body of a Probe. Like the field itself, it is read inside the target region.
#pragma once

#include "core/field/horizontal.hpp"
#include "core/field/transfer.hpp"
#include "core/field/vertical.hpp"
#include "core/field/word_field.hpp"
#include "tests/core/probe.hpp"

namespace pairlane::core {

template <class F>
void run_probe(const Word* in, Word* out, unsigned* zero_masks, Word* round_trips) {
  Fp2<F> a[kProbeInputs / 2];
  __builtin_memcpy(static_cast<void*>(a), in, sizeof(a));

  // Stages of nine, three and one, which a horizontal field cuts into both kinds of pass.
  Fp2<F> r[16];
  together(set(r[0], a[0] * a[1] + a[2] * a[3] + a[4] * a[5]), set(r[1], a[0] * a[1] + a[2] * a[3]),
           set(r[2], a[0] * a[1]), set(r[3], square(a[0])), set(r[4], a[0] * a[1].re),
           set(r[5], square(a[1])), set(r[6], square(a[2])), set(r[7], a[2] * a[3]),
           set(r[8], a[0] * a[5] + a[2] * a[1] + a[4] * a[3]));
  together(set(r[9], a[0] * a[1] + a[2] * a[3] + a[4] * a[5]), set(r[10], square(a[0])));
  r[11] = a[0] + a[1];
  r[12] = a[0] - a[1];
  r[13] = times<kHeaviest<typename F::Curve>>(a[0]);
  r[14] = times<-kHeaviest<typename F::Curve>>(a[0]);
  r[15] = a[0];
  r[15] = times<Weight{9, 1, F::Curve::kISquared}>(r[15]) - times<3>(a[1]) + a[2];
  Fp<F> s[4];
  together(set(s[0], a[0].re * a[1].re + a[2].re * a[3].re + a[4].re * a[5].re), set(s[1], a[0].re * a[1].re),
           set(s[2], square(a[0].re)));
  s[3] = -a[0].re;
  __builtin_memcpy(out, r, sizeof(r));
  __builtin_memcpy(out + std::size(r) * (sizeof(r[0]) / sizeof(Word)), s, sizeof(s));

  for (size_t k = 0; k < kProbeInputs; ++k) {
    const Fp<F>& x = a[k / 2].part(k % 2);
    zero_masks[k] = is_zero(x);
    typename F::Int canonical[F::kLanes];
    F::store_raw(canonical, x);
    Sources<F> from;
    for (size_t j = 0; j < F::kLanes; ++j) from.lane[j] = canonical[j].word;
    load_raw(s[0], from, 0);
    constexpr size_t kWords = sizeof(s[0]) / sizeof(Word);
    __builtin_memcpy(&round_trips[k * kWords], &s[0], sizeof(s[0]));
  }
}

template <class F, class Lanes, Feature kNeeds>
inline constexpr auto kLimbProbe = [] {
  using R = Radix<typename F::Curve, Lanes::kMultiplierBits>;
  const bool has_slack = !R::kIfma || F::kLanes == 1;
  return Probe{F::Curve::kGeneratorPairingDigest,
               kNeeds,
               F::kLanes,
               R::kLimbs,
               R::kBits,
               sizeof(Fp<F>) / sizeof(Word),
               R::kLimbMax.data(),
               has_slack,
               run_probe<F>};
}();

template <class Lanes, Feature kNeeds>
inline constexpr std::array<Probe, 4> kLaneProbes{kLimbProbe<Vertical<Bn254, Lanes>, Lanes, kNeeds>,
                                                  kLimbProbe<Horizontal<Bn254, Lanes>, Lanes, kNeeds>,
                                                  kLimbProbe<Vertical<Bls12381, Lanes>, Lanes, kNeeds>,
                                                  kLimbProbe<Horizontal<Bls12381, Lanes>, Lanes, kNeeds>};

template <class Lanes, Feature kNeeds>
inline constexpr std::array<Probe, 2> kVerticalProbes{kLimbProbe<Vertical<Bn254, Lanes>, Lanes, kNeeds>,
                                                      kLimbProbe<Vertical<Bls12381, Lanes>, Lanes, kNeeds>};

template <class F, Feature kNeeds>
inline constexpr Probe kWordProbe{F::Curve::kGeneratorPairingDigest,
                                  kNeeds,
                                  1,
                                  F::Curve::kWords,
                                  64,
                                  F::Curve::kWords,
                                  nullptr,
                                  false,
                                  run_probe<F>};

// The papers' curves, whose radices are other ones. Where bounds are concerned, all vectors are alike.
template <class Lanes, class Words, class... Curves>
inline constexpr std::array<Probe, 2 * sizeof...(Curves)> kPaperProbes{
    kLimbProbe<Vertical<Curves, Lanes>, Lanes, Feature::sse2>...,
    kWordProbe<WordField<Curves, Words>, Feature::sse2>...};

template <class Words, Feature kNeeds>
inline constexpr std::array<Probe, 2> kScalarProbes{kWordProbe<WordField<Bn254, Words>, kNeeds>,
                                                    kWordProbe<WordField<Bls12381, Words>, kNeeds>};

}  // namespace pairlane::core
