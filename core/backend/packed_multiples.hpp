// Multiples of packed points of G1 by public scalars, one in each lane: the twiddles of an FFT over the
// group.
//
// The digits are Eisenstein's, in base 8. The additions are not complete, and need not be. The sum so far is
// the point times 8z, for a z that is not zero. No digit is that long, and 8z +- digit has a norm below r.
#pragma once

#include "core/curve/eisenstein.hpp"
#include "core/curve/point.hpp"
#include "core/field/lane_group.hpp"
#include "core/field/packed.hpp"

namespace pairlane::core {

template <class F>
class PackedMultiples {
  using T = Fp<F>;
  using Group = LaneGroup<F, const PackedMultiplication>;

 public:
  static void run_var(std::span<const PackedMultiplication> items, Scratch scratch) {
    auto& self = *reinterpret_cast<PackedMultiples*>(scratch);
    for (size_t first = 0; first < items.size(); first += kMaxRows * F::kLanes)
      self.multiply(items.subspan(first, std::min(kMaxRows * F::kLanes, items.size() - first)));
  }

 private:
  static constexpr size_t kMaxRows = 16;  // that share an inversion
  static constexpr size_t kWidth = 3;
  static constexpr size_t kMaxDigits = count_digits(128, kWidth);
  // Each is a unit away from the one before. The fourth root of 1 needs only the first four.
  static constexpr Eisenstein kOrbits[] = {{1, 0}, {2, 1}, {2, 0}, {3, 0}, {4, 0}, {4, 1},
                                           {3, 1}, {3, 2}, {4, 3}, {4, 2}, {5, 2}};
  static constexpr auto kDigits = [] {
    std::array<EisensteinDigit, 1 << 2 * kWidth> table{};
    fill_digits(table, kWidth, kOrbits);
    return table;
  }();
  // An orbit's entry is x, beta x, beta^2 x, y and -y.
  static constexpr size_t kEntryElements = 5;

  void multiply(std::span<const PackedMultiplication> items) {
    const size_t count = (items.size() + F::kLanes - 1) / F::kLanes;
    SharedInversion<F> inversion;
    for (size_t k = 0; k < count; ++k) {
      const Group group(items, k * F::kLanes);
      const T common_z = fill_table(group, recode(group));
      const Jacobian<T> multiple = add_digits();
      rows_[k].point = {multiple.x, multiple.y};
      rows_[k].twice_z.value = times<2>(multiple.z) * common_z;
      inversion.push(rows_[k].twice_z);
    }
    inversion.invert();
    for (size_t k = count; k-- > 0;) {
      const T over_twice_z = inversion.pop(rows_[k].twice_z);
      const T over_zz = times<4>(T(square(over_twice_z)));
      const Group group(items, k * F::kLanes);
      Destinations<F> to;
      for (size_t j = 0; j < F::kLanes; ++j) to.lane[j] = group[j].out;
      scatter(to, 0, T(rows_[k].point.x * over_zz));
      scatter(to, 1, T(rows_[k].point.y * T(over_zz * over_twice_z)));
    }
  }

  // Returns how many orbits the table needs.
  size_t recode(const Group& group) {
    size_t orbits = 1;
    for (size_t j = 0; j < F::kLanes; ++j) {
      SignedDoubleWord a = group[j].scalar->part[0];
      SignedDoubleWord b = group[j].scalar->part[1];
      for (auto& place : digits_) {
        place[j] = take_digit(a, b, kDigits.data(), kWidth);
        orbits = std::max<size_t>(orbits, place[j].orbit + 1);
      }
    }
    return orbits;
  }

  // Brings the entries to one z, which it returns. They are then affine on an isomorphic curve, as in
  // libsecp256k1.
  T fill_table(const Group& group, size_t orbits) {
    const Sources<F> from = group.sources(&PackedMultiplication::point);
    Affine<T> entries[std::size(kOrbits)];
    T ratios[std::size(kOrbits)];
    entries[0] = {gather<T>(from, 0), times<2>(gather<T>(from, 1))};
    put(0, entries[0]);
    Jacobian<T> multiple{entries[0].x, entries[0].y, T::one()};
    for (size_t k = 1; k < orbits; ++k) {
      EisensteinDigit step[F::kLanes];
      for (EisensteinDigit& digit : step)
        digit = kDigits[residue_of(kOrbits[k].a - kOrbits[k - 1].a, kOrbits[k].b - kOrbits[k - 1].b, kWidth)];
      ratios[k] = add_distinct(multiple, look_up(step));
      entries[k] = {multiple.x, multiple.y};
    }
    put(orbits - 1, entries[orbits - 1]);
    T factor = T::one();
    for (size_t k = orbits - 1; k-- > 0;) {
      factor = factor * ratios[k + 1];
      const T squared = square(factor);
      T cubed;
      together(set(entries[k].x, entries[k].x * squared), set(cubed, squared * factor));
      entries[k].y = entries[k].y * cubed;
      put(k, entries[k]);
    }
    return multiple.z;
  }

  void put(size_t orbit, const Affine<T>& point) {
    const T turned = point.x * constant<F, F::Curve::kBeta>();
    const T elements[kEntryElements] = {point.x, turned, -point.x - turned, point.y, -point.y};
    Destinations<F> to;
    for (size_t j = 0; j < F::kLanes; ++j) to.lane[j] = table_[j][orbit];
    for (size_t i = 0; i < kEntryElements; ++i) scatter(to, i, elements[i]);
  }

  [[nodiscard]] Affine<T> look_up(const EisensteinDigit (&digits)[F::kLanes]) const {
    Sources<F> x;
    Sources<F> y;
    for (size_t j = 0; j < F::kLanes; ++j) {
      x.lane[j] = table_[j][digits[j].orbit] + digits[j].turns * kPackedWords<F>;
      y.lane[j] = table_[j][digits[j].orbit] + (digits[j].is_negative ? 4 : 3) * kPackedWords<F>;
    }
    return {gather<T>(x, 0), gather<T>(y, 0)};
  }

  [[nodiscard]] Jacobian<T> add_digits() const {
    Jacobian<T> sum{T::zero(), T::zero(), T::zero()};
    LaneMask started = 0;
    for (size_t place = kMaxDigits; place-- > 0;) {
      for (size_t k = 0; k < kWidth && started != 0; ++k) double_point(sum);
      LaneMask adds = 0;
      for (size_t j = 0; j < F::kLanes; ++j) adds |= LaneMask{!digits_[place][j].is_zero()} << j;
      if (adds == 0) continue;
      const Affine<T> addend = look_up(digits_[place]);
      if ((adds & started) == kAllLanes<F>) {
        add_distinct(sum, addend);
      } else if ((adds & started) != 0) {
        Jacobian<T> next = sum;
        add_distinct(next, addend);
        assign_if(adds, sum, next);
      }
      if ((adds & ~started) != 0) assign_if(adds & ~started, sum, Jacobian<T>{addend.x, addend.y, T::one()});
      started |= adds;
    }
    return sum;
  }

  struct Row {
    Affine<T> point;
    typename SharedInversion<F>::Slot twice_z;
  };

  Row rows_[kMaxRows];
  Word table_[F::kLanes][std::size(kOrbits)][kEntryElements * kPackedWords<F>];
  EisensteinDigit digits_[kMaxDigits][F::kLanes];
};

}  // namespace pairlane::core
