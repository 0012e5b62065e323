#include "service/cli/pipeline/pipeline.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <numeric>
#include <stdexcept>
#include <string>

namespace pairlane::service {
namespace {

auto count_to(int end) {
  return [next = 0, end]() mutable { return next < end ? std::optional(next++) : std::nullopt; };
}

std::vector<int> first_numbers(std::size_t count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

TEST(Pipeline, OverlapsItemsAndKeepsTheirOrder) {
  std::latch later_items_computed(2);
  const auto compute = [&](int item) {
    if (item == 0) later_items_computed.wait();
    if (item == 1 || item == 2) later_items_computed.count_down();
    return item;
  };
  std::vector<int> written;
  const auto write = [&](int item) { written.push_back(item); };
  run_pipeline(3, count_to(100), compute, write, [] { ADD_FAILURE(); });
  EXPECT_EQ(written, first_numbers(100));
}

TEST(Pipeline, StopsAtTheEarliestFailureInAnyStep) {
  for (const unsigned depth : {1, 3}) {
    for (const std::string failing_step : {"read", "compute", "write"}) {
      const auto step = [&](const std::string& name, int item) {
        if (name == failing_step && item >= 7) throw std::runtime_error(std::to_string(item));
        return item;
      };
      std::vector<int> written;
      std::atomic<bool> interrupted = false;
      try {
        run_pipeline(
            depth, [&, next = 0]() mutable { return std::optional(step("read", next++)); },
            [&](int item) { return step("compute", item); },
            [&](int item) { written.push_back(step("write", item)); }, [&] { interrupted = true; });
        ADD_FAILURE() << failing_step;
      } catch (const std::runtime_error& error) {
        EXPECT_STREQ(error.what(), "7");
      }
      EXPECT_EQ(written, first_numbers(7));
      EXPECT_TRUE(interrupted);
    }
  }
}

}  // namespace
}  // namespace pairlane::service
