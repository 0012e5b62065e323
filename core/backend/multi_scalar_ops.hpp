// The table of what a group does with many points, on a curve that has protocols.
#pragma once

#include "core/backend/affine_additions.hpp"
#include "core/backend/ops.hpp"
#include "core/backend/straus.hpp"

namespace pairlane::core {

// Horner's rule.
template <class T>
void join_bits_var(std::span<const Sum> sums) {
  using F = typename T::Field;
  for (size_t first = 0; first < sums.size(); first += F::kLanes) {
    const LaneGroup<F, const Sum> group(sums, first);
    Projective<T> result = Projective<T>::infinity();
    Projective<T> term;
    bool has_started = false;
    for (size_t bit = group.depth(&Sum::terms); bit-- > 0;) {
      if (has_started) double_point(result);
      Sources<F> from = Sources<F>::all(kInfinityWords<T>);
      bool has_term = false;
      for (size_t j = 0; j < F::kLanes; ++j) {
        if (bit >= group[j].terms.size() || group[j].terms[bit] == nullptr) continue;
        from.lane[j] = group[j].terms[bit];
        has_term = true;
      }
      if (!has_term) continue;
      load(has_started ? term : result, from);
      if (std::exchange(has_started, true)) add_point(result, term);
    }
    store(group.destinations(&Sum::out), result);
  }
}

template <class T>
inline constexpr MultiScalarOps kMultiScalarOps{
    .sum_multiples = Straus<T>::run,
    .packed_words = AffineAdditions<T>::kWords,
    .pack = AffineAdditions<T>::pack,
    .unpack = AffineAdditions<T>::unpack,
    .turn = AffineAdditions<T>::turn,
    .max_additions = AffineAdditions<T>::kMaxRows* T::Field::kLanes,
    .add_var = AffineAdditions<T>::add_var,
    .join_bits_var = join_bits_var<T>,
};

// G2 needs more than G1.
template <class F>
constexpr size_t multi_scalar_scratch_bytes() {
  if constexpr (F::Curve::kHasProtocols)
    return std::max(sizeof(Straus<Fp2<F>>), sizeof(AffineAdditions<Fp2<F>>));
  return 0;
}

}  // namespace pairlane::core
