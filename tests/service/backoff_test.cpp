// The pauses between a request's attempts, with no daemon and no clock.
#include "service/client/backoff.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <vector>

namespace pairlane::service {
namespace {

using namespace std::chrono_literals;

// Both ends of the spread must be reached to within a tenth, which 500 clients miss with odds of 2^-75.
void expect_spreads(RetryReason reason, std::size_t request_bytes,
                    std::initializer_list<Backoff::Pause> spreads) {
  std::vector<Backoff> clients(500, Backoff(request_bytes));
  for (const Backoff::Pause spread : spreads) {
    std::vector<Backoff::Pause> pauses(clients.size());
    std::ranges::transform(clients, pauses.begin(),
                           [&](Backoff& client) { return client.after(reason).value_or(0ms); });
    const auto [shortest, longest] = std::ranges::minmax(pauses);
    EXPECT_GE(shortest, 100ms);
    EXPECT_LE(shortest, 100ms + spread / 10);
    EXPECT_GE(longest, 100ms + spread * 9 / 10);
    EXPECT_LE(longest, 100ms + spread);
  }
}

TEST(Backoff, SpreadsLargeRequestsEverWiderUpToABound) {
  for (const RetryReason reason : {RetryReason::full, RetryReason::cut_off})
    expect_spreads(reason, 50'000'000, {400ms, 800ms, 1600ms, 3200ms, 6400ms, 12'800ms, 12'800ms, 12'800ms});
}

TEST(Backoff, BringsSmallRequestsBackSoon) {
  expect_spreads(RetryReason::full, 125'000, {1ms, 2ms, 4ms, 8ms, 16ms, 32ms, 32ms});
}

TEST(Backoff, GivesUpAfterFiveRoundsInARowWithNoDaemon) {
  Backoff backoff(0);
  EXPECT_EQ(backoff.after(RetryReason::no_daemon), 100ms);
  EXPECT_EQ(backoff.after(RetryReason::full), 100ms);
  for (const auto pause : {100ms, 200ms, 400ms, 800ms})
    EXPECT_EQ(backoff.after(RetryReason::no_daemon), pause);
  EXPECT_EQ(backoff.after(RetryReason::no_daemon), std::nullopt);
}

// A daemon that dies of the request and is started again never says that it is full.
TEST(Backoff, GivesUpAfterSixteenCutsWithNoWordFromADaemon) {
  Backoff backoff(0);
  EXPECT_EQ(backoff.after(RetryReason::cut_off), 100ms);
  EXPECT_EQ(backoff.after(RetryReason::full), 100ms);
  for (int cut = 1; cut < 16; ++cut) {
    EXPECT_EQ(backoff.after(RetryReason::cut_off), 100ms);
    EXPECT_EQ(backoff.after(RetryReason::no_daemon), 100ms);
  }
  EXPECT_EQ(backoff.after(RetryReason::cut_off), std::nullopt);
}

}  // namespace
}  // namespace pairlane::service
