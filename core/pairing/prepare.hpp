// Walks that evaluate no pairing: the G2 subgroup test, and the preparation of a point's lines for reuse
// (Scott, "Computing the Tate pairing", section 4.2).
#pragma once

#include "core/field/lane_group.hpp"
#include "core/pairing/walk.hpp"

namespace pairlane::core {

// For a point of the twist.
template <class F>
LaneMask is_in_g2(const Sources<F>& from) {
  ProjectiveWalk<F> walk;
  walk.start(from);
  const Fp<F> one = Fp<F>::one();
  Line<F> unused;
  for (const Step step : Schedule<typename F::Curve>::kSteps) walk.advance(step, unused, one, one);
  return walk.ended_in_g2();
}

// A projective walk, then one inversion to make all of its lines monic.
template <class F>
class LinePreparation {
  static constexpr const auto& kSteps = Schedule<typename F::Curve>::kSteps;

 public:
  static void run(std::span<const Preparation> items, Scratch scratch) {
    auto& self = *reinterpret_cast<LinePreparation*>(scratch);
    for (size_t first = 0; first < items.size(); first += F::kLanes) self.prepare({items, first});
  }

 private:
  void prepare(const LaneGroup<F, const Preparation>& group) {
    ProjectiveWalk<F> walk;
    const LaneMask infinite = walk.start(group.sources(&Preparation::point));
    const Fp<F> one = Fp<F>::one();
    SharedInversion<F> inversion;
    for (size_t i = 0; i < kSteps.size(); ++i) {
      walk.advance(kSteps[i], lines_[i], one, one);
      slots_[i].value = norm(lines_[i].at_y);
      inversion.push(slots_[i]);
    }
    group.report(walk.ended_in_g2(), Validity::not_in_subgroup);

    inversion.invert();
    const Destinations<F> to = group.destinations(&Preparation::lines);
    for (size_t i = kSteps.size(); i-- > 0;) {
      Line<F>& line = lines_[i];
      Fp2<F> scale = conjugate(line.at_y) * inversion.pop(slots_[i]);
      assign_if(infinite, scale, Fp2<F>::zero());
      together(set(line.at_x, line.at_x * scale), set(line.offset, line.offset * scale));
      store(to, 2 * i, line.at_x);
      store(to, 2 * i + 1, line.offset);
    }
  }

  Line<F> lines_[kSteps.size()];
  typename SharedInversion<F>::Slot slots_[kSteps.size()];
};

}  // namespace pairlane::core
