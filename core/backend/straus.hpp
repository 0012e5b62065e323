// Short sums of multiples, one in each lane, by Straus's method on split scalars.
//
// The additions are complete and every look-up reads its whole table, so the time depends only on the number
// of terms and on SplitScalar::bits.
#pragma once

#include "core/curve/point.hpp"
#include "core/field/lane_group.hpp"

namespace pairlane::core {

template <class T>
class Straus {
  using F = typename T::Field;
  using Point = Projective<T>;
  using Group = LaneGroup<F, const WeightedSum>;

  static constexpr size_t kParts = 2 * T::kDegree;
  static constexpr size_t kWindow = 4;

  // One part of term number `term` in every lane, with the first multiples of its point.
  struct Row {
    size_t term, part, bits;
    Point multiple[1 << (kWindow - 1)];

    [[nodiscard]] size_t multiples() const { return size_t{1} << (std::min(bits, kWindow) - 1); }
  };

 public:
  static void run(std::span<const WeightedSum> sums, Scratch scratch) {
    auto& self = *reinterpret_cast<Straus*>(scratch);
    self.infinity_ = Point::infinity();
    for (size_t first = 0; first < sums.size(); first += F::kLanes) {
      const Group group(sums, first);
      self.count_ = 0;
      for (size_t k = 0; k < group.depth(&WeightedSum::terms); ++k) self.add_rows(group, k);
      store(group.destinations(&WeightedSum::out), self.sum_up(group));
    }
  }

 private:
  static const WeightedPoint& term(const Group& group, size_t lane, size_t k) {
    static constexpr WeightedPoint kNothing{kInfinityWords<T>, {}};
    return k < group[lane].terms.size() ? group[lane].terms[k] : kNothing;
  }

  // Only the point itself is multiplied. The other rows are images of those multiples.
  void add_rows(const Group& group, size_t k) {
    Sources<F> from;
    size_t bits[kParts]{};
    for (size_t j = 0; j < F::kLanes; ++j) {
      from.lane[j] = term(group, j, k).point;
      for (size_t i = 0; i < kParts; ++i)
        bits[i] = std::max<size_t>(bits[i], term(group, j, k).scalar.bits[i]);
    }
    if (std::ranges::max(bits) == 0) return;

    Row& base = rows_[count_];
    base.bits = std::ranges::max(bits);
    load(base.multiple[0], from);
    for (size_t d = 2; d <= base.multiples(); ++d) {
      if (d % 2 == 0) double_point(base.multiple[d - 1] = base.multiple[d / 2 - 1]);
      if (d % 2 == 1) add_point(base.multiple[d - 1] = base.multiple[d - 2], base.multiple[0]);
    }
    for (size_t i = 0; i < kParts; ++i) {
      if (i > 0 && bits[i] == 0) continue;
      Row& row = rows_[count_++];
      row.term = k;
      row.part = i;
      row.bits = bits[i];
      for (size_t d = 0; i > 0 && d < row.multiples(); ++d)
        apply_endomorphism(row.multiple[d] = base.multiple[d], i);
    }
  }

  void look_up(Point& out, const Group& group, const Row& row, size_t first_bit) const {
    unsigned size[F::kLanes];
    LaneMask negative = 0;
    for (size_t j = 0; j < F::kLanes; ++j) {
      const int digit = booth_digit(term(group, j, row.term).scalar.part[row.part], first_bit, kWindow);
      const int sign = opaque(digit >> 31);
      size[j] = static_cast<unsigned>((digit ^ sign) - sign);
      negative |= static_cast<LaneMask>(sign & 1) << j;
    }
    out = infinity_;
    for (unsigned d = 1; d <= row.multiples(); ++d) {
      LaneMask wanted = 0;
      for (size_t j = 0; j < F::kLanes; ++j) wanted |= ((size[j] ^ d) - 1) >> 31 << j;
      assign_if(wanted, out, row.multiple[d - 1]);
    }
    assign_if(negative, out.y, T(-out.y));
  }

  Point sum_up(const Group& group) const {
    const std::span<const Row> rows(rows_, count_);
    size_t bits = 0;
    for (const Row& row : rows) bits = std::max(bits, row.bits);
    Point sum = infinity_;
    Point addend;
    bool has_started = false;
    for (size_t window = (bits + kWindow - 1) / kWindow; window-- > 0;) {
      if (has_started) double_repeatedly(sum, kWindow);
      for (const Row& row : rows) {
        if (row.bits <= window * kWindow) continue;
        look_up(has_started ? addend : sum, group, row, window * kWindow);
        if (std::exchange(has_started, true)) add_point(sum, addend);
      }
    }
    return sum;
  }

  Point infinity_;
  size_t count_;
  Row rows_[kMaxStrausTerms * kParts];
};

}  // namespace pairlane::core
