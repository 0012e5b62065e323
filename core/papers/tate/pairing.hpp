// Scott's BKLS loop for strands of pairs, and the lines of a fixed first point (sections 3, 4.2 and 4.3).
//
// Vertical lines and all other factors in Fp are left out: the final exponentiation removes them. In a pair
// that must count as 1, each line is 1; its first point walks all the same, to be tested.
#pragma once

#include "core/pairing/rows.hpp"
#include "core/papers/tate/walk.hpp"

namespace pairlane::core {

template <class F>
class TateLoops {
  using T = Fp<F>;
  using Steps = TateSchedule<typename F::Curve>;

  // Affine steps repay their inversion once this many rows share it.
  static constexpr size_t kMinAffineRows = 4 + F::kLanes;

  struct Row : PairRow<F, Steps::kLineWords> {
    T a, minus_d;  // from the point of the twist
    LaneMask idle;
  };

  struct WalkedRow : Row {
    union {
      JacobianWalk<F> jacobian;
      AffineTateWalk<F> affine;
    };
  };

  struct PreparedRow : Row {
    Sources<F> lines;
  };

  struct Accumulator {
    void start(const LaneGroup<F, const Strand>& group) {
      static constexpr Word kOne[F::Curve::kWords]{1};
      Sources<F> blinds = group.sources(&Strand::blind);
      for (const Word*& blind : blinds.lane) blind = blind != nullptr ? blind : kOne;
      load(value.re, blinds, 0);
      value.im = T::zero();
      result = group.destinations(&Strand::value);
    }

    Fp2<F> value;
    size_t walked, prepared;  // its numbers of rows
    Destinations<F> result;
  };

 public:
  static void run(std::span<const Strand> strands, LoopPart /*whole*/, Scratch scratch) {
    auto& loops = *reinterpret_cast<TateLoops*>(scratch);
    loops.one_ = T::one();
    for (size_t done = 0; done < strands.size();) {
      done += loops.rows_.take(strands.subspan(done));
      loops.load_points();
      for (size_t i = 0; i < Steps::kSteps.size(); ++i) loops.step(i);
      for (const WalkedRow& row : loops.rows_.walked())
        row.report(loops.affine_ ? row.affine.ended_in_group() : row.jacobian.ended_in_group());
      for (const Accumulator& f : loops.rows_.accumulators()) store(f.result, 0, f.value);
    }
  }

 private:
  static void load_q(Row& row, LaneMask p_is_infinity) {
    Affine<T> q;
    load(q, row.sources(&MillerPair::p));
    row.idle = is_infinity(q) | p_is_infinity;
    row.a = q.x;
    row.minus_d = -q.y;
    assign_if(row.idle, row.minus_d, T::zero());
  }

  // Prepared lines are loaded raw, so d loses a factor R too. Those of infinity are all zero, and leave -d i,
  // whose square is in Fp.
  void load_points() {
    affine_ = rows_.walked().size() >= kMinAffineRows;
    for (WalkedRow& row : rows_.walked()) {
      const Sources<F> p = row.sources(&MillerPair::q);
      load_q(row, affine_ ? row.affine.start(p) : row.jacobian.start(p));
    }
    for (PreparedRow& row : rows_.prepared()) {
      row.lines = row.sources(&MillerPair::q);
      load_q(row, 0);
      row.minus_d = row.minus_d * raw_one<F>();
    }
  }

  // Rows are visited backwards, the order in which the shared inversion gives its results.
  void step(size_t index) {
    const Step step = Steps::kSteps[index];
    SharedInversion<F> inversion;
    if (affine_) {
      for (WalkedRow& row : rows_.walked()) row.affine.begin(step, inversion);
      inversion.invert();
    }
    auto walked = rows_.walked().end();
    auto prepared = rows_.prepared().end();
    for (size_t g = rows_.accumulators().size(); g-- > 0;) {
      Accumulator& f = rows_.accumulators()[g];
      if (step == Step::tangent && index > 0) f.value = square(f.value);
      for (size_t k = 0; k < f.walked; ++k) {
        WalkedRow& row = *--walked;
        if (affine_) multiply(f, row, {row.affine.finish(step, inversion, row.a), row.minus_d});
        if (!affine_) multiply(f, row, jacobian_line(row, step));
      }
      for (size_t k = 0; k < f.prepared; ++k) {
        const PreparedRow& row = *--prepared;
        multiply(f, row, prepared_line(row, index));
      }
    }
  }

  static Fp2<F> jacobian_line(WalkedRow& row, Step step) {
    TateLine<F> line;
    row.jacobian.advance(step, &line);
    return {line.offset - T(line.slope * row.a), line.scale * row.minus_d};
  }

  static Fp2<F> prepared_line(const PreparedRow& row, size_t index) {
    T slope;
    T offset;
    load_raw(slope, row.lines, 2 * index);
    load_raw(offset, row.lines, 2 * index + 1);
    return {offset - T(slope * row.a), row.minus_d};
  }

  void multiply(Accumulator& f, const Row& row, Fp2<F> line) const {
    assign_if(row.idle, line.re, one_);
    f.value = f.value * line;
  }

  Rows<F, Accumulator, WalkedRow, PreparedRow> rows_;
  bool affine_;
  T one_;
};

// A Jacobian walk, then one inversion to make the scale of every line 1.
template <class F>
class TatePreparation {
  static constexpr const auto& kSteps = TateSchedule<typename F::Curve>::kSteps;

 public:
  static void run(std::span<const Preparation> items, Scratch scratch) {
    auto& self = *reinterpret_cast<TatePreparation*>(scratch);
    for (size_t first = 0; first < items.size(); first += F::kLanes) self.prepare({items, first});
  }

 private:
  void prepare(const LaneGroup<F, const Preparation>& group) {
    JacobianWalk<F> walk;
    const LaneMask infinite = walk.start(group.sources(&Preparation::point));
    SharedInversion<F> inversion;
    for (size_t i = 0; i < kSteps.size(); ++i) {
      walk.advance(kSteps[i], &lines_[i]);
      slots_[i].value = lines_[i].scale;
      inversion.push(slots_[i]);
    }
    group.report(walk.ended_in_group(), Validity::not_in_subgroup);

    inversion.invert();
    const Destinations<F> to = group.destinations(&Preparation::lines);
    for (size_t i = kSteps.size(); i-- > 0;) {
      Fp<F> factor = inversion.pop(slots_[i]);
      assign_if(infinite, factor, Fp<F>::zero());
      store(to, i, Fp2<F>(Fp2<F>(lines_[i].slope, lines_[i].offset) * factor));
    }
  }

  TateLine<F> lines_[kSteps.size()];
  typename SharedInversion<F>::Slot slots_[kSteps.size()];
};

}  // namespace pairlane::core
