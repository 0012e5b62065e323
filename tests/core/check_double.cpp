// Naehrig, Niederhagen and Schwabe's CheckDouble (section 5.1), as lanes for the field of doubles. No branch
// depends on a value, so one run bounds every run.
#include <cmath>
#include <stdexcept>

#include "core/backend/ate_ops.hpp"
#include "core/backend/prelude.hpp"
#include "core/papers/doubles/field.hpp"
#include "tests/core/model_pairings.hpp"

namespace pairlane::core {
namespace {

double peak = 0;

// Bounds below 2^53 are exact themselves.
struct CheckDouble {
  double value, worst;

  static CheckDouble checked(double value, double worst) {
    if (worst >= 0x1p53 || std::abs(value) > worst) throw std::overflow_error("a double can pass 53 bits");
    peak = std::max(peak, worst);
    return {value, worst};
  }
  CheckDouble operator-() const { return {-value, worst}; }
  CheckDouble operator+(CheckDouble b) const { return checked(value + b.value, worst + b.worst); }
  CheckDouble operator*(CheckDouble b) const { return checked(value * b.value, worst * b.worst); }
};

struct CheckedLanes {
  using Real = CheckDouble;

  struct Vec {
    Real lane[2];

    Vec operator-() const { return {-lane[0], -lane[1]}; }
    [[gnu::noinline]] Vec operator+(const Vec& b) const { return {lane[0] + b.lane[0], lane[1] + b.lane[1]}; }
    [[gnu::noinline]] Vec operator*(const Vec& b) const { return {lane[0] * b.lane[0], lane[1] * b.lane[1]}; }
    Vec operator-(const Vec& b) const { return *this + -b; }
    void operator+=(const Vec& b) { *this = *this + b; }
    void operator-=(const Vec& b) { *this = *this - b; }
  };

  static Vec constant(double low, double high) { return {{{low, std::abs(low)}, {high, std::abs(high)}}}; }
  static Vec digit(Word x, size_t bits) {
    const Real any = Real::checked(static_cast<double>(x), static_cast<double>(low_bits(bits)));
    return {any, any};
  }
  static std::int64_t integer(Real x, Word limit) {
    if (x.worst > static_cast<double>(limit))
      throw std::overflow_error("a coefficient can be too large to store");
    return static_cast<std::int64_t>(x.value);
  }

  static Vec load(const Real* two) { return {two[0], two[1]}; }
  static void store(Real* two, const Vec& x) { std::copy_n(x.lane, 2, two); }
  template <int kFirst, int kSecond>
  static Vec pick(const Vec& a, const Vec& b) {
    return {a.lane[kFirst], b.lane[kSecond]};
  }
  static Vec choose(Word mask, const Vec& a, const Vec& b) {
    Vec chosen = mask != 0 ? b : a;
    for (size_t k = 0; k < 2; ++k) chosen.lane[k].worst = std::max(a.lane[k].worst, b.lane[k].worst);
    return chosen;
  }
  static void pin(Vec& /*x*/) {}

  [[gnu::noinline]] static Vec carry(Vec& x, double low_radix, double high_radix) {
    Vec quotient;
    for (size_t k = 0; k < 2; ++k) {
      const double radix = k == 0 ? low_radix : high_radix;
      const Real q =
          Real::checked(std::round(x.lane[k].value / radix), std::floor(x.lane[k].worst / radix) + 1);
      x.lane[k] = Real::checked(x.lane[k].value - (q * Real{radix, radix}).value, std::floor(radix / 2) + 2);
      quotient.lane[k] = q;
    }
    return quotient;
  }
};

using Field = Doubles<Bn256Naehrig, CheckedLanes>;

}  // namespace

const PairingOps& check_double_ops() { return AteOps<Field>::kOps; }
double take_check_double_peak() { return std::exchange(peak, 0); }

void check_double_product(double inflation) {
  Fp2<Field> x;
  load(x, Sources<Field>{flatten(Bn256Naehrig::kG2).data()}, 0);
  for (size_t part = 0; part < 2; ++part) {
    for (CheckDouble& coefficient : x.part(part).limbs.coefficient) coefficient.worst *= inflation;
  }
  x = x * x;
}

}  // namespace pairlane::core
