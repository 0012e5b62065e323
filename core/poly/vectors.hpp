// Arrays of scalars, with neighbours in neighbouring lanes.
#pragma once

#include "core/field/lane_group.hpp"
#include "core/field/roots.hpp"

namespace pairlane::core {

template <class F>
class ScalarVectors {
  using Fr = Fp<F>;

 public:
  static void combine_rows(std::span<const RowSum> sums) {
    for (const auto& [terms, out] : sums) {
      Fr totals[kVectorsInRow];
      for (Fr& total : totals) total = Fr::zero();
      size_t k = 0;
      for (; k + 2 <= terms.size(); k += 2) add_rows<2>(totals, &terms[k]);
      if (k < terms.size()) add_rows<1>(totals, &terms[k]);
      const Destinations<F> to = LaneGroup<F, Scalar256>({out, kRowLength}, 0).destinations(&Scalar256::word);
      for (size_t v = 0; v < kVectorsInRow; ++v) store_raw(to, v * F::kLanes, totals[v]);
    }
  }

  static void divide(std::span<Scalar256> values, std::span<const Scalar256> divisors, Scratch scratch) {
    Slot* const slots = reinterpret_cast<ScalarVectors*>(scratch)->slots_;
    for (size_t first = 0; first < values.size(); first += kMaxSlots * F::kLanes) {
      const size_t count = std::min(kMaxSlots, (values.size() - first - 1) / F::kLanes + 1);
      SharedInversion<F> inversion;
      LaneMask by_zero[kMaxSlots];
      for (size_t k = 0; k < count; ++k) {
        const LaneGroup<F, const Scalar256> group(divisors, first + k * F::kLanes);
        load_raw(slots[k].value, group.sources(&Scalar256::word), 0);
        by_zero[k] = inversion.push(slots[k]);
      }
      inversion.invert();
      inversion.scale_by(raw_one<F>());  // the raw operands' factors cancel, and the quotient is to have one
      for (size_t k = count; k-- > 0;) {
        const LaneGroup<F, Scalar256> group(values, first + k * F::kLanes);
        Fr quotient;
        load_raw(quotient, group.sources(&Scalar256::word), 0);
        quotient = quotient * inversion.pop(slots[k]);
        assign_if(by_zero[k], quotient, Fr::zero());
        store_raw(group.destinations(&Scalar256::word), 0, quotient);
      }
    }
  }

 private:
  using Slot = typename SharedInversion<F>::Slot;
  static constexpr size_t kVectorsInRow = kRowLength / F::kLanes;
  static constexpr size_t kMaxSlots = 128;

  // Two terms share a reduction, and two vectors run side by side.
  template <size_t kTerms>
  static void add_rows(Fr (&totals)[kVectorsInRow], const WeightedRow* terms) {
    Fr weights[kTerms];
    Sources<F> from[kTerms];
    for (size_t k = 0; k < kTerms; ++k) {
      load(weights[k], Sources<F>::all(terms[k].weight.word), 0);
      from[k] = LaneGroup<F, const Scalar256>({terms[k].row, kRowLength}, 0).sources(&Scalar256::word);
    }
    for (size_t v = 0; v < kVectorsInRow; v += 2) {
      Fr values[2][kTerms];
      Products<Fr, kTerms> products[2];
      for (size_t n = 0; n < 2; ++n) {
        for (size_t k = 0; k < kTerms; ++k) {
          load_raw(values[n][k], from[k], (v + n) * F::kLanes);
          products[n].left[k] = &values[n][k];
          products[n].right[k] = &weights[k];
        }
      }
      together(set(values[0][0], products[0]), set(values[1][0], products[1]));
      for (size_t n = 0; n < 2; ++n) totals[v + n] = totals[v + n] + values[n][0];
    }
  }

  Slot slots_[kMaxSlots];
};

}  // namespace pairlane::core
