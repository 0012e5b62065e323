// Miller loops for strands of pairs, and the preparation of G2 points.
//
// A pair that must count as 1 (infinity on either side, or padding in a short strand) is evaluated at
// P = (0, 0), where its lines fall into Fp4. Its G2 point walks all the same, to be tested.
#pragma once

#include "core/pairing/rows.hpp"
#include "core/pairing/walk.hpp"

namespace pairlane::core {

template <class F>
class MillerLoops {
  using Curve = typename F::Curve;
  using Slot = typename SharedInversion<F>::Slot;
  static constexpr const auto& kSteps = Schedule<Curve>::kSteps;

  // Affine steps repay their inversion once this many rows share it. They are one chain of dependent
  // products, which a field that packs products into lanes cannot use.
  static constexpr size_t kMinAffineRows = 4 + F::kLanes;

  struct Row : PairRow<F, Schedule<Curve>::kLineWords> {
    Fp<F> x_factor, y_factor;  // (-xP, yP) at first; then what the row's slopes and offsets are multiplied by
    LaneMask idle;
  };

  struct WalkedRow : Row {
    union {
      ProjectiveWalk<F> projective;
      AffineWalk<F> affine;
    };
  };

  struct PreparedRow : Row {
    Sources<F> lines;
  };

  // Sparse products cannot work in place, so the value moves to and fro between two buffers.
  struct Accumulator {
    void start(const LaneGroup<F, const Strand>& group) {
      current = 0;
      value() = Fp12<F>::one();
      result = group.destinations(&Strand::value);
    }

    Fp12<F>& value() { return buffer[current]; }

    template <class AnyLine>
    void multiply_by(const AnyLine& line) {
      multiply(buffer[current ^ 1], buffer[current], line);
      current ^= 1;
    }

    Fp12<F> buffer[2];
    size_t current;
    size_t walked, prepared;  // its numbers of rows
    Destinations<F> result;
  };

 public:
  static void run(std::span<const Strand> strands, LoopPart /*whole*/, Scratch scratch) {
    auto& loops = *reinterpret_cast<MillerLoops*>(scratch);
    loops.one_ = Fp<F>::one();
    loops.zero_ = Fp2<F>::zero();
    for (size_t done = 0; done < strands.size();) {
      done += loops.rows_.take(strands.subspan(done));
      loops.load_points();
      for (size_t i = 0; i < kSteps.size(); ++i) loops.step(i);
      loops.finish();
    }
  }

 private:
  static void load_p(Row& row, LaneMask q_is_infinity) {
    Affine<Fp<F>> p;
    load(p, row.sources(&MillerPair::p));
    row.idle = is_infinity(p) | q_is_infinity;
    row.x_factor = -p.x;
    row.y_factor = p.y;
    assign_if(row.idle, row.x_factor, Fp<F>::zero());
    assign_if(row.idle, row.y_factor, Fp<F>::zero());
  }

  void load_points() {
    const std::span walked = rows_.walked();
    const std::span prepared = rows_.prepared();
    affine_ = !F::kPacksProducts && walked.size() >= kMinAffineRows;
    for (WalkedRow& row : walked) {
      const Sources<F> q = row.sources(&MillerPair::q);
      load_p(row, affine_ ? row.affine.start(q) : row.projective.start(q));
    }
    for (PreparedRow& row : prepared) {
      row.lines = row.sources(&MillerPair::q);
      load_p(row, 0);
    }
    if (affine_) make_monic(walked);
    if (!prepared.empty()) make_monic(prepared);
  }

  // Gives each row 1/(xP yP). Neither coordinate of a point of G1 is zero: its order would be 3 or 2.
  template <class AnyRow>
  void make_monic(std::span<AnyRow> rows) {
    SharedInversion<F> inversion;
    for (size_t k = 0; k < rows.size(); ++k) {
      slots_[k].value = rows[k].x_factor * rows[k].y_factor;
      inversion.push(slots_[k]);
    }
    inversion.invert();
    for (size_t k = rows.size(); k-- > 0;) {
      const Fp<F> over_xy = inversion.pop(slots_[k]);
      set_factors(rows[k], rows[k].x_factor * over_xy, rows[k].y_factor * over_xy);
    }
  }

  // Prepared lines are loaded raw, so P makes up their missing factor R.
  static void set_factors(PreparedRow& row, const Fp<F>& over_y, const Fp<F>& /*minus_over_x*/) {
    row.y_factor = over_y * constant<F, F::kR>();
    row.x_factor = row.x_factor * row.y_factor;
  }

  // The walk moves to the curve of s = -xP/yP, so its offsets need 1/(s^3 yP).
  void set_factors(WalkedRow& row, const Fp<F>& over_y, const Fp<F>& minus_over_x) {
    Fp<F> s = row.x_factor * over_y;
    assign_if(row.idle, s, one_);
    row.affine.rescale(s);
    row.y_factor = Fp<F>(square(Fp<F>(row.y_factor * minus_over_x))) * minus_over_x;
  }

  // Rows are visited backwards, the order in which the shared inversion gives its results.
  void step(size_t index) {
    const Step step = kSteps[index];
    SharedInversion<F> inversion;
    if (affine_) {
      for (WalkedRow& row : rows_.walked()) row.affine.begin(step, inversion);
      AffineWalk<F>::invert(step, inversion);
    }
    auto walked = rows_.walked().end();
    auto prepared = rows_.prepared().end();
    for (size_t g = rows_.accumulators().size(); g-- > 0;) {
      Accumulator& f = rows_.accumulators()[g];
      if (step == Step::tangent && index > 0) square(f.value(), f.value());
      for (size_t k = 0; k < f.walked; ++k) {
        if (affine_) affine_line(f, *--walked, step, inversion);
        if (!affine_) projective_line(f, *--walked, step);
      }
      for (size_t k = 0; k < f.prepared; ++k) prepared_line(f, *--prepared, index);
    }
  }

  void projective_line(Accumulator& f, WalkedRow& row, Step step) {
    Line<F> line;
    row.projective.advance(step, line, row.x_factor, row.y_factor);
    assign_if(row.idle, line.offset.re, one_);  // an idle line must not be zero
    f.multiply_by(line);
  }

  void affine_line(Accumulator& f, WalkedRow& row, Step step, SharedInversion<F>& inversion) {
    MonicLine<F> line;
    row.affine.finish(step, inversion, line.at_x, line.offset);
    line.offset = line.offset * row.y_factor;
    assign_if(row.idle, line.at_x, zero_);
    f.multiply_by(line);
  }

  static void prepared_line(Accumulator& f, const PreparedRow& row, size_t index) {
    MonicLine<F> line;
    load_raw(line.at_x, row.lines, 2 * index);
    load_raw(line.offset, row.lines, 2 * index + 1);
    together(set(line.at_x, line.at_x * row.x_factor), set(line.offset, line.offset * row.y_factor));
    f.multiply_by(line);
  }

  void finish() {
    for (const WalkedRow& row : rows_.walked())
      row.report(affine_ ? row.affine.ended_in_g2() : row.projective.ended_in_g2());
    for (Accumulator& f : rows_.accumulators()) store(f.result, f.value());
  }

  Rows<F, Accumulator, WalkedRow, PreparedRow> rows_;
  bool affine_;
  Slot slots_[kMaxStrandPairs];
  Fp<F> one_;
  Fp2<F> zero_;
};

}  // namespace pairlane::core
