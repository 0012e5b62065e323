// Many affine additions over one inversion, in six products each. The points stay packed in the field's own
// form from one call to the next, and each lane fetches its own. The time depends on the points.
//
// Nothing here uses b or the subgroup. Every curve has odd order, so y is never zero. A packed point is on
// the isomorphic curve (s^2 x, s^3 y) with s^2 = 1/R, where x needs no multiplication to enter Montgomery
// form.
#pragma once

#include "core/curve/point.hpp"
#include "core/field/lane_group.hpp"
#include "core/field/packed.hpp"

namespace pairlane::core {

template <class T>
class AffineAdditions {
  using F = typename T::Field;
  using Group = LaneGroup<F, Addition>;

 public:
  static constexpr size_t kWords = 2 * T::kDegree * kPackedWords<F>;
  static constexpr size_t kMaxRows = 128;

  static void pack(std::span<const Word* const> points, unsigned images, Word* packed) {
    const auto count = static_cast<size_t>(std::popcount(images));
    for (size_t first = 0; first < points.size(); first += F::kLanes) {
      const LaneGroup<F, const Word* const> group(points, first);
      Affine<T> point;
      load_raw(point.x, group.sources(), 0);
      load_raw(point.y, group.sources(), 1);
      point.y = point.y * constant<F, kScale>();
      for (unsigned left = images, done = 0; left != 0; left &= left - 1, ++done) {
        Affine<T> image = point;
        apply_endomorphism(image, static_cast<size_t>(std::countr_zero(left)));
        Destinations<F> to;
        for (size_t j = 0; j < F::kLanes; ++j)
          to.lane[j] = packed + (std::min(first + j, points.size() - 1) * count + done) * kWords;
        scatter(to, 0, image.x);
        scatter(to, 1, image.y);
      }
    }
  }

  static void unpack(std::span<const Word* const> packed, Word* points) {
    for (size_t first = 0; first < packed.size(); first += F::kLanes) {
      const LaneGroup<F, const Word* const> group(packed, first);
      Destinations<F> to{};
      for (size_t j = 0; j < group.size(); ++j)
        to.lane[j] = points + (first + j) * 2 * T::kDegree * F::Curve::kWords;
      constexpr auto kOverCube = kP.multiply(kP.multiply(F::kR, F::kR), kScale);
      store(to, 0, T(gather<T>(group.sources(), 0) * constant<F, F::kR>()));
      store(to, 1, T(gather<T>(group.sources(), 1) * constant<F, kOverCube>()));
    }
  }

  static void turn(std::span<const Word* const> packed, unsigned turns, std::span<Word* const> turned) {
    constexpr auto kOnce = kTurningFactor<T>;
    const Fp<F> factor = turns == 1 ? constant<F, kOnce>() : constant<F, kP.multiply(kOnce, kOnce)>();
    for (size_t first = 0; first < packed.size(); first += F::kLanes) {
      const LaneGroup<F, const Word* const> group(packed, first);
      Destinations<F> to;
      for (size_t j = 0; j < F::kLanes; ++j) {
        to.lane[j] = turned[std::min(first + j, packed.size() - 1)];
        std::memmove(to.lane[j] + kWords / 2, group[j] + kWords / 2, kWords / 2 * sizeof(Word));
      }
      scatter(to, 0, T(gather<T>(group.sources(), 0) * factor));
    }
  }

  static void add_var(std::span<Addition> additions, Scratch scratch) {
    Row* const rows = reinterpret_cast<AffineAdditions*>(scratch)->rows_;
    const size_t count = (additions.size() + F::kLanes - 1) / F::kLanes;
    // Montgomery's trick.
    Fp<F> running = Fp<F>::one();
    for (size_t k = 0; k < std::min(count, kRowsAhead); ++k) prefetch({additions, k * F::kLanes}, 0);
    for (size_t k = 0; k < count; ++k) {
      if (k + kRowsAhead < count) prefetch({additions, (k + kRowsAhead) * F::kLanes}, 0);
      begin(rows[k], {additions, k * F::kLanes});
      rows[k].before = running;
      running = running * rows[k].norm();
    }
    for (size_t k = count - std::min<size_t>(count, 2); k < count; ++k)
      prefetch({additions, k * F::kLanes}, 1);
    running = inverse(running);
    for (size_t k = count; k-- > 0;) {
      if (k >= 2) prefetch({additions, (k - 2) * F::kLanes}, 1);
      Fp<F>& over_norm = rows[k].before;
      Fp<F> earlier;
      together(set(over_norm, running * over_norm), set(earlier, running * rows[k].norm()));
      running = earlier;
      finish(rows[k], {additions, k * F::kLanes}, over_norm);
    }
  }

 private:
  static constexpr const auto& kP = F::Curve::kP;
  static constexpr auto kScale = kP.power_var(F::kR, kP.value / 4);  // s, as p = 3 mod 4
  static_assert(kP.multiply(kP.multiply(kScale, kScale), F::kR) == typename F::Int{1});

  // The slope is rise/run. In Fp2 the inverse of the run is its conjugate over its norm.
  struct Row {
    T run;
    Fp<F> before;
    std::array<Fp<F>, T::kDegree - 1> complex_norm;
    LaneMask tangent;

    Fp<F>& norm() {
      if constexpr (T::kDegree == 1) {
        return run;
      } else {
        return complex_norm[0];
      }
    }
  };

  // The first pass is quick, so it has to ask for its points far ahead.
  static constexpr size_t kRowsAhead = 24 / F::kLanes;

  // The first pass reads x. The second reads y too, and writes the sum.
  PAIRLANE_KERNEL static void prefetch(const Group& group, size_t pass) {
    for (size_t j = 0; j < F::kLanes; ++j) {
      for (size_t i = 0; i < kWords / (2 - pass); i += 8) {
        __builtin_prefetch(group[j].a + i);
        __builtin_prefetch(group[j].b + i);
        if (pass == 1) __builtin_prefetch(group[j].sum + i, 1);
      }
    }
    forget_loads();  // or GCC finds that the function has no effect, and drops its calls
  }

  static T second_y(const Group& group) {
    T y = gather<T>(group.sources(&Addition::b), 1);
    LaneMask subtracts = 0;
    for (size_t j = 0; j < F::kLanes; ++j) subtracts |= LaneMask{group[j].subtracts} << j;
    if (subtracts != 0) assign_if(subtracts, y, T(-y));
    return y;
  }

  static void begin(Row& row, const Group& group) {
    const Sources<F> a = group.sources(&Addition::a);
    row.run = gather<T>(group.sources(&Addition::b), 0) - gather<T>(a, 0);
    row.tangent = is_zero(row.run);
    if (row.tangent != 0) {
      // Opposite points take the tangent too, and their sum is dropped.
      const T y = gather<T>(a, 1);
      assign_if(row.tangent, row.run, T(times<2>(y)));
      const LaneMask opposite = row.tangent & ~equal(y, second_y(group));
      for (size_t j = 0; j < group.size(); ++j) group[j].cancels = (opposite >> j & 1) != 0;
    }
    if constexpr (T::kDegree == 2) row.norm() = norm(row.run);
  }

  static void finish(const Row& row, const Group& group, const Fp<F>& over_norm) {
    const Sources<F> a = group.sources(&Addition::a);
    const T x = gather<T>(a, 0);
    const T y = gather<T>(a, 1);
    T slope = second_y(group) - y;
    if (row.tangent != 0) assign_if(row.tangent, slope, T(times<3>(T(square(x)))));
    if constexpr (T::kDegree == 2) slope = slope * conjugate(row.run);
    slope = slope * over_norm;

    Destinations<F> to;
    for (size_t j = 0; j < F::kLanes; ++j) to.lane[j] = group[j].sum;
    const T sum_x = T(square(slope)) - x - gather<T>(group.sources(&Addition::b), 0);
    scatter(to, 0, sum_x);
    scatter(to, 1, T(T(slope * (x - sum_x)) - y));
  }

  Row rows_[kMaxRows];
};

}  // namespace pairlane::core
