// The command in a pipeline: prompt answers, bounded memory, failed writes, progress.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdlib>
#include <optional>

#include "tests/service/programs.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {
namespace {

using testing::StartsWith;

constexpr std::size_t kMemoryLimitKb = 200 * 1000;

Arguments check() { return command({"check", "--curve", "bn254"}); }

// Each way in which the command schedules its work.
class Streaming : public testing::TestWithParam<std::string> {
 protected:
  Arguments check_here() {
    if (GetParam() != "server") return check() + Arguments{"--threads", GetParam() == "inline" ? "1" : "2"};
    return check() + Arguments{"--server", daemon_.emplace().address()};
  }

 private:
  std::optional<Daemon> daemon_;
};

INSTANTIATE_TEST_SUITE_P(Modes, Streaming, testing::Values("inline", "threads", "server"),
                         [](const auto& mode) { return mode.param; });

TEST_P(Streaming, AnswersALineBeforeTheNextIsComplete) {
  const std::string job = known_job("bn254", "check", "one pair");
  Process process(check_here());
  process.write("0x\n");
  EXPECT_EQ(process.read_line(), "true");
  process.write("zz\r\n" + job.substr(0, 101));
  EXPECT_THAT(process.read_line(), StartsWith("error:bad_input: line 2: "));
  process.write(job.substr(101) + '\n');
  EXPECT_EQ(process.read_line(), "false");
  EXPECT_EQ(process.finish().status, 2);
}

TEST_P(Streaming, KeepsTheOrderAcrossChunks) {
  constexpr std::size_t kLines = 40000;
  const std::string no = known_job("bn254", "check", "one pair");
  std::string input;
  std::string expected;
  for (std::size_t line = 1; line <= kLines; ++line) {
    if (line % 997 == 1) {
      input += no + '\n';
      expected += "false\n";
    } else {
      input += "z\n";
      expected += "error:bad_input: line " + std::to_string(line) + ": 'z' at column 1 is not a hex digit\n";
    }
  }
  const TemporaryFile file(input);
  EXPECT_TRUE(run(check_here() + Arguments{file.path()}).out == expected);
}

TEST_P(Streaming, StopsAtAClosedPipeThoughItsInputIsOpen) {
  Process process(check_here());
  process.close_output();
  process.write("0x\n");
  expect_failure(process.wait(), "cannot write to standard output: Broken pipe");
}

// The jobs are of the wrong length, so that they cost memory and no time.
TEST(Memory, DoesNotGrowWithTheInput) {
  const std::string hundred_lines = repeat(std::string(4000, '1') + '\n', 100);
  Process process(check() + Arguments{"--threads", "2"});
  for (int i = 0; i < 1200; ++i) process.write(hundred_lines);  // 240 MB once decoded
  expect_peak_memory_below(process, kMemoryLimitKb);
  EXPECT_EQ(split_lines(process.finish().out).size(), 120000U);
}

TEST(Threads, ABudgetOfOneStartsNone) {
  Process process(check() + Arguments{"--threads", "1"});
  process.write(known_jobs("bn254", "product"));
  process.read_line();
  EXPECT_EQ(process.status_field("Threads"), 1U);
}

TEST(Streams, AFullDiskOrAClosedStreamIsAnError) {
  const auto redirected = [](const std::string& redirection, const Arguments& arguments) {
    return run(Arguments{"sh", "-c", "exec \"$@\" " + redirection, "sh"} + arguments, "0x\n");
  };
  const std::string snarkjs = vector_path("groth16/snarkjs-bn254.");
  const Arguments groth16 = command({"verify", "groth16", "--key", snarkjs + "key.json"});
  const Daemon daemon;
  for (const Arguments& arguments :
       {check(), check() + Arguments{"--server", daemon.address()}, command({"verify", "bls"}),
        command({"verify", "kzg"}), groth16,
        groth16 + Arguments{"--proof", snarkjs + "proof.json", "--public", snarkjs + "public.json"},
        command({"gen", "--curve", "bn254", "--count", "1"}), command({"info"}), command({"--help"})}) {
    expect_failure(redirected(">/dev/full", arguments), "No space left on device");
    expect_failure(redirected(">&-", arguments), "cannot write to standard output");
  }
  expect_failure(redirected("<&-", check()), "cannot read standard input");
}

TEST(Streams, AFileThatFillsMidwayIsAnError) {
  const TemporaryFile file;
  const Arguments limited = {"sh", "-c", "ulimit -f 8 && exec \"$@\" >\"$0\"", file.path()};
  expect_failure(run(limited + check(), repeat("0x\n", 5000)),
                 "cannot write to standard output: File too large");
}

TEST(Progress, ShowsOnATerminalAndIsErased) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  const TemporaryFile file("0x\n0x\n");
  EXPECT_EQ(Process(check() + Arguments{file.path()}, ptsname(terminal)).finish().out, "true\ntrue\n");

  std::string shown;
  for (char next = 0; read(terminal, &next, 1) == 1;) shown += next;
  close(terminal);
  EXPECT_THAT(shown, testing::MatchesRegex("2 jobs, [0-9]+ a second, 100%\r +\r"));
  EXPECT_EQ(run(check() + Arguments{file.path()}).err, "");
}

}  // namespace
}  // namespace pairlane::test
