#include "batch/pairing/strands.hpp"

#include <gmock/gmock.h>

#include <random>

namespace pairlane::detail {
namespace {

class Strands : public testing::Test {
 protected:
  Strands() {
    wide.lanes = 8;
    narrow.lanes = 1;
  }

  // Each job is {walked pairs, prepared pairs}. Also checks that the plan covers every pair once.
  StrandPlan plan(const std::vector<std::pair<size_t, size_t>>& sizes, size_t threads = 1) {
    std::vector<JobPairs> jobs;
    std::vector<size_t> owner;
    for (const auto& [walked, prepared] : sizes) {
      const std::span<const core::MillerPair> mine =
          std::span(pairs).subspan(owner.size(), walked + prepared);
      owner.resize(owner.size() + mine.size(), jobs.size());
      jobs.push_back({jobs.size(), mine.first(walked), mine.last(prepared)});
    }
    StrandPlan result = plan_strands(jobs, {&wide, {&narrow, 2.5}, {}, {}, {}}, threads, 1);

    std::vector<int> seen(owner.size());
    for (const Slice& slice : result.slices) {
      EXPECT_GT(slice.count, 0);
      for (const JobPairs& strand : slice.of(result.strands)) {
        EXPECT_LE(strand.size(), core::kMaxStrandPairs);
        for (const auto list : {strand.walked, strand.prepared}) {
          for (const core::MillerPair& pair : list)
            seen.at(&pair - pairs.data()) += owner.at(&pair - pairs.data()) == strand.job ? 1 : 9;
        }
      }
    }
    EXPECT_THAT(seen, testing::Each(1));
    return result;
  }

  // The share of the lanes' turns that have a pair.
  static double occupancy(const StrandPlan& plan) {
    size_t used = 0;
    size_t turns = 0;
    for (const Slice& slice : plan.slices) {
      for (size_t first = 0; first < slice.count; first += slice.ops->lanes) {
        size_t depth = 0;
        for (const JobPairs& strand :
             slice.of(plan.strands).subspan(first, std::min(slice.ops->lanes, slice.count - first))) {
          used += strand.size();
          depth = std::max(depth, strand.size());
        }
        turns += depth * slice.ops->lanes;
      }
    }
    return static_cast<double>(used) / static_cast<double>(turns);
  }

  PairingOps wide{}, narrow{};
  std::vector<core::MillerPair> pairs{20'000};
};

TEST_F(Strands, CoverEveryPairOfRandomJobs) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::pair<size_t, size_t>> sizes(random() % 20);
    for (auto& size : sizes) size = {random() % (1U << random() % 9), random() % (1U << random() % 9)};
    plan(sizes, 1 + random() % 5);
  }
}

TEST_F(Strands, AMixOfSizesFillsTheLanes) {
  std::mt19937 random(1);
  std::vector<std::pair<size_t, size_t>> sizes(500);
  for (auto& size : sizes) size = {1 + random() % (1U << random() % 8), 0};
  EXPECT_GT(occupancy(plan(sizes)), 0.95);
}

TEST_F(Strands, OneLongProductSpreadsOverLanesAndThreads) {
  for (const size_t length : {256, 1100, 10'000}) {
    const StrandPlan result = plan({{length, 0}}, 4);
    EXPECT_GT(occupancy(result), 0.97) << length;
    EXPECT_EQ(result.slices.size() % 4, 0) << length;
  }
}

TEST_F(Strands, ARemainderTooSmallForAVectorGoesToTheNarrowBackend) {
  const auto last_backend = [&](size_t jobs) { return plan({jobs, {1, 0}}).slices.back().ops; };
  for (const size_t jobs : {1, 2, 9, 18}) EXPECT_EQ(last_backend(jobs), &narrow) << jobs;
  for (const size_t jobs : {3, 8, 11, 16}) EXPECT_EQ(last_backend(jobs), &wide) << jobs;
}

TEST_F(Strands, ALoneCheckOfFourPairsRunsInLanes) {
  const StrandPlan result = plan({{4, 0}});
  EXPECT_EQ(result.strands.size(), 4);
  ASSERT_EQ(result.slices.size(), 1);
  EXPECT_EQ(result.slices.front().ops, &wide);
}

TEST_F(Strands, OnePairTooManyDoesNotLengthenEveryStrand) {
  const StrandPlan result = plan({{9, 0}});
  EXPECT_EQ(occupancy(result), 1);
  EXPECT_EQ(result.slices.back().ops, &narrow);
}

TEST_F(Strands, LoopsAreCutOnlyForThreadsThatWouldIdle) {
  const auto parts = [&](size_t jobs, size_t threads) {
    const std::vector<JobPairs> pieces(jobs, {0, std::span(pairs).first(1), {}});
    std::vector<unsigned> indices;
    for (const Slice& slice : plan_strands(pieces, Route::only(narrow), threads, 4).slices)
      indices.push_back(10 * slice.part.count + slice.part.index);
    return indices;
  };
  EXPECT_THAT(parts(1, 1), testing::ElementsAre(10));
  EXPECT_THAT(parts(1, 2), testing::ElementsAre(20, 21));
  EXPECT_THAT(parts(2, 2), testing::ElementsAre(10, 10));
  EXPECT_THAT(parts(2, 3), testing::ElementsAre(30, 30, 31, 31, 32, 32));
  EXPECT_THAT(parts(2, 5), testing::ElementsAre(20, 20, 21, 21));
  EXPECT_THAT(parts(1, 64), testing::ElementsAre(40, 41, 42, 43));
}

}  // namespace
}  // namespace pairlane::detail
