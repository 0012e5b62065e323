#include "batch/runtime/executor.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <latch>
#include <thread>
#include <vector>

namespace pairlane::detail {
namespace {

// No slice can end until all have begun.
TEST(Executor, UsesItsWholeBudget) {
  Executor executor(4);
  for (int round = 0; round < 3; ++round) {
    std::latch all_begun(4);
    std::vector<std::thread::id> threads(4);
    executor.run(4, [&](std::size_t k) {
      threads[k] = std::this_thread::get_id();
      all_begun.arrive_and_wait();
    });
    std::ranges::sort(threads);
    EXPECT_EQ(std::ranges::adjacent_find(threads), threads.end());
  }
}

TEST(Executor, ManyCallersStayWithinTheBudgetAndLoseNoSlice) {
  for (const unsigned budget : {1U, 2U, 3U}) {
    Executor executor(budget);
    std::atomic<unsigned> running = 0;
    std::vector<std::jthread> callers(6);
    for (std::jthread& caller : callers) {
      caller = std::jthread([&] {
        for (std::size_t slices = 0; slices < 30; ++slices) {
          std::vector<int> runs(slices);
          executor.run(slices, [&](std::size_t k) {
            EXPECT_LE(++running, budget);
            std::this_thread::yield();
            ++runs[k];
            --running;
          });
          EXPECT_THAT(runs, testing::Each(1));
        }
      });
    }
  }
}

TEST(Executor, SlicesOfSlicesStayWithinTheBudget) {
  for (const unsigned budget : {1U, 2U, 3U}) {
    Executor executor(budget);
    std::atomic<unsigned> running = 0;
    std::atomic<unsigned> runs = 0;
    const auto inner = [&](std::size_t /*slice*/) {
      EXPECT_LE(++running, budget);
      std::this_thread::yield();
      ++runs;
      --running;
    };
    const auto outer = [&](std::size_t slice) {
      inner(slice);
      executor.run(slice, inner);
      inner(slice);
    };
    for (std::vector<std::jthread> callers(3); std::jthread & caller : callers)
      caller = std::jthread([&] { executor.run(10, outer); });
    EXPECT_EQ(runs, 3 * (2 * 10 + 45U));
  }
}

TEST(Executor, AnIdleThreadTakesTheSlicesOfASlice) {
  Executor executor(2);
  std::latch both_begun(2);
  std::thread::id threads[2];
  executor.run(2, [&](std::size_t outer) {
    executor.run(2 * outer, [&](std::size_t k) {
      threads[k] = std::this_thread::get_id();
      both_begun.arrive_and_wait();
    });
  });
  EXPECT_NE(threads[0], threads[1]);
}

TEST(Executor, AnExceptionReachesItsCallerAfterTheOtherSlices) {
  Executor executor(2);
  std::atomic<int> runs = 0;
  const auto work = [&](std::size_t k) {
    ++runs;
    if (k % 4 == 1) throw std::bad_alloc();
  };
  EXPECT_THROW(executor.run(20, work), std::bad_alloc);
  EXPECT_EQ(runs, 20);
  executor.run(1, work);
  EXPECT_EQ(runs, 21);
}

}  // namespace
}  // namespace pairlane::detail
