// Batch subgroup tests, on points with parts of the least orders that bls12-381 has.
#include "batch/points/subgroup.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "batch/api/calls.hpp"
#include "batch/points/units.hpp"
#include "batch/runtime/cache.hpp"
#include "batch/runtime/executor.hpp"
#include "tests/batch/fixtures.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/small_orders.hpp"

namespace pairlane::test {
namespace {

using detail::Access;
using detail::Context;
using detail::PointState;
using detail::Tested;
using std::size_t;
using Parts = std::map<size_t, int>;  // by place, the multiple of the point of small order

constexpr Curve kCurve = Curve::bls12_381;

// Two that are opposite, and as many equal ones as their order, vanish from a plain sum.
std::vector<Parts> alone_and_cancelling(size_t count, unsigned order) {
  Parts equal;
  while (equal.size() < order) equal.emplace(equal.size() * (count / order), 1);
  return {{{0, 1}}, {{count - 1, 2}}, {{1, 1}, {count - 1, -1}}, equal};
}

template <Group kGroup>
class Batch {
 public:
  // The points repeat, so that equal ones meet in the buckets. One is infinity.
  Batch(size_t count, unsigned order, const Parts& parts) : points_(count, Point<kGroup>::infinity(kCurve)) {
    for (size_t k = 1; k < count; ++k)
      points_[k] = k < 20 ? points_[k - 1] + Point<kGroup>::generator(kCurve) : points_[k % 19 + 1];
    for (const auto& [place, multiple] : parts) {
      const Point<kGroup> part = point_of_order<kGroup>(order);
      for (int k = 0; k < (multiple + static_cast<int>(order)) % static_cast<int>(order); ++k)
        points_[place] = points_[place] + part;
    }
  }

  [[nodiscard]] std::vector<PointState> test(const Context& context, unsigned bits) const {
    std::vector<PointState> states;
    states.reserve(points_.size());
    for (const Point<kGroup>& point : points_)
      states.push_back({.point = {Access::words(point).data(), kGroup}, .tested = Tested::curve});
    detail::Arena arena;
    validate(context, kGroup, Encoding::standard, states, arena, bits);
    return states;
  }

 private:
  std::vector<Point<kGroup>> points_;
};

template <Group kGroup>
void expect_found(const Context& context, unsigned order, size_t count, unsigned bits) {
  for (const Parts& parts : alone_and_cancelling(count, order)) {
    const std::vector<PointState> states = Batch<kGroup>(count, order, parts).test(context, bits);
    for (size_t k = 0; k < count; ++k)
      ASSERT_EQ(states[k].is_in_subgroup(), !parts.contains(k))
          << k << " of " << count << ", order " << order;
  }
}

template <Group kGroup>
void expect_around_threshold(const Context& context, unsigned order, unsigned bits) {
  const size_t least = context.threads() * least_batch_test(context, kGroup, bits);
  for (const size_t count : {least - 1, least}) {
    expect_found<kGroup>(context, order, count, bits);
    for (const PointState& point : Batch<kGroup>(count, order, {}).test(context, bits)) {
      ASSERT_TRUE(point.is_in_subgroup());
      ASSERT_EQ(point.tested, count < least ? Tested::subgroup : Tested::in_batch);
    }
  }
}

TEST(SmallOrders, AreWhatTheirLabelsSay) {
  const auto order_of = []<Group kGroup>(const Point<kGroup>& point) {
    unsigned order = 1;
    for (Point<kGroup> sum = point; !sum.is_infinity() && order < 20; sum = sum + point) ++order;
    EXPECT_EQ(text(Point<kGroup>::decode(kCurve, point.encode())), "error:not_in_subgroup");
    return order;
  };
  EXPECT_EQ(order_of(point_of_order<Group::g1>(3)), 3U);
  EXPECT_EQ(order_of(point_of_order<Group::g1>(11)), 11U);
  EXPECT_EQ(order_of(point_of_order<Group::g2>(13)), 13U);
}

using BatchTests = CurveTest;

TEST_P(BatchTests, FindEachBadPointOnBothSidesOfTheirThreshold) {
  for (const unsigned order : {3, 11}) expect_around_threshold<Group::g1>(engine.context(), order, 64);
  expect_around_threshold<Group::g2>(engine.context(), 13, 64);
}

PAIRLANE_TEST_ON(BatchTests, every_backend(kCurve));

class BatchTest : public testing::Test {
 protected:
  const Engine one_thread{{.threads = 1}}, two_threads{{.threads = 2}};
  const Context context = Access::context(one_thread, detail::spec_of(kCurve));
};

TEST_F(BatchTest, HasAThresholdForEachLengthOfWeightAndNumberOfThreads) {
  for (const Context& on : {context, Access::context(two_threads, context.curve)}) {
    for (const unsigned bits : {64, 128}) {
      for (const unsigned order : {3, 11}) expect_around_threshold<Group::g1>(on, order, bits);
      expect_around_threshold<Group::g2>(on, 13, bits);
    }
  }
}

// The number of sums that one pass serves grows with the points. Each number is met here.
TEST_F(BatchTest, FindsBadPointsHoweverManySumsShareAPass) {
  for (size_t count = 64; count < 3000; count = count * 3 / 2) {
    expect_found<Group::g1>(context, count % 2 == 0 ? 3 : 11, count, 64);
    expect_found<Group::g2>(context, 13, count, 64);
  }
}

TEST_F(BatchTest, FindsBadPointsInEachUnit) {
  for (const size_t count : {detail::kMostUnitTerms, detail::kMostUnitTerms + 1}) {
    const std::vector<PointState> states =
        Batch<Group::g1>(count, 3, {{1, 1}, {count - 1, -1}}).test(context, 64);
    EXPECT_EQ(std::ranges::count(states, false, &PointState::is_in_subgroup), 2);
    EXPECT_FALSE(states[1].is_in_subgroup() || states.back().is_in_subgroup());
  }
}

// With few enough sums a bad point does pass, and as often as the proof says: the digits are uniform, and
// independent from point to point and from sum to sum. The margin is six standard deviations.
TEST_F(BatchTest, MissesAsOftenAsItsBoundSays) {
  const auto expect_misses = [&](const auto& batch, unsigned bits, double chance) {
    constexpr int kTrials = 1000;
    int misses = 0;
    for (int trial = 0; trial < kTrials; ++trial)
      misses += batch.test(context, bits)[1].is_in_subgroup() ? 1 : 0;
    EXPECT_NEAR(misses, kTrials * chance, 6 * std::sqrt(kTrials * chance * (1 - chance))) << bits;
  };
  for (const Parts& parts : {Parts{{1, 1}}, Parts{{1, 1}, {2, -1}}}) {
    expect_misses(Batch<Group::g1>(12, 3, parts), 1, 1.0 / 3);
    expect_misses(Batch<Group::g1>(12, 3, parts), 3, 1.0 / 9);
    expect_misses(Batch<Group::g1>(12, 11, parts), 3, 1.0 / 9);
    expect_misses(Batch<Group::g2>(12, 13, parts), 3, 1.0 / 13);
  }
}

// 3^41 and 13^18 are the least powers above 2^64, and 3^81 and 13^35 those above 2^128.
TEST_F(BatchTest, TestsEnoughSums) {
  static size_t tested;
  core::PairingOps ops = *context.route.wide;
  ops.g1.check_subgroup =
      ops.g2.check_subgroup = [](std::span<const core::PointCheck> points) { tested += points.size(); };
  const auto count_sums = [&](auto group, unsigned bits) {
    std::vector<Point<group>> points;
    std::vector<PointState> states;
    while (points.size() < 200)
      points.push_back(Point<group>::generator(kCurve).multiply(0x9e3779b97f4a7c15 * (points.size() + 1) *
                                                                (points.size() + 1)));
    states.reserve(points.size());
    for (const auto& point : points)
      states.push_back({.point = {Access::words(point).data(), group}, .tested = Tested::curve});
    detail::Arena arena;
    tested = 0;
    validate({context.curve, detail::Route::only(ops), context.comparing}, group, Encoding::standard, states,
             arena, bits);
    return tested;
  };
  constexpr std::integral_constant<Group, Group::g1> kG1;
  constexpr std::integral_constant<Group, Group::g2> kG2;
  EXPECT_THAT((std::array{count_sums(kG1, 64), count_sums(kG2, 64), count_sums(kG1, 128),
                          count_sums(kG2, 128), count_sums(kG1, 0)}),
              testing::ElementsAre(41, 18, 81, 35, 200));
}

// A pairing does not see a part of small order in G1, so only the subgroup test can refuse those.
TEST_F(BatchTest, LeavesTheVerifiersTheErrorsOfExactTests) {
  struct Case {
    const char* workload;
    size_t column;
    unsigned order;
    size_t points_an_item;
  };
  for (const auto [workload, column, order, each] :
       {Case{"bls", 0, 3, 1}, Case{"bls-same-message", 0, 11, 1}, Case{"bls-same-message", 2, 13, 1},
        Case{"bls-keys-in-g2", 0, 13, 1}, Case{"bls-keys-in-g2", 2, 3, 1}, Case{"kzg", 0, 3, 2},
        Case{"kzg", 3, 11, 2}, Case{"groth16-bls12-381", 0, 11, 2}, Case{"groth16-bls12-381", 2, 3, 2}}) {
    const size_t least = divide_up(least_batch_test(context, order == 13 ? Group::g2 : Group::g1, 64), each);
    const Samples samples(workload, least + 1, [](size_t) { return 0; });
    for (const size_t count : {least - 1, least + 1}) {
      for (const Parts& parts : alone_and_cancelling(count, order)) {
        std::vector<Samples::Row> rows(samples.rows.begin(), samples.rows.begin() + static_cast<int>(count));
        std::vector<std::string> expected(count, "true");
        for (const auto& [place, multiple] : parts) {
          (order == 13 ? add_part<Group::g2> : add_part<Group::g1>)(rows[place][column], order, multiple);
          expected[place] = "error:not_in_subgroup";
        }
        EXPECT_EQ(texts(samples.verify(context, rows, Weights::bits64)), expected)
            << workload << ' ' << column;
      }
    }
  }
}

// The jobs share their G1 point, so their G2 points are summed and no Miller loop tests them.
TEST_F(BatchTest, FindsABadPointOfBn254) {
  const G1 infinity = G1::infinity(Curve::bn254);
  std::vector<ByteVector> points;
  while (points.size() < 60)
    points.push_back(G2::generator(Curve::bn254).multiply(points.size() + 1).encode());
  points[40] = known_point(Curve::bn254, Group::g2, "G2 valid point plus");
  std::vector<std::vector<Pair>> lists;
  lists.reserve(points.size());
  for (const ByteVector& point : points) lists.push_back({{infinity, point}});
  std::vector<std::string> expected(points.size(), "true");
  expected[40] = "error:not_in_subgroup";
  EXPECT_EQ(texts(one_thread.check_randomized(Curve::bn254, as_jobs(lists))), expected);
}

class KeyCache : public BatchTest {
 protected:
  void verify(std::span<const Samples::Row> rows, Weights weights, unsigned threads) {
    detail::Executor executor(threads);
    const Context caching(context.curve, context.route, context.comparing, &executor, &cache);
    EXPECT_THAT(texts(samples.verify(caching, rows, weights)), testing::Each("true"));
  }

  size_t count_cached(std::span<const Samples::Row> rows) {
    return static_cast<size_t>(std::ranges::count_if(rows, [&](const Samples::Row& row) {
      return cache.find({kCurve, Group::g1, Encoding::standard, detail::Keep::point, row[0]}).value !=
             nullptr;
    }));
  }

  const Samples samples{"bls-same-message", 1200, [](size_t) { return 0; }};
  const std::span<const Samples::Row> some = std::span(samples.rows).first(100);
  detail::Cache cache{80'000};  // about 150 keys
};

TEST_F(KeyCache, KeepsAKeyOnlyOnceItHasHadAnExactTest) {
  verify(some, Weights::bits64, 1);
  EXPECT_EQ(cache.bytes(), 0U);
  verify(some, Weights::bits64, 1);
  EXPECT_GE(count_cached(some), 90U);  // two keys may share a counter
}

TEST_F(KeyCache, IsNotFlushedByOneLargeCall) {
  verify(some, Weights::none, 1);
  verify(std::span(samples.rows).subspan(some.size()), Weights::none, 4);
  EXPECT_GE(count_cached(some), 70U);
}

}  // namespace
}  // namespace pairlane::test
