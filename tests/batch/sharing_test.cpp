// Validated and prepared points, merged pairs, and the cache.
#include "batch/api/calls.hpp"
#include "batch/runtime/cache.hpp"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

using testing::Each;
using testing::ElementsAre;

class Sharing : public CurveTest {};

TEST_P(Sharing, BytesPointsAndPreparedPointsMixInOneJob) {
  const std::vector<G1> ps = {p(0), p(1), p(2), G1::infinity(curve)};
  const std::vector<G2> qs = {q(0), q(1), q(2), G2::infinity(curve)};
  const std::vector<PreparedG2> prepared = engine.prepare(qs);
  const ByteVector p0 = ps[0].encode();
  const ByteVector q1 = qs[1].encode();
  const std::vector<std::vector<Pair>> lists = {
      {{ps[0], prepared[0]}},
      {{p0, prepared[2]}, {ps[1], q1}, {ps[2], qs[0]}},
      {{ps[0], prepared[3]}},
      {{ps[3], prepared[1]}, {ps[1], prepared[3]}, {ps[2], prepared[2]}},
      {{ps[0], prepared[1]}, {ps[1], prepared[1]}, {ps[2], qs[1]}, {ps[0], q1}},
  };
  EXPECT_THAT(texts(engine.product(as_jobs(lists))),
              ElementsAre(generator_power(logarithm(0, 0)),
                          generator_power(logarithm(0, 2) + logarithm(1, 1) + logarithm(2, 0)),
                          generator_power(0), generator_power(logarithm(2, 2)),
                          generator_power(2 * logarithm(0, 1) + logarithm(1, 1) + logarithm(2, 1))));
  for (std::size_t k = 0; k < qs.size(); ++k) EXPECT_EQ(prepared[k].point(), qs[k]);
}

// Sums are trees of 16, so these lengths lie on both sides of one level and of two.
TEST_P(Sharing, MergedPairsMayBeEqualOppositeOrInfinite) {
  const std::vector<G1> ps = {p(1), p(1), -p(1), G1::infinity(curve)};
  const std::uint64_t partial_sums[] = {0, 1, 2, 1};
  const ByteVector shared = q(0).encode();
  std::vector<std::vector<Pair>> lists;
  std::vector<std::string> expected;
  for (const std::size_t length : {2, 3, 4, 16, 17, 256, 257}) {
    lists.emplace_back();
    for (std::size_t k = 0; k < length; ++k) lists.back().push_back({ps[k % 4], shared});
    expected.push_back(generator_power((length / 4 + partial_sums[length % 4]) * logarithm(1, 0)));
  }
  EXPECT_EQ(texts(engine.product(as_jobs(lists))), expected);
}

// The sum of these points of order 3 is infinity, which is valid: each must be tested before they merge.
TEST(Merging, BadPointsDoNotCancel) {
  constexpr Curve kCurve = Curve::bls12_381;
  const ByteVector torsion = known_point(kCurve, Group::g1, "G1 point of order 3");
  const ByteVector shared = G2::generator(kCurve).encode();
  const std::vector<std::vector<Pair>> lists = {{{torsion, shared}, {torsion, shared}, {torsion, shared}}};
  EXPECT_THAT(texts(Engine().check(kCurve, as_jobs(lists))), ElementsAre("error:not_in_subgroup"));
}

TEST_P(Sharing, ASharedBadPointFailsAllOfItsJobsAndNoOther) {
  const ByteVector outside = known_point(curve, Group::g2, "G2 valid point plus");
  const G1 good = p(0);
  const G1 minus = -good;
  const ByteVector shared = q(0).encode();
  for (const std::size_t copies : {1, 2, 3, 20}) {
    std::vector<std::vector<Pair>> lists;
    for (std::size_t k = 0; k < copies; ++k) {
      lists.push_back({{good, shared}, {good, outside}, {minus, outside}});
      lists.push_back({{good, shared}, {minus, shared}});
    }
    const std::vector<Result<bool>> results = engine.check(as_jobs(lists));
    for (std::size_t k = 0; k < copies; ++k) {
      ASSERT_EQ(text(results[2 * k]), "error:not_in_subgroup");
      EXPECT_EQ(results[2 * k].error().pair, 1);
      EXPECT_EQ(text(results[2 * k + 1]), "true");
    }
  }
}

PAIRLANE_TEST_ON(Sharing, every_backend());

// Counts what the planner asks of a backend.
class Work : public CurveTest {
 protected:
  struct Counts {
    std::size_t curve_tests, preparations, walked, prepared;
    friend bool operator==(const Counts&, const Counts&) = default;
  };

  Work() {
    real = engine.context().route.wide;
    counting = *real;
    counting.g2.check_curve = [](std::span<const core::PointCheck> items) {
      counts.curve_tests += items.size();
      real->g2.check_curve(items);
    };
    counting.prepare = [](std::span<const core::Preparation> items, core::Scratch scratch) {
      counts.preparations += items.size();
      real->prepare(items, scratch);
    };
    counting.miller = [](std::span<const core::Strand> strands, core::LoopPart part, core::Scratch scratch) {
      for (const core::Strand& strand : strands) {
        counts.walked += strand.walked.size();
        counts.prepared += strand.prepared.size();
      }
      real->miller(strands, part, scratch);
    };
  }

  Counts count(const std::vector<std::vector<Pair>>& lists, detail::Cache* cache = nullptr,
               Encoding encoding = Encoding::standard) {
    counts = {};
    const detail::Context context(detail::spec_of(curve), detail::Route::only(counting),
                                  detail::Comparing::allowed, nullptr, cache);
    answers = texts(detail::answer<Gt, Job>(context, as_jobs(lists), encoding));
    return counts;
  }

  static inline const core::PairingOps* real;
  static inline Counts counts;
  core::PairingOps counting{};
  std::vector<std::string> answers;
  const G1 point = p(0);
};

TEST_P(Work, ARecurringPointIsValidatedAndPreparedOnce) {
  const std::vector<ByteVector> copies(40, q(0).encode());
  std::vector<std::vector<Pair>> lists;
  lists.reserve(copies.size());
  for (const ByteVector& copy : copies) lists.push_back({{point, copy}, {point, copies[0]}});
  EXPECT_EQ(count(lists), (Counts{1, 1, 0, 40}));
  EXPECT_THAT(answers, Each(generator_power(2 * logarithm(0, 0))));
}

TEST_P(Work, AValidatedPointIsNotTestedAgain) {
  const G2 valid = q(0);
  const PreparedG2 prepared(q(1));
  EXPECT_EQ(count({{{point, valid}, {point, prepared}}}), (Counts{0, 0, 1, 1}));
}

TEST_P(Work, TheCacheKeepsAPointThatRecursAcrossCalls) {
  detail::Cache cache(1 << 20);
  const ByteVector bytes = q(0).encode();
  for (const Counts expected : {Counts{1, 0, 1, 0}, {1, 0, 1, 0}, {1, 1, 0, 1}, {0, 0, 0, 1}}) {
    EXPECT_EQ(count({{{point, bytes}}}, &cache), expected);
    EXPECT_THAT(answers, ElementsAre(generator_power(logarithm(0, 0))));
  }
  if (curve != Curve::bls12_381) return;
  count({{{point, bytes}}}, &cache, Encoding::eip2537);
  EXPECT_THAT(answers, ElementsAre("error:bad_length"));
}

TEST_P(Work, TheCacheNeverKeepsABadPoint) {
  detail::Cache cache(1 << 20);
  const ByteVector outside = known_point(curve, Group::g2, "G2 valid point plus");
  for (int call = 0; call < 5; ++call) {
    count({{{point, outside}}}, &cache);
    EXPECT_THAT(answers, ElementsAre("error:not_in_subgroup"));
  }
  EXPECT_EQ(cache.bytes(), 0);
}

TEST_P(Work, TheCacheIsBoundedAndDropsTheLeastRecentlyUsed) {
  constexpr std::size_t kCapacity = 30'000;  // two points
  detail::Cache cache(kCapacity);
  const std::vector<ByteVector> points = {q(0).encode(), q(1).encode(), q(2).encode()};
  const auto is_kept = [&](std::size_t k) { return count({{{point, points[k]}}}, &cache).curve_tests == 0; };
  for (const std::size_t k : {0, 0, 0, 1, 1, 1, 0, 2, 2, 2}) {
    is_kept(k);
    ASSERT_LE(cache.bytes(), kCapacity);
  }
  EXPECT_TRUE(is_kept(0));
  EXPECT_TRUE(is_kept(2));
  EXPECT_FALSE(is_kept(1));
}

// The eta curves have no lines.
PAIRLANE_TEST_ON(Work, (std::vector<Setting>{{Curve::bn254, "auto"}, {Curve::bls12_381, "auto"}}));

}  // namespace
}  // namespace pairlane::test
