// pairlane gen, whose jobs the other commands must read as they are.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "tests/service/programs.hpp"

namespace pairlane::test {
namespace {

Finished gen(const Arguments& flags) { return run(command({"gen"}) + flags); }

TEST(Gen, KeepsTheBytesOfASeed) {
  EXPECT_THAT(gen({"--curve", "bn254", "--count", "1", "--seed", "7"}).out,
              testing::AllOf(testing::StartsWith("2070d41a825dda5185d05938f54e07e7"),
                             testing::EndsWith("b82e592a5fd936bae057a8d52a1eb5\n")));
}

TEST(Gen, SpreadsFalseJobsEvenlyAmongTrueOnes) {
  const TemporaryFile key;
  const Arguments groth16{"verify", "groth16", "--key", key.path()};
  const std::pair<Arguments, Arguments> cases[]{
      {{"--kind", "check", "--curve", "bn254"}, {"check", "--curve", "bn254"}},
      {{"--curve", "bls12-381", "--pairs", "3"}, {"check", "--curve", "bls12-381"}},
      {{"--kind", "bls"}, {"verify", "bls"}},
      {{"--kind", "bls", "--messages", "5"}, {"verify", "bls"}},
      {{"--kind", "bls", "--curve", "bn254", "--messages", "2"}, {"verify", "bls", "--curve", "bn254"}},
      {{"--kind", "groth16", "--curve", "bn254", "--key-out", key.path()}, groth16},
      {{"--kind", "groth16", "--curve", "bls12-381", "--inputs", "9", "--key-out", key.path()}, groth16},
      {{"--kind", "kzg"}, {"verify", "kzg"}}};
  for (const auto& [flags, verify] : cases) {
    SCOPED_TRACE(testing::PrintToString(flags));
    const auto verdicts = [&, &made = flags, &verb = verify](const Arguments& share) {
      return run(command(verb), gen(made + Arguments{"--count", "10"} + share).out).out;
    };
    EXPECT_EQ(verdicts({}), repeat("true\n", 10));
    EXPECT_EQ(verdicts({"--false-percent", "40"}), repeat("true\ntrue\nfalse\ntrue\nfalse\n", 2));
    EXPECT_EQ(verdicts({"--false-percent", "100"}), repeat("false\n", 10));
  }
}

TEST(Gen, MakesSumsInEitherGroup) {
  for (const std::string group : {"g1", "g2"}) {
    const Arguments where{"--curve", "bls12-381", "--group", group};
    const std::string jobs = gen(where + Arguments{"--kind", "msm", "--terms", "3", "--count", "2"}).out;
    EXPECT_EQ(std::ranges::count(jobs, ' '), 2 * 5);
    const Finished sums = run(command({"msm"}) + where, jobs);
    EXPECT_EQ(sums.status, 0) << sums.out;
    EXPECT_EQ(split_lines(sums.out).at(1).size(), group == "g1" ? 192 : 384);
  }
}

TEST(Gen, RepeatsNoTokenWhateverTheThreads) {
  const Arguments flags{"--kind", "bls", "--messages", "4", "--count", "5"};
  std::string jobs = gen(flags).out;
  EXPECT_EQ(gen(flags + Arguments{"--threads", "1"}).out, jobs);
  jobs += gen(flags + Arguments{"--seed", "2"}).out;
  std::ranges::replace(jobs, ' ', '\n');
  const std::vector<std::string> tokens = split_lines(jobs);
  EXPECT_EQ(std::set(tokens.begin(), tokens.end()).size(), 2 * 5 * 9U);
}

TEST(Gen, RefusesFlagsThatDoNotFitTheKind) {
  const auto expect_refusal = [](const Arguments& flags, const std::string& cause) {
    expect_failure(gen(flags + Arguments{"--count", "1"}), cause);
  };
  expect_refusal({"--kind", "msm"}, "--curve is required");
  expect_refusal({"--kind", "kzg", "--curve", "bn254"}, "kzg is on bls12-381, not on bn254");
  expect_refusal({"--kind", "bls", "--pairs", "2"}, "--pairs does not apply to --kind bls");
  expect_refusal({"--kind", "bls", "--group", "g2"}, "--group does not apply to --kind bls");
  expect_refusal({"--kind", "bls", "--key-out", "key"}, "--key-out does not apply to --kind bls");
  expect_refusal({"--kind", "bls", "--false-percent", "101"}, "--false-percent");
  expect_refusal({"--kind", "product", "--curve", "bn254", "--false-percent", "1"}, "needs verdicts");
  expect_refusal({"--curve", "bn254", "--false-percent", "1"}, "needs --pairs 2 or more");
  expect_refusal({"--kind", "groth16", "--curve", "bn254"}, "needs --key-out");
  expect_refusal({"--kind", "groth16", "--curve", "bn254", "--key-out", "/dev/null/key"}, "cannot write");
}

}  // namespace
}  // namespace pairlane::test
