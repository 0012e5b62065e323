// The residue field on the paper's own bases for BN126, whose channels are too wide for a vector multiplier.
#include "core/backend/ate_ops.hpp"
#include "core/backend/prelude.hpp"
#include "core/papers/rns/field.hpp"
#include "tests/core/model_pairings.hpp"

namespace pairlane::core {
namespace {

struct PaperBases {
  static constexpr size_t kChannels = 8;
  static constexpr Word kW = Word{1} << 33;
  static constexpr Base<kChannels> kB{33,
                                      {kW - 1, kW - 9, kW + 3, kW + 11, kW + 5, kW + 9, kW - 31, kW + 15}};
  static constexpr Base<kChannels> kC{33, {kW, kW + 1, kW - 3, kW + 17, kW - 13, kW - 21, kW - 25, kW - 33}};
};

// Avx2Rowers in 128-bit integers. One modulus is even, so a channel is reduced by division.
struct WideRowers {
  static constexpr size_t kOperandBits = 64;
  static constexpr size_t kReductionBits = 0;

  struct Vec {
    DoubleWord lane[4];

    [[nodiscard]] [[gnu::noinline]] Vec zip(const Vec& b, DoubleWord (*apply)(DoubleWord, DoubleWord)) const {
      return {apply(lane[0], b.lane[0]), apply(lane[1], b.lane[1]), apply(lane[2], b.lane[2]),
              apply(lane[3], b.lane[3])};
    }
    static Vec all(Word x) { return {x, x, x, x}; }

    Vec operator+(const Vec& b) const {
      return zip(b, [](DoubleWord x, DoubleWord y) { return x + y; });
    }
    Vec operator-(const Vec& b) const {
      return zip(b, [](DoubleWord x, DoubleWord y) { return x - y; });
    }
    Vec operator*(const Vec& b) const {
      return zip(b, [](DoubleWord x, DoubleWord y) { return x * y; });
    }
    Vec operator%(const Vec& b) const {
      return zip(b, [](DoubleWord x, DoubleWord y) { return x % y; });
    }
    Vec operator^(const Vec& b) const {
      return zip(b, [](DoubleWord x, DoubleWord y) { return x ^ y; });
    }
    Vec operator&(Word b) const {
      return zip(all(b), [](DoubleWord x, DoubleWord y) { return x & y; });
    }
    Vec operator>>(Word b) const {
      return zip(all(b), [](DoubleWord x, DoubleWord y) { return x >> y; });
    }
    Vec operator+(Word b) const { return *this + all(b); }
    Vec operator*(Word b) const { return *this * all(b); }
    void operator+=(const Vec& b) { *this = *this + b; }
    void operator-=(const Vec& b) { *this = *this - b; }
  };

  using Constant = std::array<Word, 2>;
  struct Moduli {
    Word first, second;
    size_t bits;
  };

  static Vec load(const Word* low, const Word* high) { return {low[0], low[1], high[0], high[1]}; }
  static Vec load_twice(const Word* both) { return load(both, both); }
  static Vec read(const Constant& x) { return load_twice(x.data()); }
  static void store(Word* low, Word* high, const Vec& x) {
    std::copy_n(x.lane, 2, low);
    std::copy_n(x.lane + 2, 2, high);
  }

  // Like the vector's multiplier it reads only the low half, where a sum that has wrapped is right.
  static Vec multiply(const Vec& a, const Vec& b) { return (a & ~Word{0}) * (b & ~Word{0}); }
  static void pin(Vec& /*x*/) {}
  static Vec halves(const Vec& a, const Vec& b) { return {a.lane[0], a.lane[1], b.lane[2], b.lane[3]}; }
  template <size_t kFirst, size_t kSecond>
  static Vec channels(const Vec& x) {
    return {x.lane[kFirst], x.lane[kSecond], x.lane[2 + kFirst], x.lane[2 + kSecond]};
  }

  static Vec reduce(const Vec& x, const Moduli& m) { return x % read({m.first, m.second}); }
  static constexpr double reduced_bound(double /*x*/, double modulus) { return modulus; }
  template <size_t kBits>
  static Vec fold(const Vec& x, const Moduli& m) {
    return reduce(x, m);
  }
};

}  // namespace

const PairingOps& paper_rns_ops() { return AteOps<Rns<Bn254Nogami, PaperBases, WideRowers>>::kOps; }

}  // namespace pairlane::core
