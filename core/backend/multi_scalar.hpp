// Multi-scalar multiplication, with one sum in each lane. The time depends on the scalars.
//
// Short sums use Straus's method, and long ones Pippenger's. Both read the scalars in signed windows, and
// both use the complete addition, so infinity and equal or opposite points need no care.
#pragma once

#include "core/curve/point.hpp"
#include "core/field/lane_group.hpp"

namespace pairlane::core {

template <class T>
class MultiScalar {
  using F = typename T::Field;
  using Point = Projective<T>;
  using Group = LaneGroup<F, const WeightedSum>;

  static constexpr size_t kMaxStrausTerms = 48;
  static constexpr size_t kStrausWindow = 4;
  static constexpr size_t kTableSize = 1 << (kStrausWindow - 1);
  static constexpr size_t kWidestWindow = 7;  // its buckets fit the second-level cache

 public:
  static void run(std::span<const WeightedSum> sums, Scratch scratch) {
    auto& self = *reinterpret_cast<MultiScalar*>(scratch);
    self.infinity_ = Point::infinity();
    for (size_t first = 0; first < sums.size(); first += F::kLanes) {
      const Group group(sums, first);
      store(group.destinations(&WeightedSum::out), self.sum_up(group, group.depth(&WeightedSum::terms)));
    }
  }

 private:
  // One window of the scalars of a row, which is term number k of every lane.
  struct Digits {
    // Booth's recoding: a window borrows its top bit from the next, so digits are within +-2^(width - 1).
    Digits(const Group& group, size_t k, size_t window, size_t width) {
      for (size_t j = 0; j < F::kLanes; ++j) {
        if (k >= group[j].terms.size()) continue;
        const Scalar256& scalar = group[j].terms[k].scalar;
        const Word bits =
            window == 0 ? scalar.bits(0, width) << 1 : scalar.bits(window * width - 1, width + 1);
        const bool borrows = bits >> width != 0;
        size[j] = borrows ? (Word{1} << width) - (bits + 1) / 2 : (bits + 1) / 2;
        negative |= LaneMask{borrows} << j;
        zero &= ~(LaneMask{size[j] != 0} << j);
      }
    }

    Word size[F::kLanes]{};
    LaneMask negative = 0;
    LaneMask zero = kAllLanes<F>;
  };

  static size_t scalar_bits(const Group& group, size_t first_row, size_t end_row) {
    size_t most = 0;
    for (size_t j = 0; j < group.size(); ++j) {
      for (size_t k = first_row; k < std::min(end_row, group[j].terms.size()); ++k)
        most = std::max(most, group[j].terms[k].scalar.bit_length());
    }
    return most;
  }

  // As (x/R, y/R, 1/R), which needs no multiplication. A lane that has no such term reads infinity.
  void load_row(Point& out, const Group& group, size_t k) const {
    constexpr size_t kWords = 2 * T::kDegree * F::Curve::kWords;
    static constexpr Word kInfinity[kWords]{};
    Sources<F> from;
    LaneMask infinite = 0;
    for (size_t j = 0; j < F::kLanes; ++j) {
      from.lane[j] = k < group[j].terms.size() ? group[j].terms[k].point : kInfinity;
      infinite |= LaneMask{all_zero(from.lane[j], kWords)} << j;
    }
    load_raw(out.x, from, 0);
    load_raw(out.y, from, 1);
    out.z = infinity_.z;
    out.z.part(0) = raw_one<F>();
    if (infinite != 0) assign_if(infinite, out, infinity_);
  }

  // Entry d - 1 in a lane whose digit has the size d, and infinity for 0.
  void gather(Point& out, const Point* entries, const Digits& digits) const {
    for (size_t j = 0; j < F::kLanes; ++j) {
      const Point& entry = digits.size[j] == 0 ? infinity_ : entries[digits.size[j] - 1];
      if (j == 0) out = entry;
      if (digits.size[j] != digits.size[0]) assign_if(LaneMask{1} << j, out, entry);
    }
  }

  static void apply_signs(Point& point, const Digits& digits) {
    if (digits.negative != 0) assign_if(digits.negative, point.y, T(-point.y));
  }

  Point straus(const Group& group, size_t rows, size_t bits) {
    for (size_t k = 0; k < rows; ++k) {
      Point* const table = points_ + k * kTableSize;
      load_row(table[0], group, k);
      if (scalar_bits(group, k, k + 1) <= 1) continue;
      for (size_t d = 2; d <= kTableSize; ++d) {
        if (d % 2 == 0) double_point(table[d - 1] = table[d / 2 - 1]);
        if (d % 2 == 1) add_point(table[d - 1] = table[d - 2], table[0]);
      }
    }
    Point sum = infinity_;
    Point term;
    for (size_t window = bits / kStrausWindow;; --window) {
      for (size_t k = 0; k < rows; ++k) {
        const Digits digits(group, k, window, kStrausWindow);
        if (digits.zero == kAllLanes<F>) continue;
        gather(term, points_ + k * kTableSize, digits);
        apply_signs(term, digits);
        add_point(sum, term);
      }
      if (window == 0) return sum;
      double_repeatedly(sum, kStrausWindow);
    }
  }

  // By the method with the fewer additions. A window takes one for each row that reaches it, and in
  // Pippenger's two more for each bucket.
  Point sum_up(const Group& group, size_t rows) {
    const size_t bits = scalar_bits(group, 0, rows);
    size_t all_bits = 0;
    for (size_t k = 0; k < rows; ++k) all_bits += scalar_bits(group, k, k + 1);
    const auto cost = [=](size_t width) { return all_bits / width + ((bits / width + 1) << width); };
    size_t width = 2;
    while (width < kWidestWindow && cost(width + 1) < cost(width)) ++width;
    const bool is_short =
        rows <= kMaxStrausTerms && all_bits / kStrausWindow + rows * kTableSize <= cost(width);
    return is_short ? straus(group, rows, bits) : pippenger(group, rows, bits, width);
  }

  Point pippenger(const Group& group, size_t rows, size_t bits, size_t width) {
    Point sum = infinity_;
    for (size_t window = bits / width;; --window) {
      Point running = infinity_;
      for (size_t d = fill_buckets(group, rows, window, width); d-- > 0;) {
        add_point(running, points_[d]);
        add_point(sum, running);
      }
      if (window == 0) return sum;
      double_repeatedly(sum, width);
    }
  }

  // Returns how many are in use.
  size_t fill_buckets(const Group& group, size_t rows, size_t window, size_t width) {
    size_t used = 0;
    Point term;
    Point bucket;
    for (size_t k = 0; k < rows; ++k) {
      const Digits digits(group, k, window, width);
      if (digits.zero == kAllLanes<F>) continue;
      for (const Word size : digits.size) {
        while (used < size) points_[used++] = infinity_;
      }
      load_row(term, group, k);
      apply_signs(term, digits);
      gather(bucket, points_, digits);
      add_point(bucket, term);
      for (size_t j = 0; j < F::kLanes; ++j) {
        if (digits.size[j] != 0) assign_if(LaneMask{1} << j, points_[digits.size[j] - 1], bucket);
      }
    }
    return used;
  }

  Point infinity_;
  Point points_[std::max(kMaxStrausTerms * kTableSize, size_t{1} << (kWidestWindow - 1))];  // or buckets
};

}  // namespace pairlane::core
