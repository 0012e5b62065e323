// The table of operations of an eta curve, over any field F of core/papers/eta/fq.hpp.
#pragma once

#include "core/backend/group_loops.hpp"
#include "core/papers/eta/pairing.hpp"

namespace pairlane::core {

template <class Field>
struct EtaCurveGroup {
  using F = Field;
  using Element = EtaPoint<F>;

  static Element identity() { return Element::infinity(); }
  static void multiply(Element& a, const Element& b) { a = complete_sum(a, b); }
  static void square(Element& a) { a = doubled(a); }
  static Element read(const Sources<F>& from) { return Element::load(from); }
};

template <class Field>
struct EtaTargetGroup {
  using F = Field;
  using Value = typename EtaLoop<F>::Target;

  struct Element {
    Value value;
  };

  static Element identity() { return {Value::one()}; }
  static void multiply(Element& a, const Element& b) { a.value = a.value * b.value; }
  static void square(Element& a) { multiply(a, a); }
  static Element read(const Sources<F>& from) {
    Element a;
    for (size_t k = 0; k < Value::kParts; ++k) Value::part(a.value, k) = F::load(from, k);
    return a;
  }
  friend void store(const Destinations<F>& to, const Element& a) {
    for (size_t k = 0; k < Value::kParts; ++k) Value::part(a.value, k).store(to, k);
  }
  friend void assign_if(LaneMask mask, Element& out, const Element& a) {
    for (size_t k = 0; k < Value::kParts; ++k)
      Value::part(out.value, k).assign_if(mask, Value::part(a.value, k));
  }
};

template <class F>
struct EtaOps {
  using Curve = typename F::Curve;
  using Point = EtaPoint<F>;
  using Target = EtaTargetGroup<F>;

  template <LaneMask (*kTest)(const Point&)>
  static LaneMask passes(const Sources<F>& from) {
    return kTest(Point::load(from));
  }

  // The loops of a strand have no squarings to share, so each is computed on its own.
  static void miller(std::span<const Strand> strands, LoopPart part, Scratch /*scratch*/) {
    static constexpr Word kInfinity[2 * Curve::kWords]{};
    // A later range is shorter, because it first walks past the others, at about a 16th of their cost.
    const auto start = [&](size_t k) {
      return EtaLoop<F>::kSteps * k * (32 + part.count - k) / 32 / part.count;
    };
    const size_t first_step = start(part.index);
    const size_t end_step = start(part.index + 1);
    for (size_t first = 0; first < strands.size(); first += F::kLanes) {
      const LaneGroup<F, const Strand> group(strands, first);
      typename Target::Element product = Target::identity();
      for (size_t k = 0; k < group.depth(&Strand::walked); ++k) {
        const auto point = [&](const Word* MillerPair::*side) {
          Sources<F> from;
          for (size_t j = 0; j < F::kLanes; ++j)
            from.lane[j] = k < group[j].walked.size() ? group[j].walked[k].*side : kInfinity;
          return Point::load(from);
        };
        const Point p = point(&MillerPair::p);
        const Point q = point(&MillerPair::q);
        typename Target::Element value{eta_miller(p, q, first_step, end_step)};
        assign_if(p.z.is_zero() | q.z.is_zero(), value, Target::identity());
        if (k > 0) Target::multiply(value, product);
        product = value;
      }
      store(group.destinations(&Strand::value), product);
    }
  }

  static typename Target::Element exponentiate(const typename Target::Element& f) {
    return {eta_final_exponentiation(f.value)};
  }

  static void iterate(FieldOperation operation, std::span<const FieldOperands> items, size_t count) {
    for (size_t first = 0; first < items.size(); first += F::kLanes) {
      const LaneGroup<F, const FieldOperands> group(items, first);
      F a = F::load(group.sources(&FieldOperands::a), 0);
      const F b = F::load(group.sources(&FieldOperands::b), 0);
      const auto repeat = [&](auto step) {
        for (size_t k = 0; k < count; ++k) step();
      };
      if (operation == FieldOperation::add) repeat([&] { a += b; });
      if (operation == FieldOperation::subtract) repeat([&] { a = a - b; });
      if (operation == FieldOperation::multiply) repeat([&] { a = a * b; });
      if (operation == FieldOperation::frobenius) repeat([&] { a.frobenius(); });
      if (operation == FieldOperation::inverse_frobenius) repeat([&] { a.inverse_frobenius(); });
      if (operation == FieldOperation::invert) repeat([&] { a = inverse(a); });
      a.store(group.destinations(&FieldOperands::a), 0);
    }
  }

  static constexpr GroupOps kPoints{check_points<F, passes<is_on_curve<F>>, Validity::not_on_curve>,
                                    check_points<F, passes<is_in_subgroup<F>>, Validity::not_in_subgroup>,
                                    nullptr, GroupLoops<EtaCurveGroup<F>>::product,
                                    GroupLoops<EtaCurveGroup<F>>::power};
  static constexpr PairingOps kOps{
      .lanes = F::kLanes,
      .scratch_bytes = 0,
      .g1 = kPoints,
      .g2 = kPoints,
      .prepare = nullptr,
      .miller = miller,
      .multiply = GroupLoops<Target>::product,
      .final_exponentiation = GroupLoops<Target>::template replace<exponentiate>,
      .gt_power = GroupLoops<Target>::power,
      .is_in_gt = GroupLoops<Target>::template order_divides_r<Target::Value::kParts * Curve::kWords>,
      .iterate = iterate,
  };
};

}  // namespace pairlane::core
