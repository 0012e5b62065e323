// The table of operations of a BN or BLS12 curve, over any field F.
#pragma once

#include "core/backend/group_loops.hpp"
#include "core/backend/multi_scalar_ops.hpp"
#include "core/backend/polynomial_ops.hpp"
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
    Element point;
    load(point, from);
    return point;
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

  // Calls work(groups) with as many vectors of items as share their roots.
  template <class Item>
  static void for_roots(std::span<Item> items, const auto& work) {
    static_assert(kMaxRoots == 2);
    for (size_t first = 0; first < items.size(); first += 2 * F::kLanes) {
      const bool has_second = first + F::kLanes < items.size();
      const LaneGroup<F, Item> groups[] = {{items, first}, {items, has_second ? first + F::kLanes : first}};
      work(std::span(groups, has_second ? 2 : 1));
    }
  }

  static void decompress_vectors(std::span<const LaneGroup<F, const Decompression>> groups) {
    T y_squared[kMaxRoots];
    T y[kMaxRoots];
    for (size_t n = 0; n < groups.size(); ++n) {
      load(y[n], groups[n].sources(&Decompression::point), 0);
      y[n] = y_squared[n] = Equation<T>::y_squared(y[n]);
    }
    root_candidates(std::span(y, groups.size()));
    for (size_t n = 0; n < groups.size(); ++n) {
      // 1 is no root of a non-square either, and unlike 0 cannot make (0, y) look like infinity.
      assign_if(~equal(T(square(y[n])), y_squared[n]), y[n], T::one());
      store(groups[n].destinations(&Decompression::point), 1, y[n]);
      for (size_t j = 0; j < groups[n].size(); ++j)
        choose_sign(Curve::kP, groups[n][j].point + T::kDegree * Curve::kWords, T::kDegree,
                    groups[n][j].larger);
    }
  }

  static void map_vectors(std::span<const LaneGroup<F, Word* const>> groups) {
    T u[kMaxRoots];
    Projective<T> images[kMaxRoots];
    for (size_t n = 0; n < groups.size(); ++n) load(u[n], groups[n].sources(), 0);
    SwuMap<T>::map({u, groups.size()}, images);
    for (size_t n = 0; n < groups.size(); ++n) store(groups[n].destinations(), images[n]);
  }

  static void decompress(std::span<const Decompression> items) { for_roots(items, decompress_vectors); }
  static void map_by_swu(std::span<Word* const> points) { for_roots(points, map_vectors); }

  static void map_by_svdw(std::span<Word* const> points) {
    for (size_t first = 0; first < points.size(); first += F::kLanes) {
      const LaneGroup<F, Word* const> group(points, first);
      T u;
      load(u, group.sources(), 0);
      const Affine<T> image = map_svdw(u);
      store(group.destinations(), 0, image.x);
      store(group.destinations(), 1, image.y);
    }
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
      ops.multi_scalar = &kMultiScalarOps<T>;
    }
    if constexpr (requires { Curve::kHashedElementBytes; }) {
      if constexpr (Curve::kFamily == Family::bls12) {
        ops.map_to_curve = map_by_swu;
        ops.sum_into_subgroup = sum_into_subgroup;
      } else if constexpr (T::kDegree == 1) {
        ops.map_to_curve = map_by_svdw;
        ops.sum_into_subgroup = ops.sum;
      }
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
                                 multi_scalar_scratch_bytes<F>(), Polynomials<F>::kScratchBytes}),
      .g1 = PointLoops<Fp<F>>::kOps,
      .g2 = PointLoops<Fp2<F>>::kOps,
      .prepare = LinePreparation<F>::run,
      .miller = MillerLoops<F>::run,
      .multiply = Target::product,
      .final_exponentiation = Target::template replace<final_exponentiation<F>>,
      .gt_power = Target::power,
      .is_in_gt = is_in_gt,
      .iterate = iterate_in_fp2<F>,
      .polynomial = Polynomials<F>::kOps,
  };
};

}  // namespace pairlane::core
