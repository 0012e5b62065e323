// Input past a stated limit is refused within a small address space, and the next job is still answered.
#include "service/wire/limits.hpp"

#include <gmock/gmock.h>

#include "tests/service/programs.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {
namespace {

using service::kMiB;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Arguments capped(const Arguments& arguments) {
  return with_memory_cap(300'000) + command(arguments) + Arguments{"--threads", "1"};
}

// The answers to a line of `head`, that many MiB of `filler`, and `tail`; and to the job after it.
std::vector<std::string> answers(const Arguments& arguments, const std::string& head,
                                 const std::string& filler, std::size_t mebibytes, const std::string& tail,
                                 const std::string& next_job) {
  Process process(capped(arguments));
  process.write(head);
  const std::string block = repeat(filler, kMiB / filler.size());
  while (mebibytes-- > 0) process.write(block);
  process.write(tail + '\n' + next_job + '\n');
  const Finished finished = process.finish();
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(finished.err, "");
  return split_lines(finished.out);
}

auto refused_then_true(const std::string& cause) {
  return ElementsAre(testing::AllOf(StartsWith("error:too_large: line 1"), HasSubstr(cause)), "true");
}

std::string groth16_file(const std::string& name) { return vector_path("groth16/" + name); }

const Arguments kCheck = {"check", "--curve", "bn254"};

TEST(Limits, OfALine) {
  EXPECT_THAT(answers(kCheck, "", "1", 400, "", "0x"), refused_then_true("83886080 bytes"));
}

TEST(Limits, OfThePairsInAJob) {
  EXPECT_THAT(answers(kCheck, "", "00 00 ", 40, "", "0x"), refused_then_true("131072"));
  // Calldata, of 196,608 pairs.
  EXPECT_THAT(answers(kCheck, "", "0", 72, "", "0x"), refused_then_true("131072"));
}

TEST(Limits, OfTheKeysOfASignature) {
  const auto known = read_answers("bls/mixed.txt");
  const std::string valid = std::ranges::find(known, "true", &KnownAnswer::expected)->line;
  EXPECT_THAT(answers({"verify", "bls"}, "", "00+", 40, "00 00 00", valid), refused_then_true("131072"));
}

TEST(Limits, OfAJsonJob) {
  const Arguments verify = {"verify", "groth16", "--key", groth16_file("snarkjs-bn254.key.json")};
  const std::string valid = split_lines(read_file(groth16_file("snarkjs-bn254.jsonl"))).front();
  EXPECT_THAT(answers(verify, R"({"proof": )", "[", 20, "", valid), refused_then_true("32 deep"));
  EXPECT_THAT(answers(verify, R"({"proof": [)", "0,", 20, "0]}", valid), refused_then_true("1048576 values"));
  EXPECT_THAT(answers(verify, R"({"proof": ")", "1", 400, "\"}", valid), refused_then_true("83886080 bytes"));
}

TEST(Limits, OfAKeyFile) {
  expect_failure(run(capped({"verify", "groth16", "--key", TemporaryFile(repeat("[", kMiB)).path()})),
                 "32 deep");
  expect_failure(run(capped({"verify", "groth16", "--key", "/dev/zero"})), "holds more than 83886080 bytes");
}

TEST(Limits, OfTheCountsInBinaryFiles) {
  // The count of IC points follows alpha, beta, gamma and delta. gnark has two of them in G1 as well.
  for (const auto& [library, count_at, count_bytes] :
       {std::tuple("gnark", 3 * 32 + 3 * 64, 4), {"arkworks", 32 + 3 * 64, 8}}) {
    const std::string stem = groth16_file(library + std::string("-bn254.compressed."));
    const Arguments verify = capped({"verify", "groth16", "--curve", "bn254", "--encoding", library});
    const TemporaryFile key(read_file(stem + "key").replace(count_at, 4, 4, '\xff'));
    expect_failure(run(verify + Arguments{"--key", key.path()}), "too soon for its 4294967295 IC points");

    const TemporaryFile inputs(std::string(2 * count_bytes, '\xff').insert(count_bytes, 4, '\0'));
    EXPECT_THAT(
        run(verify + Arguments{"--key", stem + "key", "--proof", stem + "proof", "--public", inputs.path()})
            .out,
        StartsWith("error:bad_length: "));
  }
}

}  // namespace
}  // namespace pairlane::test
