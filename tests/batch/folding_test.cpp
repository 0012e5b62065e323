// The engine under the verifiers: its sums, its verdicts, and the work that it saves.
#include <deque>
#include <random>
#include <set>

#include "batch/api/calls.hpp"
#include "batch/folding/weights.hpp"
#include "batch/points/sums.hpp"
#include "tests/batch/fixtures.hpp"
#include "tests/support/samples.hpp"

namespace pairlane::test {
namespace {

using core::Scalar256;
using detail::Access;
using std::size_t;
using Strings = std::vector<std::string>;

class Sums : public CurveTest {
 protected:
  // Term k of a sum is of one of -2G to 2G, so infinity, equal and opposite points meet all the time.
  template <Group kGroup>
  void expect_sums(const std::vector<size_t>& lengths, const std::function<Scalar256()>& scalar) {
    using P = Point<kGroup>;
    const core::Modulus<4>& r = *engine.context().curve.scalars;
    const P g = P::generator(curve);
    const std::vector<P> points{-(g + g), -g, P::infinity(curve), g, g + g};
    const detail::Context context = engine.context();
    detail::Arena arena;
    detail::WeightedSums sums(context, kGroup, arena);
    std::deque<P> copies;  // or neighbours that are one point would be merged
    std::vector<detail::PointRef> results;
    std::vector<Scalar256> logarithms(lengths.size());
    for (size_t k = 0; k < lengths.size(); ++k) {
      for (size_t n = 0; n < lengths[k]; ++n) {
        const size_t which = random() % points.size();
        const Scalar256 weight = scalar();
        sums.add({Access::words(copies.emplace_back(points[which])).data(), kGroup}, weight);
        logarithms[k] = r.add(logarithms[k], r.multiply(r.from_signed(static_cast<int>(which) - 2), weight));
      }
      results.push_back(sums.close());
    }
    sums.compute_var();
    for (size_t k = 0; k < lengths.size(); ++k)
      EXPECT_EQ(text(Access::make<P>(curve, words_of(context.curve, results[k]))),
                text(g.multiply(logarithms[k].big_endian())))
          << lengths[k];
  }

  std::mt19937_64 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

// Each method, every width of window, and lone sums that are and are not cut across the lanes.
TEST_P(Sums, AreRightOnBothSidesOfEveryThreshold) {
  const auto word = [&] { return Scalar256{random()}; };
  const size_t lanes = engine.lanes();
  expect_sums<Group::g1>({0, 1, 2, 3, 24, 33, 47, 48, 49, 50, 90}, word);
  for (const size_t length : {2 * lanes - 1, 2 * lanes, 2 * lanes + 1})
    expect_sums<Group::g1>({length}, word);
  expect_sums<Group::g1>({200 * lanes}, [&] { return Scalar256{random() >> 44}; });
  expect_sums<Group::g1>({500 * lanes}, [&] { return Scalar256{random() >> 51}; });
  expect_sums<Group::g2>({1, 5, 49}, [&] { return Scalar256{random() >> 40}; });
}

TEST_P(Sums, TakeScalarsOfEveryLength) {
  const Scalar256 r = engine.context().curve.scalars->value;
  const std::vector<Scalar256> edges{
      {}, {1}, {2}, {8}, {~0ULL}, {0, 1}, {0x8888888888888888}, {~0ULL, ~0ULL}, r - Scalar256{1}};
  size_t next = 0;
  const auto edge = [&] { return edges[next++ % edges.size()]; };
  expect_sums<Group::g1>({1, 1, 1, 1, 1, 1, 1, 1, 1, 9}, edge);
  expect_sums<Group::g1>(std::vector<size_t>(engine.lanes(), 60), edge);
  expect_sums<Group::g2>({9}, edge);
}

PAIRLANE_TEST_ON(Sums, every_verifying_backend());

Strings expected_of(size_t count, const std::function<int(size_t)>& offset) {
  Strings expected;
  for (size_t k = 0; k < count; ++k) expected.push_back(text(offset(k) == 0));
  return expected;
}

int one_cancelling_pair(size_t k) { return k == 2 ? 1 : (k == 17 ? -1 : 0); }

using Folds = CurveTest;

TEST_P(Folds, FindTwoItemsThatCancel) {
  for (const char* workload :
       curve == Curve::bn254 ? std::vector{"groth16-bn254"} : std::vector{"bls", "kzg"}) {
    const Samples samples(workload, 19, one_cancelling_pair);
    EXPECT_EQ(texts(samples.verify(engine.context(), samples.rows, Weights::bits64)),
              expected_of(19, one_cancelling_pair))
        << workload;
  }
}

// The engine trusts no verifier to have found an item's faults. Each product here but one is 1.
TEST_P(Folds, HoldOnlyForEquationsOfValidPoints) {
  using detail::PointState;
  using detail::Verdict;
  const detail::Context context = engine.context();
  const G1 infinity = G1::infinity(curve);
  const ByteVector good_q = q(1).encode();
  const ByteVector bad_q = known_point(curve, Group::g2, "G2 valid point plus");
  for (const Weights weights : {Weights::none, Weights::bits64}) {
    detail::Arena arena;
    PointState valid_p = PointState::from_valid({Access::words(infinity).data(), Group::g1});
    PointState untested_p{.point = valid_p.point, .tested = detail::Tested::curve};
    PointState finite_p = PointState::from_valid(detail::generator(context.curve, Group::g1));
    std::vector<PointState> qs{PointState::from_bytes(good_q), PointState::from_bytes(bad_q),
                               PointState::from_bytes({})};
    check_curve(context, Group::g2, Encoding::standard, qs, arena);
    PointState undecoded_q = PointState::from_bytes(good_q);

    const std::pair<std::vector<detail::Term>, Verdict> cases[] = {
        {{}, Verdict::invalid},
        {{{&untested_p, qs.data()}}, Verdict::invalid},
        {{{&valid_p, &undecoded_q}}, Verdict::invalid},
        {{{&valid_p, qs.data()}, {&valid_p, &qs[1]}}, Verdict::invalid},
        {{{&valid_p, &qs[2]}}, Verdict::invalid},
        {{{&finite_p, qs.data()}}, Verdict::fails},
        {{{&valid_p, qs.data()}}, Verdict::holds}};
    detail::Equations equations;
    std::vector<Verdict> expected;
    for (size_t k = 0; k < 20; ++k) {
      const auto& [terms, verdict] = cases[std::min(k, std::size(cases) - 1)];
      equations.add(terms);
      expected.push_back(verdict);
    }
    EXPECT_EQ(decide(context, equations, weights, arena), expected);
  }
}

PAIRLANE_TEST_ON(Folds, every_verifying_backend());

// Each job's errors too, though bad points share lanes, sums and accumulators with good ones.
using RandomizedChecks = CurveTest;

TEST_P(RandomizedChecks, GiveWhatExactOnesDo) {
  const std::vector<KnownAnswer> known = known_answers(info(curve).name, "check");
  std::vector<std::vector<Pair>> lists;
  const Engine two_threads({.threads = 2});
  // Once, most points stand alone. Five times over, every point is shared.
  for (const size_t copies : {1, 5}) {
    while (lists.size() < copies * known.size())
      lists.push_back(as_pairs(known[lists.size() % known.size()].points));
    const std::vector<Job> jobs = as_jobs(lists);
    EXPECT_EQ(two_threads.check_randomized(curve, jobs), two_threads.check(curve, jobs));
  }
}

PAIRLANE_TEST_ON(RandomizedChecks,
                 (std::vector<Setting>{
                     {Curve::bn254, "auto"}, {Curve::bls12_381, "auto"}, {curves()[2].curve, "auto"}}));

// The work of one call, on the best backend of this CPU.
struct Work {
  size_t walked, prepared, final_exponentiations, g1_tests, g2_tests, hashes;
};

class Workload : public testing::TestWithParam<const char*> {
 protected:
  static inline Work work;
  static inline const core::PairingOps* real;

  Work measure(const Samples& samples, std::span<const Samples::Row> rows, const Strings& expected,
               Weights weights = Weights::bits64) {
    const core::CurveSpec& spec = detail::spec_of(samples.curve);
    real = detail::choose_route(spec, "auto", {}).wide;
    core::PairingOps ops = *real;
    ops.miller = [](std::span<const core::Strand> strands, core::LoopPart part, core::Scratch scratch) {
      for (const core::Strand& strand : strands) {
        work.walked += strand.walked.size();
        work.prepared += strand.prepared.size();
      }
      real->miller(strands, part, scratch);
    };
    ops.final_exponentiation = [](std::span<core::Word* const> values) {
      work.final_exponentiations += values.size();
      real->final_exponentiation(values);
    };
    if (samples.curve == Curve::bls12_381) {
      ops.g1.check_subgroup = [](std::span<const core::PointCheck> points) {
        work.g1_tests += points.size();
        real->g1.check_subgroup(points);
      };
      ops.g2.check_subgroup = [](std::span<const core::PointCheck> points) {
        work.g2_tests += points.size();
        real->g2.check_subgroup(points);
      };
      ops.g2.sum_into_subgroup = [](std::span<const core::Sum> sums) {
        work.hashes += sums.size();
        real->g2.sum_into_subgroup(sums);
      };
    }
    work = {};
    EXPECT_EQ(
        texts(samples.verify({spec, detail::Route::only(ops), detail::Comparing::allowed}, rows, weights)),
        expected);
    return work;
  }
};

// The false items of each case are swapped in from a second set of samples.
TEST_P(Workload, GivesEachItemItsOwnVerdict) {
  constexpr size_t kCount = 150;  // two levels of runs above a leaf, and the last of each cut short
  const Samples good(GetParam(), kCount, [](size_t) { return 0; });
  const Samples bad(GetParam(), kCount, [](size_t k) { return k % 2 == 0 ? 1 : -1; });
  const auto run = [&](size_t count, const std::set<size_t>& false_ones, Weights weights = Weights::bits64) {
    std::vector<Samples::Row> rows(count);
    for (size_t k = 0; k < count; ++k) rows[k] = (false_ones.contains(k) ? bad : good).rows[k];
    return measure(good, rows,
                   expected_of(count, [&](size_t k) { return static_cast<int>(false_ones.count(k)); }),
                   weights);
  };
  const size_t equations = good.workload == "groth16-commitment" ? 2 : 1;
  const Work clean = run(kCount, {});
  // Expensive folds are sampled first.
  EXPECT_LE(clean.final_exponentiations, good.workload == "check" ? 9U : 1U);
  EXPECT_LT(run(kCount, {70}).final_exponentiations, 40U);
  const Work searched = run(kCount, {0, 1, 63, 149});
  EXPECT_EQ(searched.g1_tests, clean.g1_tests);
  EXPECT_EQ(searched.hashes, clean.hashes);
  run(33, {15, 16, 32}, Weights::bits128);
  EXPECT_EQ(run(9, {4}, Weights::none).final_exponentiations, 9 * equations);
  for (const size_t count : {0, 1, 2, 5, 17}) run(count, {count - 1});

  const size_t many = 16 * std::max<size_t>(real->lanes, 4);
  const Work all_false = measure(bad, std::span(bad.rows).first(many), Strings(many, "false"));
  EXPECT_LE(all_false.final_exponentiations, many * equations + 9);
}

INSTANTIATE_TEST_SUITE_P(Each, Workload, testing::ValuesIn(kWorkloads));

TEST_F(Workload, MergesPairsThatShareAPointAndTestsEveryPoint) {
  constexpr size_t kCount = 24;
  const auto of = [&](const char* name) {
    const Samples samples(name, kCount, [](size_t) { return 0; });
    const Work done = measure(samples, samples.rows, Strings(kCount, "true"));
    return std::vector{done.walked, done.prepared, done.g1_tests, done.g2_tests, done.hashes};
  };
  // A hash is in G2 as it is made, and a proof's B is tested by its loop.
  EXPECT_THAT(of("bls"), testing::ElementsAre(kCount + 1, 0, kCount, kCount, kCount));
  EXPECT_THAT(of("bls-same-message"), testing::ElementsAre(2, 0, kCount, kCount, 1));
  EXPECT_THAT(of("bls-same-key"), testing::ElementsAre(2, 0, 1, kCount, kCount));
  EXPECT_THAT(of("groth16-bls12-381"), testing::ElementsAre(kCount, 3, 2 * kCount, 0, 0));
  EXPECT_THAT(of("kzg"), testing::ElementsAre(1, 1, 2 * kCount, 0, 0));
}

class DrawnWeights : public testing::Test {
 protected:
  const core::CurveSpec& curve = detail::spec_of(Curve::bls12_381);
};

// These bytes make both halves zero.
TEST_F(DrawnWeights, AreNeverZero) {
  for (const auto& [weights, half] : {std::pair(Weights::bits64, 4U), std::pair(Weights::bits128, 8U)}) {
    size_t calls = 0;
    const auto mostly_zeros = [&](std::span<std::uint8_t> bytes) {
      for (size_t k = 0; k < bytes.size(); ++k) bytes[k] = k % half == half - 1 ? 0x80 : 0;
      if (++calls % 2 == 0) bytes.front() = 1;
    };
    EXPECT_THAT(detail::draw_weights(*curve.scalars, 3, weights, mostly_zeros),
                testing::ElementsAre(Scalar256{1}, Scalar256{1}, Scalar256{1}));
    EXPECT_EQ(calls, 6U);
  }
}

TEST_F(DrawnWeights, AreFreshAndFillBothHalves) {
  for (const auto& [weights, bits] : {std::pair(Weights::bits64, 32U), std::pair(Weights::bits128, 64U)}) {
    std::set<Scalar256> seen;
    for (int call = 0; call < 4; ++call)
      std::ranges::copy(detail::draw_weights(*curve.scalars, 50, weights), std::inserter(seen, seen.end()));
    EXPECT_EQ(seen.size(), 200U);
    for (const size_t half : {0, 1}) {
      std::set<std::pair<size_t, bool>> values;
      for (const Scalar256& weight : seen) {
        const core::SplitScalar split = detail::split_var(curve, Group::g1, weight);
        EXPECT_LE(split.bits[half], bits);
        for (size_t bit = 0; bit < bits; ++bit) values.emplace(bit, (split.part[half] >> bit & 1) != 0);
      }
      EXPECT_EQ(values.size(), 2 * bits);
    }
  }
}

}  // namespace
}  // namespace pairlane::test
