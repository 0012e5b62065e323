// The papers' own ideas for checking a pairing, and what their backends promise.
#include <gmock/gmock.h>

#include <cfenv>
#include <cmath>

#include "batch/api/calls.hpp"
#include "batch/runtime/scratch.hpp"
#include "pairlane/info.hpp"
#include "tests/core/model_pairings.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::core {
namespace {

using test::known_answers;
using test::KnownAnswer;

// The first `count` known jobs of that kind, in one call.
void expect_known(Curve curve, const PairingOps& ops, const char* kind, size_t count = -1) {
  std::vector<KnownAnswer> known = known_answers(info(curve).name, kind);
  known.resize(std::min(count, known.size()));
  std::vector<std::vector<Pair>> lists(known.size());
  for (size_t job = 0; job < known.size(); ++job) {
    for (size_t k = 0; k < known[job].points.size(); k += 2)
      lists[job].push_back({known[job].points[k], known[job].points[k + 1]});
  }
  const detail::Context context(detail::spec_of(curve), detail::Route::only(ops),
                                detail::Comparing::forbidden);
  const auto results =
      detail::answer<Gt, Job>(context, std::vector<Job>(lists.begin(), lists.end()), Encoding::standard);
  for (size_t job = 0; job < known.size(); ++job) {
    const Result<Gt>& result = results[job];
    const std::string text = !result.ok() ? "error:" + std::string(name(result.error().code))
                             : known[job].expected.size() > 5 ? test::to_hex(result.value().encode())
                             : result.value().is_one()        ? "true"
                                                              : "false";
    EXPECT_EQ(text, known[job].expected) << known[job].label;
  }
}

// Each operation of the table, on each of its roads: projective, affine and prepared.
TEST(CheckDouble, NoInputCanOverflow) {
  constexpr Curve kCurve = Curve::bn256_naehrig;
  const PairingOps& ops = check_double_ops();
  take_check_double_peak();
  expect_known(kCurve, ops, "pair", 1);
  expect_known(kCurve, ops, "pair", 6);
  expect_known(kCurve, ops, "check", 6);

  const CurveSpec& curve = detail::spec_of(kCurve);
  Validity verdict = Validity::not_on_curve;
  std::vector<Word> lines(curve.line_words);
  std::vector<Word> value(curve.gt_words());
  const Preparation preparation{curve.g2_generator.data(), lines.data(), &verdict};
  ops.prepare({&preparation, 1}, detail::scratch_for(ops));
  const MillerPair pair{curve.g1_generator.data(), lines.data(), nullptr};
  const Strand strand{{}, {&pair, 1}, value.data()};
  ops.miller({&strand, 1}, {}, detail::scratch_for(ops));
  ops.final_exponentiation({&strand.value, 1});
  EXPECT_TRUE(ops.is_in_gt(value.data()));

  const auto exercise = [](auto total, auto power, std::span<const Word> element) {
    std::vector<Word> sum(element.size());
    std::vector<Word> multiple(element.size());
    const Word* const terms[] = {element.data(), element.data(), element.data()};
    const std::uint8_t three[] = {0, 3};
    total(std::array{Product{terms, sum.data()}});
    power(std::array{ScalarMultiplication{element.data(), three, multiple.data()}}, 2);
    EXPECT_EQ(sum, multiple);
  };
  exercise(ops.multiply, ops.gt_power, value);
  for (const Group group : {Group::g1, Group::g2})
    exercise(ops.of(group).sum, ops.of(group).multiply, curve.generator(group));
  ops.g2.check_subgroup(std::array{PointCheck{curve.g2_generator.data(), &verdict}});
  EXPECT_EQ(verdict, Validity::valid);
  EXPECT_NEAR(std::log2(take_check_double_peak()), 52.5, 0.1);
}

TEST(CheckDouble, CatchesCoefficientsThatAreTooLarge) {
  EXPECT_NO_THROW(check_double_product(1));
  EXPECT_THROW(check_double_product(3), std::overflow_error);
}

#ifdef __x86_64__
TEST(Doubles, IgnoreAndKeepTheCallersFloatingPointEnvironment) {
  const PairingOps& ops = *detail::choose_route(detail::spec_of(Curve::bn256_naehrig), "doubles", {}).wide;
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    std::fesetround(mode);
    expect_known(Curve::bn256_naehrig, ops, "product");
    volatile double one = 1;
    EXPECT_EQ(one + 0x1p-60 > 1, mode == FE_UPWARD);
    EXPECT_EQ(one - 0x1p-60 < 1, mode != FE_UPWARD);
  }
  std::fesetround(FE_TONEAREST);

  const CurveSpec& curve = detail::spec_of(Curve::bn256_naehrig);
  Validity verdict = Validity::not_on_curve;
  std::feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(FE_ALL_EXCEPT);
  ops.g2.check_subgroup(std::array{PointCheck{curve.g2_generator.data(), &verdict}});
  fedisableexcept(FE_ALL_EXCEPT);
  EXPECT_EQ(std::fetestexcept(FE_ALL_EXCEPT), 0);
  EXPECT_EQ(verdict, Validity::valid);
}

TEST(Doubles, GiveTheSameAnswersWhenOperationsFuse) {
  if (__builtin_cpu_supports("fma") == 0) GTEST_SKIP() << "this CPU has no FMA";
  for (const char* kind : {"pair", "product", "check"})
    expect_known(Curve::bn256_naehrig, fused_doubles_ops(), kind);
}
#endif

TEST(Rns, WorksOnThePapersSixteenModuli) {
  for (const char* kind : {"pair", "check"}) expect_known(Curve::bn254_nogami, paper_rns_ops(), kind);
}

// These are the figures of docs/papers.md.
TEST(CountingField, CountsAMillerLoopAndAFinalExponentiation) {
  const auto taken = [] {
    const OperationCounts c = take_counts();
    return std::array{c.products,  c.squares,    c.scalings,   c.products_in_fp,
                      c.additions, c.inversions, c.reductions, c.combinations};
  };
  const CurveSpec& curve = detail::spec_of(Curve::bn254_beuchat);
  std::vector<Word> value(curve.gt_words());
  Validity verdict{};
  const MillerPair pair{curve.g1_generator.data(), curve.g2_generator.data(), &verdict};
  const Strand strand{{&pair, 1}, {}, value.data()};
  counting_ops().miller({&strand, 1}, {}, detail::scratch_for(counting_ops()));
  EXPECT_THAT(taken(), testing::ElementsAre(2916, 208, 152, 2, 2690, 0, 1584, 1782));
  counting_ops().final_exponentiation({&strand.value, 1});
  EXPECT_THAT(taken(), testing::ElementsAre(1444, 27, 34, 47, 2690, 4, 1098, 1990));
}

}  // namespace
}  // namespace pairlane::core
