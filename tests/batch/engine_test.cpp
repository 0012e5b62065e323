// The engine inside a host: options, threads, forks, limits and faulty backends.
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <thread>

#include "batch/api/generate.hpp"
#include "tests/batch/fixtures.hpp"
#include "tests/support/samples.hpp"

namespace pairlane::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr Curve kCurve = Curve::bn254;

std::vector<ByteVector> true_checks(std::size_t count, std::size_t pairs, std::uint64_t seed = 1) {
  return detail::generate_jobs(Engine({.threads = 1}), kCurve, seed, 0, count, pairs);
}

std::ptrdiff_t thread_count() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"),
                       std::filesystem::directory_iterator());
}

TEST(Engine, RefusesOptionsThatItCannotHonour) {
  EXPECT_THAT([] { Engine({.backend = "avx3"}); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("portable")));
  EXPECT_THROW(Engine({.threads = 1025}), std::invalid_argument);
  EXPECT_GE(Engine().threads(), 1);
  EXPECT_EQ(Engine({.threads = 3}).threads(), 3);
}

TEST(Engine, EveryCallWorksThroughThePublicInterface) {
  const Engine engine({.threads = 2, .cache_bytes = 1 << 20});
  const ByteVector p_bytes = G1::generator(kCurve).multiply(5).encode();
  const ByteVector q_bytes = G2::generator(kCurve).multiply(7).encode();
  const G1 p = engine.decode_g1(kCurve, std::vector<Bytes>{p_bytes}).front().value();
  const G2 q = engine.decode_g2(kCurve, std::vector<Bytes>{q_bytes}).front().value();
  const PreparedG2 prepared = engine.prepare({&q, 1}).front();
  const std::vector<Pair> pairs = {{p_bytes, q_bytes}, {p, q}, {p, prepared}};
  const Gt base = pair(G1::generator(kCurve), G2::generator(kCurve));
  for (int call = 0; call < 4; ++call) {
    EXPECT_THAT(texts(engine.pair(kCurve, pairs)), Each(text(base.power(35))));
    EXPECT_THAT(texts(engine.product(kCurve, std::vector<Job>{pairs})), ElementsAre(text(base.power(105))));
    EXPECT_THAT(texts(engine.check(kCurve, std::vector<Job>{pairs, {}})), ElementsAre("false", "true"));
  }
  EXPECT_THAT(engine.prepare(std::span<const G2>()), testing::IsEmpty());
}

TEST(Engine, AResultWithNoValueSaysWhy) {
  const ByteVector calldata(5);
  const Result<bool> result = check(kCurve, Job::packed(calldata));
  EXPECT_FALSE(result.value_or(false));
  EXPECT_THAT([&] { (void)result.value(); }, ThrowsMessage<std::runtime_error>(HasSubstr("5 bytes")));
}

template <class T>
constexpr bool kPacks = requires {
  Job::packed(std::declval<T>());
};

TEST(Engine, NoViewIsMadeOfATemporaryOwner) {
  EXPECT_FALSE((std::convertible_to<G1, G1View> || std::convertible_to<ByteVector, G1View>));
  EXPECT_FALSE((std::convertible_to<G2, G2View> || std::convertible_to<PreparedG2, G2View>));
  EXPECT_FALSE((std::convertible_to<std::array<std::uint8_t, 128>, G2View>));
  EXPECT_FALSE((std::convertible_to<decltype(std::declval<Result<G1>>().value()), G1View>));
  EXPECT_FALSE((std::convertible_to<std::vector<Pair>, Job> || kPacks<ByteVector>));
  EXPECT_TRUE((std::convertible_to<Bytes, G1View> && std::convertible_to<std::span<Pair>, Job>));
  EXPECT_TRUE(kPacks<Bytes> && kPacks<const ByteVector&>);
}

// The handler is registered first, so it runs after every destructor of the library's.
TEST(Engine, WorksWhileTheProcessExits) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  static constexpr auto kWorks = [] {
    return pair(G1::generator(kCurve), G2::generator(kCurve)).power(info(kCurve).order).is_one();
  };
  EXPECT_EXIT(std::exit(std::atexit([] { _exit(kWorks() ? 7 : 1); }) + (kWorks() ? 0 : 1)),
              testing::ExitedWithCode(7), "");
}

TEST(Engine, NoHintLeadsToABrokenCurve) {
  const ByteVector p(64);
  const ByteVector q(info(Curve::eta3_509).g2_bytes);
  const Pair pairs[] = {{p, q}};
  EXPECT_THAT(check(kCurve, pairs).error().message, testing::EndsWith("256 bytes, not 128"));
}

TEST(Engine, ABudgetOfOneStartsNoThread) {
  const std::vector<ByteVector> jobs = true_checks(300, 2);
  const std::ptrdiff_t before = thread_count();
  const Engine one({.threads = 1});
  EXPECT_THAT(texts(one.check(kCurve, packed(jobs))), Each("true"));
  EXPECT_LE(thread_count(), before);
  const Engine three({.threads = 3});
  EXPECT_THAT(texts(three.check(kCurve, packed(jobs))), Each("true"));
  EXPECT_THAT(thread_count(), testing::AllOf(testing::Ge(3), testing::Le(before + 2)));
}

TEST(Engine, AnswersDoNotDependOnThreadsOrCallers) {
  std::vector<ByteVector> jobs = true_checks(70, 1);
  for (const std::size_t pairs : {2, 5, 300}) jobs.push_back(true_checks(1, pairs + 1, pairs).front());
  for (ByteVector& job : std::span(jobs).last(3)) job.resize(job.size() - 192);
  jobs[17][100] ^= 1;
  const std::vector<Result<Gt>> expected = Engine({.threads = 1}).product(kCurve, packed(jobs));

  for (const unsigned threads : {1U, 2U, 7U}) {
    const Engine engine({.threads = threads, .cache_bytes = 300'000});
    std::vector<std::jthread> callers(4);
    for (std::jthread& caller : callers) {
      caller =
          std::jthread([&] { EXPECT_TRUE(engine.product(kCurve, packed(jobs)) == expected) << threads; });
    }
  }
}

TEST(Engine, FewerEtaJobsThanThreadsGetTheKnownAnswers) {
  for (const Curve curve : {Curve::eta2_1223, Curve::eta3_509}) {
    for (const unsigned threads : {2, 3, 16}) {
      const Engine engine({.threads = threads});
      for (const KnownAnswer& known : known_answers(info(curve).name, "product")) {
        const std::vector<std::vector<Pair>> lists(threads / 2, as_pairs(known.points));
        EXPECT_THAT(texts(engine.product(curve, as_jobs(lists))), Each(known.expected)) << known.label;
      }
    }
  }
}

TEST(Engine, CallersShareItsThreadsAndCacheToVerify) {
  const Engine engine({.threads = 3, .cache_bytes = 100'000});
  std::vector<std::string> expected(40, "true");
  expected[23] = "false";
  for (const char* workload : kWorkloads) {
    const Samples samples(workload, expected.size(), [](std::size_t k) { return k == 23 ? 1 : 0; });
    const detail::Context context = detail::Access::context(engine, detail::spec_of(samples.curve));
    std::vector<std::jthread> callers(3);
    for (std::jthread& caller : callers) {
      caller = std::jthread([&] {
        EXPECT_EQ(texts(samples.verify(context, samples.rows, Weights::bits64)), expected) << workload;
      });
    }
  }
}

TEST(Engine, WorksInAForkedChild) {
  const std::vector<ByteVector> jobs = true_checks(100, 2);
  auto engine = std::make_unique<Engine>(Options{.threads = 3});
  const std::vector<Result<bool>> expected = engine->check(kCurve, packed(jobs));
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    const bool same = engine->check(kCurve, packed(jobs)) == expected;
    engine.reset();
    _exit(same ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
  EXPECT_THAT(texts(engine->check(kCurve, packed(jobs))), Each("true"));
}

TEST(Engine, AJobMayReachTheLimitButNotPassIt) {
  const G1 p = G1::generator(kCurve);
  const G2 q = G2::generator(kCurve);
  const std::vector<Pair> pairs(kMaxPairsPerJob + 1, {p, q});
  const std::vector<Job> jobs = {pairs, std::span(pairs).first(kMaxPairsPerJob)};
  EXPECT_THAT(texts(Engine().product(kCurve, jobs)),
              ElementsAre("error:too_large", text(pair(p, q).power(kMaxPairsPerJob))));
}

// A curve whose first backend has a final exponentiation that does nothing.
class FaultyBackend : public testing::Test {
 protected:
  FaultyBackend() { spec.backends = list; }

  static const core::PairingOps& sound() { return detail::spec_of(kCurve).backends.back().ops(); }
  static const core::PairingOps& faulty() {
    static core::PairingOps ops = sound();
    ops.final_exponentiation = [](std::span<core::Word* const>) {};
    return ops;
  }

  const core::Backend list[2] = {{"faulty", core::Shape::vertical, core::Feature::none, faulty, 1},
                                 {"sound", core::Shape::scalar, core::Feature::none, sound, 1}};
  core::CurveSpec spec = detail::spec_of(kCurve);
  std::vector<std::string> warnings;
  const detail::Warn warn = [this](std::string_view message) { warnings.emplace_back(message); };
};

TEST_F(FaultyBackend, AutoSkipsItWithOneWarning) {
  for (int call = 0; call < 2; ++call) EXPECT_EQ(detail::choose_route(spec, "auto", warn).wide, &sound());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("faulty failed its self-test")));
}

TEST_F(FaultyBackend, ByNameItIsAnError) {
  EXPECT_THAT([&] { detail::choose_route(spec, "faulty", warn); },
              ThrowsMessage<std::runtime_error>(HasSubstr("self-test")));
}

TEST_F(FaultyBackend, WithNoOtherNothingIsComputed) {
  spec.backends = spec.backends.first(1);
  EXPECT_THROW(detail::choose_route(spec, "auto", warn), std::runtime_error);
}

}  // namespace
}  // namespace pairlane::test
