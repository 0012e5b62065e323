// pairlane ibe, and --compressed.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/service/programs.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class IbeCommand : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(ibe({"setup", "--master", master, "--params", parameters}).status, 0);
    ASSERT_EQ(ibe({"extract", "--master", master, "--identity", "alice", "--key", key}).status, 0);
  }

  // With a umask that would let anyone in.
  static Finished ibe(const Arguments& arguments, const std::string& input = "") {
    return run(Arguments{"sh", "-c", "umask 0; exec \"$@\"", "sh"} + command({"ibe"}) + arguments, input);
  }
  static void expect_refusal(const Arguments& arguments, const std::string& cause) {
    const Finished finished = ibe(arguments, "00\n");
    EXPECT_EQ(finished.status, 2);
    EXPECT_EQ(finished.out, "");
    EXPECT_THAT(finished.err, HasSubstr(cause));
  }

  const TemporaryFolder folder;
  const std::string master = folder / "master";
  const std::string parameters = folder / "parameters";
  const std::string key = folder / "key";
};

TEST_F(IbeCommand, RoundTripsLinesAndSaysWhatTheSchemeIsWorth) {
  const Finished sent =
      ibe({"encrypt", "--params", parameters, "--identity", "alice"}, "0xC0FFEE\r\n0x\n" + repeat("ab", 500));
  EXPECT_THAT(sent.err, HasSubstr("about 80 bits of security, and none against chosen ciphertexts"));
  const Finished received = ibe({"decrypt", "--key", key}, sent.out);
  EXPECT_THAT(split_lines(received.out), ElementsAre("c0ffee", "0x", repeat("ab", 500)));
  EXPECT_EQ(received.status, 0);
}

TEST_F(IbeCommand, ABadLineSpoilsNoOther) {
  const Finished sent = ibe({"encrypt", "--params", parameters, "--identity", "alice"}, "hello\n01\n02 03\n");
  const auto lines = split_lines(sent.out);
  EXPECT_THAT(lines, ElementsAre("error:bad_input: line 1: the message is not whole bytes in hex",
                                 StartsWith("01"), HasSubstr("a message is one")));
  EXPECT_EQ(sent.status, 2);
  EXPECT_THAT(split_lines(ibe({"decrypt", "--key", key, "--json"}, "0102\n" + lines.at(1)).out),
              ElementsAre(HasSubstr(R"("code":"bad_length")"), R"({"line":2,"value":"01"})"));
}

TEST_F(IbeCommand, KeepsKeyFilesPrivate) {
  for (const std::string& secret : {master, key})
    EXPECT_EQ(fs::status(secret).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  fs::permissions(key, fs::perms::group_read, fs::perm_options::add);
  expect_refusal({"decrypt", "--key", key}, "open to other users");
  expect_refusal({"decrypt", "--key", master, "--server", "127.0.0.1:1"}, "--server");
}

TEST_F(IbeCommand, NeverReplacesAFileNorLeavesHalfASetup) {
  const std::string before = read_file(master) + read_file(parameters) + read_file(key);
  expect_refusal({"setup", "--master", master, "--params", folder / "new"}, "File exists");
  expect_refusal({"setup", "--master", folder / "new", "--params", parameters}, "File exists");
  expect_refusal({"extract", "--master", master, "--identity", "bob", "--key", key}, "File exists");
  EXPECT_FALSE(fs::exists(folder / "new"));
  EXPECT_EQ(read_file(master) + read_file(parameters) + read_file(key), before);
}

TEST_F(IbeCommand, NamesAWrongFile) {
  expect_refusal({"decrypt", "--key", master}, "master': it is not a private key, but a master key");
  expect_refusal({"decrypt", "--key", parameters}, "but public parameters");
  expect_refusal({"setup", "--master", folder / "new", "--params", folder / "new"}, "two files");
  expect_refusal({"decrypt", "--key", folder / "none"}, "none': No such file");
  expect_refusal({"encrypt", "--identity", "alice", "--params", "/dev/zero"}, "too long");
  expect_refusal({"encrypt", "--identity", "", "--params", parameters}, "may not be empty");
}

TEST(Compressed, IsTheKnownValueHereAndThroughADaemon) {
  std::string expected;
  for (const KnownAnswer& known : known_answers("tate512-scott", "compressed"))
    expected += known.expected + '\n';
  const Daemon daemon;
  for (const Arguments& flags : {Arguments{"pair"}, {"product"}, {"pair", "--server", daemon.address()}}) {
    EXPECT_EQ(run(command(flags + Arguments{"--curve", "tate512-scott", "--compressed"}),
                  known_jobs("tate512-scott", "compressed"))
                  .out,
              expected);
  }
  expect_failure(run(command({"pair", "--curve", "bn254", "--compressed"})),
                 "--compressed is for tate512-scott");
}

}  // namespace
}  // namespace pairlane::test
