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

TEST(Executor, TheSlicesOfPartsStayWithinTheBudget) {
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
      executor.run(slice, inner);
      executor.run_apart(2, [&](std::size_t /*part*/) { executor.run(1, inner); });
    };
    for (std::vector<std::jthread> callers(3); std::jthread & caller : callers)
      caller = std::jthread([&] { executor.run_apart(10, outer); });
    EXPECT_EQ(runs, 3 * (2 * 10 + 45U));
  }
}

// Whether the caller's part or the worker's is the long one, no slice of it can end until both have begun.
TEST(Executor, AThreadWhosePartHasEndedTakesTheSlicesOfAnother) {
  Executor executor(2);
  for (const bool is_callers : {false, true}) {
    std::latch parts_begun(2);
    std::latch slices_begun(2);
    std::thread::id threads[2];
    executor.run_apart(2, [&, caller = std::this_thread::get_id()](std::size_t /*part*/) {
      parts_begun.arrive_and_wait();
      executor.run((std::this_thread::get_id() == caller) == is_callers ? 2 : 0, [&](std::size_t k) {
        threads[k] = std::this_thread::get_id();
        slices_begun.arrive_and_wait();
      });
    });
    EXPECT_NE(threads[0], threads[1]);
  }
}

TEST(Executor, AThreadWhosePartHasEndedTakesThePartsOfAnother) {
  Executor executor(2);
  for (const bool is_callers : {false, true}) {
    std::latch outer_begun(2);
    std::latch inner_begun(2);
    std::thread::id threads[2];
    executor.run_apart(2, [&, caller = std::this_thread::get_id()](std::size_t /*part*/) {
      outer_begun.arrive_and_wait();
      executor.run_apart((std::this_thread::get_id() == caller) == is_callers ? 2 : 0, [&](std::size_t k) {
        threads[k] = std::this_thread::get_id();
        inner_begun.arrive_and_wait();
      });
    });
    EXPECT_NE(threads[0], threads[1]);
  }
}

TEST(Executor, PartsThatArePlanningHoldUpNoOtherCaller) {
  Executor executor(2);
  std::latch planning(2);
  std::latch other_has_run(1);
  int runs = 0;
  std::jthread other([&] {
    planning.wait();
    executor.run(3, [&](std::size_t /*slice*/) { ++runs; });
    other_has_run.count_down();
  });
  executor.run_apart(2, [&](std::size_t /*part*/) {
    planning.count_down();
    other_has_run.wait();
  });
  EXPECT_EQ(runs, 3);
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
