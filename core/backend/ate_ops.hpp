// The table of operations of a BN or BLS12 curve, over any field F.
#pragma once

#include "core/backend/group_loops.hpp"
#include "core/backend/multi_scalar.hpp"
#include "core/curve/map_to_curve.hpp"
#include "core/field/sign.hpp"
#include "core/pairing/final_exponentiation.hpp"
#include "core/pairing/miller.hpp"
#include "core/pairing/prepare.hpp"

namespace pairlane::core {

template <class T>
struct CurveGroup {
  using F = typename T::Field;
  using Element = Projective<T>;

  static Element identity() { return Element::infinity(); }
  static void multiply(Element& a, const Element& b) { add_point(a, b); }
  static void square(Element& a) { double_point(a); }
  static Element read(const Sources<F>& from) {
    Affine<T> point;
    load(point, from);
    return to_projective(point);
  }
};

template <class Field>
struct TargetGroup {
  using F = Field;
  using Element = Fp12<F>;

  static Element identity() { return Element::one(); }
  static void multiply(Element& a, const Element& b) { core::multiply(a, a, b); }
  static void square(Element& a) { cyclotomic_square(a); }
  static Element read(const Sources<F>& from) {
    Element value;
    load(value, from);
    return value;
  }
};

template <class T>
struct PointLoops {
  using F = typename T::Field;
  using Curve = typename F::Curve;

  static LaneMask lies_on_curve(const Sources<F>& from) {
    Affine<T> point;
    load(point, from);
    return is_on_curve(point);
  }

  static LaneMask lies_in_subgroup(const Sources<F>& from) {
    if constexpr (Curve::kFamily == Family::bls12) {
      Affine<T> point;
      load(point, from);
      return is_in_bls12_subgroup(point);
    } else {
      return T::kDegree == 1 ? kAllLanes<F> : is_in_g2(from);
    }
  }

  static void decompress(std::span<const Decompression> items) {
    for (size_t first = 0; first < items.size(); first += F::kLanes) {
      const LaneGroup<F, const Decompression> group(items, first);
      T x;
      load(x, group.sources(&Decompression::point), 0);
      const T y_squared = Equation<T>::y_squared(x);
      T y = root_candidate(y_squared);
      // 1 is no root of a non-square either, and unlike 0 cannot make (0, y) look like infinity.
      assign_if(~equal(T(square(y)), y_squared), y, T::one());
      store(group.destinations(&Decompression::point), 1, y);
      for (size_t j = 0; j < group.size(); ++j) {
        choose_sign(Curve::kP, group[j].point + T::kDegree * Curve::kWords, T::kDegree, group[j].larger);
      }
    }
  }

  static void map_to_curve(std::span<Word* const> points) {
    transform_in_place<F>(points, [](const Sources<F>& from) {
      T u;
      load(u, from, 0);
      return CurveMap<T>::map(u);
    });
  }

  static void sum_into_subgroup(std::span<const Sum> sums) {
    GroupLoops<CurveGroup<T>>::product_then(sums, clear_cofactor<T>);
  }

  static constexpr GroupOps kOps = [] {
    GroupOps ops{.check_curve = check_points<F, lies_on_curve, Validity::not_on_curve>,
                 .sum = GroupLoops<CurveGroup<T>>::product,
                 .multiply = GroupLoops<CurveGroup<T>>::power};
    if constexpr (T::kDegree == 2 || Curve::kFamily != Family::bn)
      ops.check_subgroup = check_points<F, lies_in_subgroup, Validity::not_in_subgroup>;
    if constexpr (Curve::kHasProtocols) {
      ops.decompress = decompress;
      ops.sum_multiples_var = MultiScalar<T>::run;
    }
    if constexpr (requires { Curve::kHashedElementBytes; }) {
      ops.map_to_curve = map_to_curve;
      ops.sum_into_subgroup = sum_into_subgroup;
    }
    return ops;
  }();
};

template <class F>
void iterate_in_fp2(FieldOperation operation, std::span<const FieldOperands> items, size_t count) {
  for (size_t first = 0; first < items.size(); first += F::kLanes) {
    const LaneGroup<F, const FieldOperands> group(items, first);
    Fp2<F> a;
    Fp2<F> b;
    load(a, group.sources(&FieldOperands::a), 0);
    load(b, group.sources(&FieldOperands::b), 0);
    for (size_t k = 0; k < count; ++k) {
      if (operation == FieldOperation::add) a = a + b;
      if (operation == FieldOperation::multiply) a = a * b;
      if (operation == FieldOperation::square) a = square(a);
      if (operation == FieldOperation::scale) a = a * b.re;
      if (operation == FieldOperation::invert) a = inverse(a);
    }
    store(group.destinations(&FieldOperands::a), 0, a);
  }
}

template <class F>
struct AteOps {
  using Target = GroupLoops<TargetGroup<F>>;

  // Cyclotomic, so that the squarings are right, and of order r.
  static bool is_in_gt(const Word* value) {
    const Fp12<F> f = TargetGroup<F>::read(Sources<F>::all(value));
    Fp12<F> power = f;
    for (size_t bit = F::Curve::kOrder.bit_length() - 1; bit-- > 0;) {
      cyclotomic_square(power);
      if (F::Curve::kOrder.bits(bit, 1) != 0) multiply(power, power, f);
    }
    return (is_cyclotomic(f) & equal(power, Fp12<F>::one()) & 1) != 0;
  }

  static_assert(alignof(Fp<F>) <= kScratchAlignment);
  static constexpr PairingOps kOps{
      .lanes = F::kLanes,
      .scratch_bytes = std::max({sizeof(MillerLoops<F>), sizeof(LinePreparation<F>),
                                 F::Curve::kHasProtocols ? sizeof(MultiScalar<Fp2<F>>) : 0}),
      .g1 = PointLoops<Fp<F>>::kOps,
      .g2 = PointLoops<Fp2<F>>::kOps,
      .prepare = LinePreparation<F>::run,
      .miller = MillerLoops<F>::run,
      .multiply = Target::product,
      .final_exponentiation = Target::template replace<final_exponentiation<F>>,
      .gt_power = Target::power,
      .is_in_gt = is_in_gt,
      .iterate = iterate_in_fp2<F>,
  };
};

}  // namespace pairlane::core
