// The answers of the PARI/GP oracle, by every road through the planner.
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

class KnownAnswers : public CurveTest {
 protected:
  void read(std::string_view kind, std::size_t copies = 1) {
    answers = known_answers(info(curve).name, kind);
    for (std::size_t copy = 0; copy < copies; ++copy) {
      for (const KnownAnswer& answer : answers) {
        lists.push_back(as_pairs(answer.points));
        expected.push_back(answer.expected);
      }
    }
  }

  std::vector<KnownAnswer> answers;
  std::vector<std::vector<Pair>> lists;
  std::vector<std::string> expected;
};

TEST_P(KnownAnswers, Pairings) {
  read("pair");
  std::vector<Pair> pairs;
  pairs.reserve(lists.size());
  for (const std::vector<Pair>& list : lists) pairs.push_back(list.front());
  EXPECT_EQ(engine.pair(pairs), expected);
}

TEST_P(KnownAnswers, Products) {
  read("product");
  EXPECT_EQ(texts(engine.product(as_jobs(lists))), expected);
}

TEST_P(KnownAnswers, Checks) {
  read("check");
  EXPECT_EQ(texts(engine.check(as_jobs(lists))), expected);
}

TEST_P(KnownAnswers, EachJobAlone) {
  read("check");
  for (std::size_t k = 0; k < lists.size(); ++k) {
    const Job job = lists[k];
    EXPECT_EQ(text(engine.check({&job, 1}).front()), expected[k]) << answers[k].label;
    if (GetParam().backend == "auto") {
      EXPECT_EQ(text(check(curve, job)), expected[k]) << answers[k].label;
    }
  }
}

TEST_P(KnownAnswers, PointsOnTheirOwn) {
  read("check");
  for (const Group group : {Group::g1, Group::g2}) {
    std::vector<ByteVector> points;
    std::vector<std::string> verdicts;
    for (const KnownAnswer& answer : answers) {
      if (answer.points.size() != 2) continue;
      points.push_back(answer.points[group == Group::g1 ? 0 : 1]);
      const bool at_fault = answer.label.starts_with(group == Group::g1 ? "G1" : "G2");
      verdicts.push_back(at_fault ? answer.expected : to_hex(points.back()));
    }
    EXPECT_EQ(engine.decode(group, points), verdicts);
  }
}

// Every G2 point recurs, good or bad, so each is prepared.
TEST_P(KnownAnswers, RepeatedChecks) {
  read("check", 4);
  EXPECT_EQ(texts(engine.check(as_jobs(lists))), expected);
}

TEST_P(KnownAnswers, RepeatedProducts) {
  read("product", 3);
  EXPECT_EQ(texts(engine.product(as_jobs(lists))), expected);
}

// Enough distinct points around them for the loops to be affine.
TEST_P(KnownAnswers, ChecksInACrowd) {
  read("check");
  const std::vector<ByteVector> crowd = random_jobs(6 * engine.lanes(), 2);
  std::vector<Job> jobs = as_jobs(lists);
  for (const ByteVector& job : crowd) jobs.push_back(Job::packed(job));
  expected.resize(jobs.size(), "true");
  EXPECT_EQ(texts(engine.check(jobs)), expected);
}

PAIRLANE_TEST_ON(KnownAnswers, every_backend());

}  // namespace
}  // namespace pairlane::test
