// The two bases of a residue number system, the tables of its Montgomery reduction, and the proof of its
// bounds. After Cheung, Duquesne, Fan, Guillermin, Verbauwhede and Yao (2011), section 3.
//
// An element is an integer x between -p and p, which stands for x / M_B. In base B it is kept as x mod b_i.
// In base C it is kept as xi_j = x / C_j mod c_j, with C_j = M_C / c_j, which is how a base extension reads
// it. A residue may be up to four times its modulus.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>

#include "core/base/modulus.hpp"
#include "core/field/weight.hpp"

namespace pairlane::core {

// Pairwise coprime moduli near 2^bits.
template <size_t kChannels>
struct Base {
  size_t bits;
  std::array<Word, kChannels> moduli;

  // The product of all but modulus number `skipped`, modulo m.
  [[nodiscard]] constexpr Word product(Word m, size_t skipped = kChannels) const {
    DoubleWord result = 1;
    for (size_t i = 0; i < kChannels; ++i) result = i == skipped ? result : result * moduli[i] % m;
    return static_cast<Word>(result);
  }

  // M / p.
  template <size_t N>
  [[nodiscard]] constexpr double over(const Uint<N>& p) const {
    double ratio = 1 / static_cast<double>(p.bits(p.bit_length() - 52, 52));
    for (size_t bit = 52; bit < p.bit_length(); ++bit) ratio /= 2;
    for (const Word modulus : moduli) ratio *= static_cast<double>(modulus);
    return ratio;
  }

  // The furthest that a modulus is from 2^bits.
  [[nodiscard]] constexpr Word epsilon() const {
    const Word power = Word{1} << bits;
    const auto [least, most] = std::ranges::minmax(moduli);
    return std::max(power - std::min(least, power), std::max(most, power) - power);
  }
};

// Bases for a 32-bit multiplier: the fewest channels, in pairs, of at most 28 bits, and then the narrowest
// with M_B > 16 p and M_C > 4 p. The moduli are odd, for Montgomery's reduction within a channel.
template <class Curve>
struct NarrowBases {
  static constexpr size_t kFieldBits = Curve::kP.value.bit_length();
  static constexpr size_t kChannels = (kFieldBits + 4 + 55) / 56 * 2;

  static constexpr Base<kChannels> choose(size_t total_bits, const std::array<Word, kChannels>& taken) {
    Base<kChannels> base{(total_bits + kChannels - 1) / kChannels, {}};
    base.moduli.fill(1);
    Word candidate = (Word{1} << base.bits) - 1;
    const auto shares_a_factor = [&](Word other) { return std::gcd(candidate, other) != 1; };
    for (Word& modulus : base.moduli) {
      while (std::ranges::any_of(base.moduli, shares_a_factor) || std::ranges::any_of(taken, shares_a_factor))
        candidate -= 2;
      modulus = candidate;
    }
    return base;
  }

  static constexpr std::array<Word, kChannels> kNone = [] {
    std::array<Word, kChannels> ones{};
    ones.fill(1);
    return ones;
  }();
  static constexpr Base<kChannels> kB = choose(kFieldBits + 4, kNone);
  static constexpr Base<kChannels> kC = choose(kFieldBits + 2, kB.moduli);
};

// `Rowers` is the arithmetic within a channel. Its reduction divides by rho = 2^Rowers::kReductionBits.
template <class Curve, class Bases, class Rowers>
struct RnsTables {
  using Int = typename Curve::Int;
  static constexpr const auto& kP = Curve::kP;
  static constexpr size_t kChannels = Bases::kChannels;
  static constexpr const auto& kB = Bases::kB;
  static constexpr const auto& kC = Bases::kC;

  // Channels are numbered through B, then C.
  static constexpr Word modulus(size_t k) { return k < kChannels ? kB.moduli[k] : kC.moduli[k - kChannels]; }

  // Arithmetic modulo that of one channel.
  struct Channel {
    explicit constexpr Channel(size_t k)
        : m(modulus(k)),
          rho(static_cast<Word>((DoubleWord{1} << Rowers::kReductionBits) % m)),
          form(k < kChannels ? 1 : inverse(kC.product(m, k - kChannels))) {}

    template <class... Factors>
    [[nodiscard]] constexpr Word times(Factors... factors) const {
      DoubleWord product = 1;
      ((product = product * factors % m), ...);
      return static_cast<Word>(product);
    }

    // Euclid's algorithm.
    [[nodiscard]] constexpr Word inverse(Word a) const {
      std::array<Word, 2> rest = {m, a};
      std::array<Word, 2> factor = {0, 1};
      while (rest[1] != 1) {
        factor = {factor[1], (factor[0] + m - times(rest[0] / rest[1], factor[1])) % m};
        rest = {rest[1], rest[0] % rest[1]};
      }
      return factor[1];
    }

    Word m;
    Word rho;
    Word form;  // what x is multiplied by
    Word p = kP.value % m;
  };

  // entry(channel, number) for the channels of one base or of both.
  template <size_t kFirst, size_t kCount, class Entry>
  static constexpr std::array<Word, kCount> row(Entry entry) {
    std::array<Word, kCount> entries{};
    for (size_t k = 0; k < kCount; ++k) entries[k] = entry(kEach[kFirst + k], k);
    return entries;
  }
  static constexpr auto kEach = []<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return std::array{Channel(kIndex)...};
  }
  (std::make_index_sequence<2 * kChannels>());

  using Half = std::array<Word, kChannels>;
  using Whole = std::array<Word, 2 * kChannels>;
  using Extension = std::array<Half, kChannels + 1>;  // a row for each xi, and one for Kawamura's lambda

  static constexpr Int kR = [] {
    Int r{1};
    for (const Word b : kB.moduli) r = kP.multiply(r, {b});
    return r;
  }();

  static constexpr Whole residues(const Int& x) {
    return row<0, 2 * kChannels>([&](const Channel& c, size_t) { return c.times(x % c.m, c.form); });
  }

  // Algorithm 2, with the constants of neighbouring steps merged. Line 1 takes X / rho to the xi of
  // Q = -X / p in B; lines 2 and 3 give the xi of S = (X + Q p) / M_B in C; line 4 extends S to B.
  static constexpr Half kToQuotient = row<0, kChannels>([](const Channel& b, size_t i) {
    return b.times(b.rho, b.rho, b.inverse(b.times(b.m - b.p, kB.product(b.m, i))));
  });
  static constexpr Half kOverR = row<kChannels, kChannels>([](const Channel& c, size_t) {
    return c.times(c.rho, c.rho, c.inverse(c.times(c.form, kB.product(c.m))));
  });
  static constexpr Extension kBToC = [] {
    Extension rows{};
    for (size_t i = 0; i <= kChannels; ++i) {
      rows[i] = row<kChannels, kChannels>([i](const Channel& c, size_t) {
        return c.times(c.rho, c.form, c.p, i < kChannels ? c.inverse(kB.moduli[i] % c.m) : c.m - 1);
      });
    }
    return rows;
  }();
  static constexpr Extension kCToB = [] {
    Extension rows{};
    for (size_t j = 0; j <= kChannels; ++j) {
      rows[j] = row<0, kChannels>([j](const Channel& b, size_t) {
        return b.times(b.rho, kC.product(b.m, j), j < kChannels ? 1 : b.m - 1);
      });
    }
    return rows;
  }();

  // Into the system by digits, and out of it by the Chinese remainder theorem on C, which may wrap.
  static constexpr size_t kDigitBits = 24;
  static constexpr auto kPowersOfTwo = [] {
    std::array<Whole, (kP.value.bit_length() + kDigitBits - 1) / kDigitBits> rows{};
    for (size_t d = 0; d < rows.size(); ++d) {
      rows[d] = row<0, 2 * kChannels>([&](const Channel& c, size_t k) {
        return d == 0 ? c.times(c.rho, c.form) : c.times(rows[d - 1][k], Word{1} << kDigitBits);
      });
    }
    return rows;
  }();
  static constexpr std::array<Int, kChannels + 1> kCofactors = [] {  // each C_j, then M_C
    std::array<Int, kChannels + 1> products{};
    for (size_t j = 0; j <= kChannels; ++j) {
      products[j] = Int{1};
      for (size_t k = 0; k < kChannels; ++k) products[j] = products[j] * (k == j ? 1 : kC.moduli[k]);
    }
    return products;
  }();

  // The residues do not show how large x is, and a linear combination must know that to stay in range. So an
  // element carries a gauge, (x / M_C + 1/2) 2^24. The fraction x / M_C is that of the sum of xi_j / c_j.
  static constexpr size_t kGaugeBits = 24;
  static constexpr size_t kFractionBits = kC.bits + 30;
  static constexpr Half kReciprocals = row<kChannels, kChannels>(
      [](const Channel& c, size_t) { return ((Word{1} << kFractionBits) + c.m / 2) / c.m; });
  static constexpr double kGaugeOfP = (1 << kGaugeBits) / kC.over(kP.value);

  static constexpr Word gauge(const Whole& x) {
    Word fraction = Word{1} << (kFractionBits - 1);
    for (size_t j = 0; j < kChannels; ++j) fraction += x[kChannels + j] * kReciprocals[j];
    return fraction >> (kFractionBits - kGaugeBits) & low_bits(kGaugeBits);
  }

  // A combination V gains kLift p, so that q = round(V / p) + kLift is positive, and then loses q p.
  static constexpr Word kLift = kMaxTotalWeight + 1;
  static constexpr size_t kQuotientShift = 40;
  static constexpr auto kQuotientFactor = static_cast<Word>((Word{1} << kQuotientShift) / kGaugeOfP);
  static constexpr Word gauge_offset(int sum_of_weights) {
    return static_cast<Word>((kLift + 0.5) * kGaugeOfP) -
           (static_cast<Word>(sum_of_weights) << (kGaugeBits - 1));
  }
  static constexpr Word kSlack = 4;
  static constexpr Whole kMinusP =
      row<0, 2 * kChannels>([](const Channel& c, size_t) { return c.times(c.m - c.p, c.form); });
  static constexpr Whole kLifted = row<0, 2 * kChannels>(
      [](const Channel& c, size_t) { return c.times(kLift, c.p, c.form) + kMaxTotalWeight * kSlack * c.m; });
};

// Worst-case arithmetic on upper bounds, step for step as in field.hpp. Doubles are exact enough: every
// comparison is made with a thousandth to spare.
template <class T, class Rowers>
class RnsProof {
  static constexpr double kN = T::kChannels;
  static constexpr double kB = static_cast<double>(std::ranges::max(T::kB.moduli));
  static constexpr double kC = static_cast<double>(std::ranges::max(T::kC.moduli));
  static constexpr double kWidest = std::max(kB, kC);
  static constexpr double kSlack = T::kSlack;

  static constexpr double power(size_t bits) { return bits == 0 ? 1 : 2 * power(bits - 1); }
  static constexpr bool below(double x, double limit) { return x * 1.001 < limit; }
  static constexpr bool multiplies(double x) { return below(x, power(Rowers::kOperandBits)); }
  // A sum that does not fit gives a result that passes no test.
  static constexpr double reduced(double sum, double m) {
    const bool fits = below(sum + m * power(Rowers::kReductionBits), power(2 * Rowers::kOperandBits));
    return fits ? Rowers::reduced_bound(sum, m) : power(200);
  }

  static constexpr double products(double m) {
    return reduced(2 * kMaxProducts * kSlack * m * kSlack * m, m);
  }

  static constexpr double kQuotientXi = reduced(products(kB) * kB, kB);
  static constexpr double kResultXi = reduced((products(kC) + kN * kQuotientXi + 2 * kN) * kC, kC);
  static constexpr double kResultInB = reduced(kN * (kResultXi + kSlack + 1) * kB, kB);

  // How far the sum of xi / 2^bits can be from that of xi / m, which is Kawamura's error.
  static constexpr double error(const auto& base) {
    return kN * kSlack * static_cast<double>(base.epsilon()) / power(base.bits);
  }

  // In units of p: the floor of a gauge, and the rounding of each reciprocal.
  static constexpr double kGaugeError =
      (1 + kN * kSlack * kC / 2 / power(T::kFractionBits - T::kGaugeBits)) / T::kGaugeOfP;
  static constexpr double kMostQuotient = 2 * T::kLift;

 public:
  static constexpr bool holds() {
    static_assert(multiplies(kSlack * kWidest) && multiplies(products(kWidest)), "an operand can overflow");
    static_assert(
        below(kQuotientXi, 2 * kB) && below(kResultXi, kSlack * kC) && below(kResultInB, kSlack * kB),
        "a reduction can overflow a channel");
    static_assert(
        below(reduced(T::kPowersOfTwo.size() * power(T::kDigitBits) * kWidest, kWidest), 2 * kWidest));

    // With its offset of 1/2, the first extension gives a Q within M_B (1/2 + error) of zero. The second, and
    // the gauge, are exact for an x within M_C (1/2 - error) of zero.
    static_assert(below(2 * kMaxProducts / T::kB.over(T::kP.value) + 0.5 + error(T::kB), 1),
                  "M_B is too small");
    static_assert(below(1 / T::kC.over(T::kP.value) + error(T::kC), 0.5), "M_C is too small");

    static_assert(multiplies(kMostQuotient * T::kGaugeOfP) && multiplies(T::kQuotientFactor));
    static_assert(below((kMaxTotalWeight + 1) * kGaugeError + kMostQuotient / T::kQuotientFactor, 0.5),
                  "the gauge is too coarse for a linear combination");
    constexpr double kCarry = 2 * kMaxTotalWeight * kSlack + kMostQuotient + 2;
    static_assert(below(kCarry * static_cast<double>(T::kB.epsilon()), kB) &&
                      below(kCarry * static_cast<double>(T::kC.epsilon()), kC),
                  "one fold does not finish a linear combination");
    return true;
  }
};

}  // namespace pairlane::core
