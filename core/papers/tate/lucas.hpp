// Powers of a unitary element m of Fp2 through its trace m + 1/m, which is twice its real part: the trace of
// m^n is the Lucas value V_n (Scott and Barreto, "Compressed pairings", 2004).
#pragma once

#include "core/field/roots.hpp"

namespace pairlane::core {

// V_n and V_(n+1), from n = 0. Each bit of n, from the highest, costs two products whatever it is:
// V_2n = V_n^2 - 2, and V_(2n+1) = V_n V_(n+1) - V_1.
template <class F>
class LucasLadder {
 public:
  explicit LucasLadder(const Fp<F>& trace)
      : trace_(trace), two_(times<2>(Fp<F>::one())), pair_(two_, trace) {}

  // The mask has the lanes whose next bit is 1.
  void climb(LaneMask ones) {
    Fp<F> doubled = pair_.re;
    assign_if(ones, doubled, pair_.im);
    Fp2<F> subtracted{two_, trace_};
    assign_if(ones, subtracted, {trace_, two_});
    pair_ = Fp2<F>(pair_ * doubled) - subtracted;
  }

  [[nodiscard]] const Fp<F>& value() const { return pair_.re; }
  [[nodiscard]] const Fp<F>& next() const { return pair_.im; }

 private:
  Fp<F> trace_, two_;
  Fp2<F> pair_;  // only so that its two products share a kernel
};

// The power (p - 1)(p + 1)/r of m = a + b i. The first factor gives conj(m)/m = x + y i, with
// x = (a^2 - b^2)/N and y = -2ab/N, where N is the norm. The ladder gives the real parts of its powers n and
// n + 1, and they differ by x Re - y Im, which yields Im. Where y = 0 that difference is 0, and so is Im.
template <class F>
Fp2<F> tate_final_exponentiation(const Fp2<F>& m) {
  constexpr auto kExponent = F::Curve::kHardExponent;
  const Fp2<F> squared = square(m);
  SharedInversion<F> inversion;
  typename SharedInversion<F>::Slot slots[2];
  slots[0].value = squared.im;
  slots[1].value = norm(m);
  for (auto& slot : slots) inversion.push(slot);
  inversion.invert();
  const Fp<F> x = squared.re * inversion.pop(slots[1]);
  const Fp<F> minus_over_y = slots[1].value * inversion.pop(slots[0]);

  LucasLadder<F> ladder(times<2>(x));
  for (size_t bit = kExponent.bit_length(); bit-- > 0;)
    ladder.climb(kExponent.bits(bit, 1) != 0 ? kAllLanes<F> : 0);
  const Fp2<F> twice{ladder.value(), minus_over_y * (ladder.next() - Fp<F>(x * ladder.value()))};
  return twice * constant<F, F::Curve::kP.reciprocal(2)>();
}

}  // namespace pairlane::core
