// The scheduler's queue, with no threads and no clock.
#include "batch/schedule/fair_queue.hpp"

#include <gmock/gmock.h>

#include <map>

#include "batch/embed.hpp"

namespace pairlane::detail {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)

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

// Takes a slice, which then lasts as long as was forecast.
JobSlice run_next(FairQueue& queue, std::size_t idle_cores = 1) {
  const std::shared_ptr<JobSlice> slice = queue.take({idle_cores, idle_cores});
  queue.charge(*slice, std::chrono::nanoseconds(slice->work));
  for (const JobSlice::Entry& item : slice->items) item.task->free_room(item.part);
  return *slice;
}

// One signature of that many messages, which takes 0.13 ms for each.
std::shared_ptr<Task> aggregate_of(const std::string& client, std::size_t messages, std::size_t count = 1) {
  const bls::Item item(std::vector<bls::Signed>(messages, {{Bytes()}, {}}), {});
  return task_of(client, detail::parameters_of(bls::Suite{}, Weights::bits64), item, count);
}

// Plays one core, stint by stint. Each client sends a request again when it is answered, and really takes its
// `cost` times the forecast. Returns the clients' parts of the time.
std::map<std::string, double> share_a_core(const std::vector<std::function<std::shared_ptr<Task>()>>& senders,
                                           std::map<std::string, double> cost = {}) {
  using std::chrono::nanoseconds;
  FairQueue queue;
  std::map<const Task*, std::size_t> sender_of;
  const auto send = [&](std::size_t sender) {
    const auto task = senders[sender]();
    sender_of[task.get()] = sender;
    queue.push(task);
  };
  for (std::size_t sender = 0; sender < senders.size(); ++sender) send(sender);

  constexpr double kAll = 20e9;
  std::map<std::string, double> parts;
  std::map<std::shared_ptr<JobSlice>, nanoseconds> left;
  std::shared_ptr<JobSlice> slice;
  for (nanoseconds now{}; static_cast<double>(now.count()) < kAll;) {
    if (!slice) slice = queue.take({}, [](const std::string&) { return true; });
    const JobSlice::Entry& last = slice->items.back();
    const double factor = cost.try_emplace(last.task->client, 1).first->second;
    left.try_emplace(slice, static_cast<std::int64_t>(factor * static_cast<double>(slice->work)));
    const nanoseconds stint = std::min(left[slice], kStint);
    queue.charge(*slice, stint);
    now += stint;
    parts[last.task->client] += static_cast<double>(stint.count()) / kAll;
    left[slice] -= stint;
    if (left[slice].count() == 0) {
      for (const auto& [task, part, work] : slice->items) {
        task->free_room(part);
        if (task->fail(part, nullptr)) send(sender_of.at(task.get()));
      }
      left.erase(std::exchange(slice, nullptr));
    } else if (queue.has_earlier_turn_than(*slice)) {
      queue.pause(std::exchange(slice, nullptr));
    } else {
      queue.go_on(*slice);
    }
  }
  return parts;
}

std::shared_ptr<Task> at_low_priority(std::shared_ptr<Task> task) {
  task->is_low_priority = true;
  return task;
}

// The jobs that each client gets in some slices.
std::map<std::string, double> served(
    FairQueue& queue, int slices, const std::function<void()>& between = [] {}) {
  std::map<std::string, double> jobs;
  for (; slices > 0; --slices, between()) {
    for (const JobSlice::Entry& item : run_next(queue).items) ++jobs[item.task->client];
  }
  return jobs;
}

TEST(FairQueue, FillsASliceAcrossClientsButNotAcrossBatchKeys) {
  FairQueue queue;
  for (int client = 0; client < 100; ++client)
    queue.push(task_of(std::to_string(client), 1, 2, client % 2 == 0 ? Curve::bn254 : Curve::bls12_381));
  for (const Curve curve : {Curve::bn254, Curve::bls12_381}) {
    const JobSlice slice = run_next(queue);
    EXPECT_EQ(slice.items.size(), 28U);
    for (const JobSlice::Entry& item : slice.items) EXPECT_EQ(item.task->key.curve, curve);
  }
}

TEST(FairQueue, ASliceHasOneSetOfParametersHoweverTheyAreMixed) {
  FairQueue queue;
  for (int n = 0; n < 30; ++n) queue.push(signature_of(n < 15 ? "a" : "b", std::to_string(n % 3)));
  for (const char* tag : {"0", "1", "2"}) {
    const JobSlice slice = run_next(queue);
    EXPECT_EQ(slice.items.size(), 10U);
    for (const JobSlice::Entry& item : slice.items)
      EXPECT_TRUE(item.task->key == signature_of("a", tag)->key);
  }
  EXPECT_TRUE(queue.empty());
}

TEST(FairQueue, ARequestWithARareTagIsNotStarvedByItsClientsOthers) {
  FairQueue queue;
  for (int n = 0; n < 48; ++n) queue.push(signature_of(std::to_string(n % 24), "common"));
  const auto rare = signature_of("x", "rare");
  for (int n = 0; n < 64; ++n) queue.push(n == 8 ? rare : signature_of("x", "common"));
  for (int slices = 0; slices < 300 && rare->jobs_left() > 0; ++slices) {
    for (const JobSlice::Entry& item : run_next(queue).items)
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
    const JobSlice slice = run_next(queue);
    ASSERT_EQ(slice.items.size(), 1U);
    EXPECT_EQ(slice.items[0].task, small);
  }
}

TEST(FairQueue, LittleWorkIsSpreadOverIdleThreads) {
  FairQueue queue;
  queue.push(task_of("a", 16));
  EXPECT_EQ(run_next(queue, 2).items.size(), 8U);
  EXPECT_EQ(run_next(queue).items.size(), 8U);
  queue.push(task_of("a", 1));
  EXPECT_EQ(run_next(queue, 2).items.at(0).part.pairs, 1U);
  EXPECT_EQ(run_next(queue).items.at(0).part.first_pair, 1U);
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
        const JobSlice slice = run_next(queue, idle_workers);
        EXPECT_LE(slice.work, 2 * dropped->slice_work() + kCostModel.nanoseconds(4));
        for (const auto& [task, part, work] : slice.items) {
          EXPECT_TRUE(task != dropped || slices < 3);
          if (task == dropped) continue;
          EXPECT_EQ(std::exchange(next_pair[part.job], part.first_pair + part.pairs), part.first_pair);
        }
        if (slices >= 2) queue.remove(*dropped);
      }
      EXPECT_THAT(next_pair, testing::Each(pairs));
    }
  }
}

TEST(FairQueue, ClientsGetEqualPartsOfTheTimeThatTheyReallyTake) {
  const auto parts = share_a_core(
      {[] { return task_of("cheap", 1000); }, [] { return task_of("honest", 1000, 2, Curve::bls12_381); },
       [] { return aggregate_of("bad", 1, 1000); }},
      {{"cheap", 0.25}, {"bad", 5}});
  EXPECT_EQ(parts.size(), 3U);
  for (const auto& [client, part] : parts) EXPECT_NEAR(part, 1.0 / 3, 0.02) << client;
}

TEST(FairQueue, ALongItemGetsItsPartBesideShortJobsAndOtherLongItems) {
  const auto checks = [] { return task_of("b", 1000); };
  const auto low = [] { return at_low_priority(aggregate_of("c", 131)); };
  const auto parts = share_a_core({[] { return aggregate_of("a", 1310); }, checks, checks, low, low, low});
  EXPECT_NEAR(parts.at("a"), 8.0 / 17, 0.01);
  EXPECT_NEAR(parts.at("b"), 8.0 / 17, 0.01);
  EXPECT_NEAR(parts.at("c"), 1.0 / 17, 0.01);
}

TEST(FairQueue, AClientKeepsItsDebtWhileAnotherRunsAlone) {
  const auto parts = share_a_core(
      {[] { return aggregate_of("long", 20'000); }, [] { return at_low_priority(task_of("low", 10)); }});
  EXPECT_NEAR(parts.at("low"), 1.0 / 9, 0.01);
}

TEST(FairQueue, AFewJobsShareNoFoldWithABacklogOrALongItem) {
  for (const auto& [messages, count] : {std::pair(1, 300), std::pair(300, 1)}) {
    for (const bool is_first : {false, true}) {
      FairQueue queue;
      if (is_first) queue.push(aggregate_of("single", 1));
      for (int n = 0; n < count; ++n) queue.push(aggregate_of("bulk", messages));
      if (!is_first) queue.push(aggregate_of("single", 1));
      while (!queue.empty()) EXPECT_EQ(run_next(queue).shares.size(), 1U);
    }
  }
}

TEST(FairQueue, AFoldGrowsOnlyWhileEveryCoreHasAsMuch) {
  for (const auto& [cores, jobs] : {std::pair(1U, 256U), std::pair(8U, 128U), std::pair(64U, 32U)}) {
    FairQueue queue;
    queue.push(aggregate_of("a", 1, 1024));
    EXPECT_EQ(queue.take({1, cores})->items.size(), jobs);
  }
}

TEST(FairQueue, TasksWaitForParametersThatAreBeingPrepared) {
  FairQueue queue;
  const auto waiting = signature_of("a", "held");
  const auto other = signature_of("b", "free");
  queue.push(waiting);
  queue.push(other);
  queue.hold(waiting->key);
  EXPECT_EQ(run_next(queue).items.at(0).task, other);
  EXPECT_EQ(queue.take({}), nullptr);
  const Preparation made{std::make_shared<PreparedProtocol>(), nullptr};
  queue.release(waiting->key, made);
  EXPECT_EQ(run_next(queue).items.at(0).task->preparation.prepared, made.prepared);
}

TEST(FairQueue, AFlowThatWaitedForItsKeyDoesNotThenTakeEveryTurn) {
  FairQueue queue;
  const auto waiting = aggregate_of("a", 1, 10'000);
  queue.push(waiting);
  queue.hold(waiting->key);
  queue.push(task_of("b", 10'000));
  for (int slice = 0; slice < 100; ++slice) run_next(queue);
  queue.release(waiting->key, {std::make_shared<PreparedProtocol>(), nullptr});
  queue.push(task_of("c", 1, 2, Curve::bls12_381));
  const auto next_client = [&] { return run_next(queue).items.at(0).task->client; };
  EXPECT_THAT((std::array{next_client(), next_client(), next_client()}), testing::Contains("c"));
}

TEST(FairQueue, ARequestComputesNoMoreAtOnceThanItsMemoryHolds) {
  FairQueue queue;
  const auto task = aggregate_of("a", 30'000, 3);
  EXPECT_EQ(task->limit_working_bytes(100'000'000), 100'000'000U);
  queue.push(task);
  const auto first = queue.take({16, 16});
  EXPECT_NE(queue.take({15, 16}), nullptr);
  EXPECT_EQ(queue.take({14, 16}), nullptr);
  task->free_room(first->items.at(0).part);
  EXPECT_NE(queue.take({15, 16}), nullptr);
}

TEST(Task, ThrowsWhatOneOfItsPartsMet) {
  const auto task = task_of("a", 2);
  const Part first = task->cut(-1, -1);
  const Part second = task->cut(-1, -1);
  EXPECT_FALSE(task->fail(second, std::make_exception_ptr(std::bad_alloc())));
  EXPECT_TRUE(task->settle(first, Gt::one(Curve::bn254).encode()));
  EXPECT_THROW(static_cast<void>(task->answers()), std::bad_alloc);
}

TEST(Suspects, AreForgottenInTime) {
  Suspects suspects;
  const Clock::time_point start;
  suspects.add("a", start);
  suspects.add("b", start + 9s);
  EXPECT_TRUE(suspects.has("a", start + 9s));
  EXPECT_FALSE(suspects.has("c", start + 9s));
  suspects.add("c", start + 11s);
  EXPECT_FALSE(suspects.has("a", start + 11s));
  EXPECT_TRUE(suspects.has("b", start + 11s));
}

}  // namespace
}  // namespace pairlane::detail
