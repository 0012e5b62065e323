// Every field against plain modular arithmetic, on random limbs and on limbs at the edges of their bound.
#include <gtest/gtest.h>

#include <random>

#include "core/curve/params/all.hpp"
#include "tests/core/probe.hpp"

namespace pairlane::core {
namespace {

template <class C>
class Trial {
  using Int = typename C::Int;
  using Complex = ComplexInt<C::kWords>;
  static constexpr const auto& kP = C::kP;

 public:
  explicit Trial(const Probe& probe)
      : probe_(probe),
        radix_(kP.power_of_two(probe.limb_bits)),
        over_r_(kP.power_var(kP.reciprocal(2), Uint<1>{probe.limb_bits * probe.limbs})) {}

  // In the first 16 rounds, each of the four parts of a product is the largest element or zero, in every
  // combination. That gives the largest and the smallest sums that there are.
  void run(unsigned round) {
    for (size_t k = 0; k < kProbeInputs; ++k) {
      for (size_t lane = 0; lane < probe_.lanes; ++lane) {
        const bool largest = (round >> (k % 4) & 1) != 0;
        const std::vector<Word> limbs = round < 16 ? extreme(largest) : draw();
        for (size_t i = 0; i < probe_.limbs; ++i) in_[index(k, i, lane)] = limbs[i];
      }
    }
    probe_.run(in_.data(), out_.data(), zero_masks_.data(), round_trips_.data());
    for (size_t lane = 0; lane < probe_.lanes; ++lane) check(lane);
  }

 private:
  [[nodiscard]] size_t index(size_t element, size_t limb, size_t lane) const {
    return element * probe_.element_words + limb * probe_.lanes + lane;
  }

  [[nodiscard]] Word limb_max(size_t i) const {
    return probe_.has_slack || i + 1 == probe_.limbs ? probe_.limb_max[i] : low_bits(probe_.limb_bits);
  }

  [[nodiscard]] std::vector<Word> split(const Int& x) const {
    std::vector<Word> limbs(probe_.limbs);
    for (size_t i = 0; i < limbs.size(); ++i)
      limbs[i] = probe_.limb_bits == 64 ? x.word[i] : x.bits(i * probe_.limb_bits, probe_.limb_bits);
    return limbs;
  }

  [[nodiscard]] std::vector<Word> extreme(bool largest) const {
    std::vector<Word> limbs = split(largest ? kP.value - Int{1} : Int{});
    for (size_t i = 0; i < limbs.size() && largest && probe_.limb_max != nullptr; ++i) limbs[i] = limb_max(i);
    return limbs;
  }

  std::vector<Word> draw() {
    const bool loose = probe_.limb_max != nullptr;
    if (random_() % 4 == 0) {
      const Int near[] = {{}, {1}, kP.value - Int{1}, kP.value / 2, kP.value, kP.value + Int{1}};
      return split(near[random_() % (loose ? 6 : 4)]);
    }
    std::vector<Word> limbs(probe_.limbs);
    const bool edges = random_() % 2 == 0;
    for (size_t i = 0; i < limbs.size(); ++i) {
      const size_t top = (kP.value.bit_length() - 1) / 64;
      const Word top_word = i < top ? ~Word{0} : i == top ? kP.value.word[top] - 1 : 0;
      const Word most = loose ? limb_max(i) : top_word;
      const Word choices[] = {std::uniform_int_distribution<Word>(0, most)(random_),
                              0,
                              std::min<Word>(most, 1),
                              most,
                              most - (most > 0 ? 1 : 0),
                              most / 2};
      limbs[i] = choices[edges ? random_() % 6 : 0];
    }
    return limbs;
  }

  // The limbs as an integer, modulo p.
  [[nodiscard]] Int raw(const std::vector<Word>& elements, size_t k, size_t lane) const {
    Int x{};
    for (size_t i = probe_.limbs; i-- > 0;) x = kP.add(kP.multiply(x, radix_), {elements[index(k, i, lane)]});
    return x;
  }

  [[nodiscard]] bool within_bound(size_t k, size_t lane) const {
    if (probe_.limb_max == nullptr) return Int::read(&out_[index(k, 0, 0)]) < kP.value;
    bool within = true;
    for (size_t i = 0; i < probe_.limbs; ++i) within &= out_[index(k, i, lane)] <= limb_max(i);
    return within;
  }

  static Complex sum(std::initializer_list<Complex> terms) {
    Complex total{};
    for (const Complex& term : terms) total = {kP.add(total.re, term.re), kP.add(total.im, term.im)};
    return total;
  }

  static Complex product_of(const Complex& x, const Complex& y) {
    return {kP.add(kP.multiply(x.re, y.re), kP.negate(kP.multiply(kP.multiply(x.im, y.im), {-C::kISquared}))),
            kP.add(kP.multiply(x.re, y.im), kP.multiply(x.im, y.re))};
  }

  void check(size_t lane) const {
    Complex a[6];
    Complex real[6];
    for (size_t k = 0; k < kProbeInputs; ++k) {
      const Int x = raw(in_, k, lane);
      (k % 2 == 0 ? a[k / 2].re : a[k / 2].im) = x;
      real[k / 2] = {a[k / 2].re, {}};
      ASSERT_EQ((zero_masks_[k] >> lane & 1) != 0, x.is_zero());
      const std::vector<Word> canonical = split(x);
      for (size_t i = 0; i < probe_.limbs; ++i) ASSERT_EQ(round_trips_[index(k, i, lane)], canonical[i]);
    }
    const auto mul = [&](const Complex& x, const Complex& y) {
      const Complex product = product_of(x, y);
      return Complex{kP.multiply(product.re, over_r_), kP.multiply(product.im, over_r_)};
    };
    const auto times = [](Weight k, const Complex& x) {
      return product_of({kP.from_signed(k.re), kP.from_signed(k.im)}, x);
    };
    const Complex three_products = sum({mul(a[0], a[1]), mul(a[2], a[3]), mul(a[4], a[5])});
    const Complex expected[] = {
        three_products,
        sum({mul(a[0], a[1]), mul(a[2], a[3])}),
        mul(a[0], a[1]),
        mul(a[0], a[0]),
        mul(a[0], real[1]),
        mul(a[1], a[1]),
        mul(a[2], a[2]),
        mul(a[2], a[3]),
        sum({mul(a[0], a[5]), mul(a[2], a[1]), mul(a[4], a[3])}),
        three_products,
        mul(a[0], a[0]),
        sum({a[0], a[1]}),
        sum({a[0], times({-1}, a[1])}),
        times(kHeaviest<C>, a[0]),
        times(-kHeaviest<C>, a[0]),
        sum({times({9, 1}, a[0]), times({-3}, a[1]), a[2]}),
        {sum({mul(real[0], real[1]), mul(real[2], real[3]), mul(real[4], real[5])}).re,
         mul(real[0], real[1]).re},
        {mul(real[0], real[0]).re, kP.negate(a[0].re)},
    };
    static_assert(2 * std::size(expected) == kProbeOutputs);
    for (size_t k = 0; k < kProbeOutputs; ++k) {
      ASSERT_TRUE(raw(out_, k, lane) == (k % 2 == 0 ? expected[k / 2].re : expected[k / 2].im))
          << "output " << k;
      ASSERT_TRUE(within_bound(k, lane)) << "output " << k;
    }
  }

  const Probe& probe_;
  const Int radix_, over_r_;
  std::mt19937_64 random_{1};
  std::vector<Word> in_ = std::vector<Word>(kProbeInputs * probe_.element_words);
  std::vector<Word> round_trips_ = in_;
  std::vector<Word> out_ = std::vector<Word>(kProbeOutputs * probe_.element_words);
  std::array<unsigned, kProbeInputs> zero_masks_{};
};

template <class C>
void try_rounds(const Probe& probe) {
  Trial<C> trial(probe);
  for (unsigned round = 0; round < 16 + 160 / probe.lanes; ++round) {
    ASSERT_NO_FATAL_FAILURE(trial.run(round))
        << "round " << round << ", " << probe.lanes << " lanes of " << probe.limbs << " limbs";
  }
}

template <class... Curves>
void try_on_its_curve(const Probe& probe) {
  EXPECT_TRUE(((probe.curve == Curves::kGeneratorPairingDigest && (try_rounds<Curves>(probe), true)) || ...));
}

void try_probes(std::span<const Probe> probes) {
  if (!cpu_has(probes.front().needs)) GTEST_SKIP() << "this CPU cannot run them";
  for (const Probe& probe : probes)
    try_on_its_curve<Bn254, Bls12381, Bn256Naehrig, Bn254Beuchat, Bn258Cheung, Bn646Cheung, Tate512Scott>(
        probe);
}

TEST(Fields, Portable) { try_probes(portable_probes()); }
TEST(Fields, IfmaModel) { try_probes(ifma_model_probes()); }

#ifdef __x86_64__
TEST(Fields, Sse2) { try_probes(sse2_probes()); }
TEST(Fields, Adx) { try_probes(adx_probes()); }
TEST(Fields, Avx2) { try_probes(avx2_probes()); }
TEST(Fields, Avx512) { try_probes(avx512_probes()); }
TEST(Fields, Ifma) { try_probes(ifma_probes()); }
#endif
#ifdef PAIRLANE_PAPER_PROBES
TEST(Fields, OfThePapersCurves) { try_probes(paper_probes()); }
#endif

}  // namespace
}  // namespace pairlane::core
