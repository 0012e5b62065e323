// The daemon's queue and budgets, with no threads and no clock.
#include "service/daemon/schedule/fair_queue.hpp"

#include <gmock/gmock.h>

#include <map>

#include "service/daemon/schedule/budget.hpp"

namespace pairlane::service {
namespace {

// A slice is 5 ms, or 25 jobs of two pairs.
constexpr CostModel kCostModel{.lanes = 4, .pair_nanoseconds = 50'000, .job_nanoseconds = 100'000};

std::shared_ptr<Task> task_of(const std::string& client, Parameters parameters, const auto& job,
                              std::size_t count) {
  Records jobs;
  while (jobs.size() < count) add_job(parameters, job, jobs);
  const std::vector<std::size_t> costs = weigh(parameters, jobs);
  const auto key = BatchKey::of(parameters, kAutoBackend, costs.front());
  auto task = std::make_shared<Task>(key, kCostModel, std::move(parameters), std::move(jobs), costs, nullptr);
  task->client = client;
  return task;
}

std::shared_ptr<Task> task_of(const std::string& client, std::size_t jobs, std::size_t pairs = 2,
                              Curve curve = Curve::bn254) {
  const std::vector<Pair> job(pairs, {Bytes(), Bytes()});
  return task_of(client, {&detail::kCheck, curve, Encoding::standard, Weights::none}, Job(job), jobs);
}

// One signature. Only the digest of the tag is used.
std::shared_ptr<Task> signature_of(const std::string& client, const std::string& tag) {
  return task_of(client, detail::parameters_of(bls::Suite{.dst = tag}, Weights::bits64),
                 bls::Item(Bytes(), {}, {}), 1);
}

// The jobs that each client gets in some slices.
std::map<std::string, double> served(
    FairQueue& queue, int slices, const std::function<void()>& between = [] {}) {
  std::map<std::string, double> jobs;
  for (; slices > 0; --slices, between()) {
    for (const Slice::Entry& item : queue.take(1).items) ++jobs[item.task->client];
  }
  return jobs;
}

TEST(FairQueue, FillsASliceAcrossClientsButNotAcrossBatchKeys) {
  FairQueue queue;
  for (int client = 0; client < 100; ++client)
    queue.push(task_of(std::to_string(client), 1, 2, client % 2 == 0 ? Curve::bn254 : Curve::bls12_381));
  for (const Curve curve : {Curve::bn254, Curve::bls12_381}) {
    const Slice slice = queue.take(1);
    EXPECT_EQ(slice.items.size(), 28U);
    for (const Slice::Entry& item : slice.items) EXPECT_EQ(item.task->key.curve, curve);
  }
}

TEST(FairQueue, ASliceHasOneSetOfParametersHoweverTheyAreMixed) {
  FairQueue queue;
  for (int n = 0; n < 30; ++n) queue.push(signature_of(n < 15 ? "a" : "b", std::to_string(n % 3)));
  for (const char* tag : {"0", "1", "2"}) {
    const Slice slice = queue.take(1);
    EXPECT_EQ(slice.items.size(), 10U);
    for (const Slice::Entry& item : slice.items) EXPECT_TRUE(item.task->key == signature_of("a", tag)->key);
  }
  EXPECT_TRUE(queue.empty());
}

TEST(FairQueue, ARequestWithARareTagIsNotStarvedByItsClientsOthers) {
  FairQueue queue;
  for (int n = 0; n < 48; ++n) queue.push(signature_of(std::to_string(n % 24), "common"));
  const auto rare = signature_of("x", "rare");
  for (int n = 0; n < 64; ++n) queue.push(n == 8 ? rare : signature_of("x", "common"));
  for (int slices = 0; slices < 300 && rare->jobs_left() > 0; ++slices) {
    for (const Slice::Entry& item : queue.take(1).items)
      queue.push(signature_of(item.task->client, "common"));
  }
  EXPECT_EQ(rare->jobs_left(), 0U);
}

TEST(FairQueue, AClientGainsNothingByANewTagForEachRequest) {
  FairQueue queue;
  for (int n = 0; n < 3000; ++n) {
    queue.push(signature_of("many tags", std::to_string(n)));
    queue.push(signature_of("one tag", "same"));
  }
  const auto jobs = served(queue, 1000);
  EXPECT_NEAR(jobs.at("many tags") / jobs.at("one tag"), 1, 0.1);
}

TEST(FairQueue, ClientsGetEqualPartsHoweverTheySend) {
  FairQueue queue;
  queue.push(task_of("one request", 20'000));
  for (int n = 0; n < 5000; ++n) queue.push(task_of("many requests", 1));
  for (const std::size_t jobs : {3000, 20'000}) {
    for (const Curve curve : {Curve::bn254, Curve::bls12_381})
      queue.push(task_of("many flows", jobs, 2, curve));
  }
  for (const auto& [client, jobs] : served(queue, 300)) EXPECT_NEAR(jobs, 2800, 200) << client;
}

TEST(FairQueue, LowPriorityGetsAnEighth) {
  FairQueue queue;
  const auto low = task_of("low", 20'000);
  low->is_low_priority = true;
  queue.push(low);
  queue.push(task_of("normal", 20'000));
  const auto jobs = served(queue, 180);
  EXPECT_NEAR(jobs.at("normal") / jobs.at("low"), 8, 0.5);
}

TEST(FairQueue, AClientGainsNothingByRunningDry) {
  FairQueue queue;
  queue.push(task_of("steady", 20'000, 2, Curve::bls12_381));
  const auto jobs = served(queue, 200, [&] { queue.push(task_of("in bursts", 24)); });
  EXPECT_NEAR(jobs.at("in bursts") / jobs.at("steady"), 1, 0.1);
}

TEST(FairQueue, ASmallRequestIsNextAndDoesNotWaitForBulkInItsSlice) {
  FairQueue queue;
  for (int n = 0; n < 20; ++n) queue.push(task_of("same", 256));
  for (int round = 0; round < 10; ++round) {
    served(queue, 3);
    const auto small = task_of("same", 1);
    queue.push(small);
    const Slice slice = queue.take(1);
    ASSERT_EQ(slice.items.size(), 1U);
    EXPECT_EQ(slice.items[0].task, small);
  }
}

TEST(FairQueue, LittleWorkIsSpreadOverIdleThreads) {
  FairQueue queue;
  queue.push(task_of("a", 16));
  EXPECT_EQ(queue.take(2).items.size(), 8U);
  EXPECT_EQ(queue.take(1).items.size(), 8U);
  queue.push(task_of("a", 1));
  EXPECT_EQ(queue.take(2).items.at(0).part.pairs, 1U);
  EXPECT_EQ(queue.take(1).items.at(0).part.first_pair, 1U);
  EXPECT_TRUE(queue.empty());
}

TEST(FairQueue, EveryPairLeavesOnceInSlicesOfBoundedWork) {
  for (const std::size_t idle_workers : {1, 2, 7, 64}) {
    for (const std::size_t pairs : {0, 1, 3, 90, 101, 5000}) {
      FairQueue queue;
      queue.push(task_of("a", 5, pairs));
      const auto dropped = task_of("b", 1000);
      queue.push(dropped);
      std::vector<std::size_t> next_pair(5);
      for (int slices = 0; !queue.empty(); ++slices) {
        const Slice slice = queue.take(idle_workers);
        EXPECT_LE(slice.work, 2 * dropped->slice_work() + kCostModel.nanoseconds(4));
        for (const auto& [task, part, work] : slice.items) {
          EXPECT_TRUE(task != dropped || slices < 3);
          if (task != dropped)
            EXPECT_EQ(std::exchange(next_pair[part.job], part.first_pair + part.pairs), part.first_pair);
        }
        if (slices >= 2) queue.remove(*dropped);
      }
      EXPECT_THAT(next_pair, testing::Each(pairs));
    }
  }
}

TEST(FairQueue, ClientsGetEqualPartsOfTheTimeThatTheyReallyTake) {
  FairQueue queue;
  const std::map<std::string, double> real_cost{{"cheap", 0.25}, {"honest", 1}, {"bad", 5}};
  for (const auto& [client, cost] : real_cost) queue.push(task_of(client, 50'000));
  std::map<std::string, double> spent;
  for (int slices = 0; slices < 600; ++slices) {
    const Slice slice = queue.take(1);
    for (const Slice::Entry& item : slice.items) {
      const double time = real_cost.at(item.task->client) * static_cast<double>(item.work);
      queue.correct({&item, 1}, static_cast<std::size_t>(time));
      spent[item.task->client] += time;
    }
  }
  EXPECT_NEAR(spent["bad"] / spent["honest"], 1, 0.1);
  EXPECT_NEAR(spent["cheap"] / spent["honest"], 1, 0.1);
}

TEST(FairQueue, ACallThatPausesGetsOnePartLikeAnyClient) {
  constexpr std::size_t kQuantum = 1'000'000;
  constexpr int kQuantums = 2000;
  for (const bool is_low_priority : {false, true}) {
    FairQueue queue;
    FairQueue::Paused call{is_low_priority, 0};
    for (int idle = 0; idle < kQuantums; ++idle) {
      queue.charge(call, kQuantum);
      EXPECT_TRUE(queue.take_before(call).items.empty());
    }
    for (const char* client : {"a", "b"}) queue.push(task_of(client, 100'000));
    double others = 0;
    for (int elapsed = 0; elapsed < kQuantums; ++elapsed) {
      queue.charge(call, kQuantum);
      while (const std::size_t work = queue.take_before(call).work) others += static_cast<double>(work);
    }
    EXPECT_NEAR(others / (kQuantums * kQuantum) / (is_low_priority ? 8 : 1), 2, 0.1);
  }
}

TEST(Task, ThrowsWhatOneOfItsPartsMet) {
  const auto task = task_of("a", 2);
  const Part first = task->cut(-1, -1);
  const Part second = task->cut(-1, -1);
  EXPECT_FALSE(task->fail(second, std::make_exception_ptr(std::bad_alloc())));
  EXPECT_TRUE(task->settle(first, Gt::one(Curve::bn254).encode()));
  EXPECT_THROW(static_cast<void>(task->answers()), std::bad_alloc);
}

TEST(Budget, GreedyClientsLeaveRoomForANewcomer) {
  std::size_t used = 0;
  Budget budget(1200, [&](std::size_t amount) { used = amount; });
  std::map<std::string, std::vector<Budget::Lease>> leases;
  const auto grab = [&](const std::string& client, AdmissionClass reach) {
    while (Budget::Lease lease = budget.lend(client, 1, reach)) leases[client].push_back(std::move(lease));
    return leases[client].size();
  };
  EXPECT_EQ(grab("a", AdmissionClass::low_priority), 300U);
  EXPECT_EQ(grab("a", AdmissionClass::ordinary), 450U);
  EXPECT_EQ(grab("a", AdmissionClass::small), 600U);
  EXPECT_EQ(grab("b", AdmissionClass::small), 300U);
  // As its leases end, the first cannot take them again until the two are level.
  for (int turn = 0; turn < 1000; ++turn) {
    leases["a"].pop_back();
    grab("b", AdmissionClass::small);
    grab("a", AdmissionClass::small);
    leases["b"].pop_back();
    grab("a", AdmissionClass::small);
    grab("b", AdmissionClass::small);
  }
  EXPECT_NEAR(leases["a"].size(), 400, 2);
  EXPECT_NEAR(leases["b"].size(), 400, 2);
  leases.clear();
  EXPECT_EQ(used, 0U);
}

}  // namespace
}  // namespace pairlane::service
