// The table of operations of the Tate curve, over any field F.
#pragma once

#include "core/backend/group_loops.hpp"
#include "core/papers/tate/curve.hpp"
#include "core/papers/tate/lucas.hpp"
#include "core/papers/tate/pairing.hpp"

namespace pairlane::core {

template <class F>
void store(const Destinations<F>& to, const Fp2<F>& value) {
  store(to, 0, value);
}

template <class Field>
struct QuadraticGroup {
  using F = Field;
  using Element = Fp2<F>;

  static Element identity() { return Element::one(); }
  static void multiply(Element& a, const Element& b) { a = a * b; }
  static void square(Element& a) { a = Square<Element>{&a}; }
  static Element read(const Sources<F>& from) {
    Element value;
    load(value, from, 0);
    return value;
  }
};

template <class F>
struct TateOps {
  using Target = GroupLoops<QuadraticGroup<F>>;

  template <Group kGroup>
  static LaneMask is_on_curve(const Sources<F>& from) {
    Affine<Fp<F>> point;
    load(point, from);
    return MinusThreeCurve<F, kGroup>::contains(point);
  }

  static void trace_power(std::span<const ScalarMultiplication> items, size_t scalar_bytes) {
    for (size_t first = 0; first < items.size(); first += F::kLanes) {
      const LaneGroup<F, const ScalarMultiplication> group(items, first);
      Fp<F> trace;
      load(trace, group.sources(&ScalarMultiplication::base), 0);
      LucasLadder<F> ladder(trace);
      for (size_t bit = 0; bit < 8 * scalar_bytes; ++bit) {
        LaneMask ones = 0;
        for (size_t j = 0; j < F::kLanes; ++j) ones |= (group[j].scalar[bit / 8] >> (7 - bit % 8) & 1U) << j;
        ladder.climb(ones);
      }
      store(group.destinations(&ScalarMultiplication::out), 0, ladder.value());
    }
  }

  // A point's two coordinates lie as the parts of an Fp2 element do.
  static Fp2<F> map_to_twist(const Fp2<F>& seed) {
    const Affine<Fp<F>> point = MinusThreeCurve<F, Group::g2>::map(seed.re);
    return {point.x, point.y};
  }

  template <Group kGroup>
  static constexpr GroupOps kPoints{check_points<F, is_on_curve<kGroup>, Validity::not_on_curve>,
                                    check_points<F, has_order_r<F>, Validity::not_in_subgroup>, nullptr,
                                    GroupLoops<MinusThreeCurve<F, kGroup>>::product,
                                    GroupLoops<MinusThreeCurve<F, kGroup>>::power};
  static constexpr TraceOps kTrace{trace_power, Target::template replace<map_to_twist>};

  static_assert(alignof(Fp<F>) <= kScratchAlignment);
  static constexpr PairingOps kOps{
      .lanes = F::kLanes,
      .scratch_bytes = std::max(sizeof(TateLoops<F>), sizeof(TatePreparation<F>)),
      .g1 = kPoints<Group::g1>,
      .g2 = kPoints<Group::g2>,
      .prepare = TatePreparation<F>::run,
      .miller = TateLoops<F>::run,
      .multiply = Target::product,
      .final_exponentiation = Target::template replace<tate_final_exponentiation<F>>,
      .gt_power = Target::power,
      .is_in_gt = Target::template order_divides_r<2 * F::Curve::kWords>,
      .iterate = nullptr,
      .trace = &kTrace,
  };
};

}  // namespace pairlane::core
