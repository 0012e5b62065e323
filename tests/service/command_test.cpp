// The command as its users run it.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "pairlane/pairlane.hpp"
#include "tests/service/programs.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Finished check(const std::string& input, const Arguments& flags = {}) {
  return run(command({"check", "--curve", "bn254"}) + flags, input);
}

std::string bn254_job(const std::string& label) { return known_job("bn254", "check", label) + '\n'; }

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

TEST(Command, GivesTheKnownAnswersOnEveryBackend) {
  for (const std::string& curve : curve_names()) {
    const auto listed = split_lines(run(command({"backends", "--curve", curve})).out);
    EXPECT_THAT(listed, testing::ElementsAreArray(backends(find_curve(curve).value())));
    for (const char* verb : kVerbs) {
      expect_known_answers(curve, verb, {"--threads", "3"});
      for (const auto& backend : listed)
        expect_known_answers(curve, verb, {"--backend", backend, "--threads=1"});
    }
  }
}

TEST(Command, ExitsWithTheWorstAnswer) {
  const std::string yes = bn254_job("bilinearity");
  const std::string no = bn254_job("one pair");
  EXPECT_EQ(check(yes + yes).status, 0);
  EXPECT_EQ(check(no + yes).status, 1);
  EXPECT_EQ(check(yes + "zz\n" + no).status, 2);
}

TEST(Command, ErrorLinesNameTheLineAndThePair) {
  const std::string good = known_job("bn254", "check", "one pair");
  const Finished finished = check("Title\n\n" + good + ' ' + bn254_job("G2 point of order 10069") +
                                  "hello\n" + good + " 00\n00\n" + bn254_job("bilinearity"));
  EXPECT_THAT(split_lines(finished.out),
              ElementsAre(StartsWith("error:not_in_subgroup: line 3, pair 2: the G2 point"),
                          "error:bad_input: line 4: 'h' at column 1 is not a hex digit",
                          "error:bad_input: line 5: the line has 3 tokens, but each pair is two: G1, then G2",
                          StartsWith("error:bad_length: line 6"), "true"));
  EXPECT_EQ(finished.err, "pairlane: skipped line 1, which looks like a title or a header\n");
}

TEST(Command, PairTakesOnePairInEitherForm) {
  const KnownAnswer known = known_answers("bn254", "pair")[0];
  const std::string packed = without_spaces(known.line);
  const Finished finished = run(command({"pair", "--curve", "bn254"}),
                                "0x\n" + packed + '\n' + packed + packed + '\n' + packed + "00\n" +
                                    known.line + ' ' + known.line + '\n' + known.line);
  EXPECT_THAT(
      split_lines(finished.out),
      ElementsAre(StartsWith("error:bad_input: line 1: 'pair' takes one pair a job, not 0"), known.expected,
                  StartsWith("error:bad_input: line 3: 'pair' takes one pair a job, not 2"),
                  "error:bad_length: line 4: a G1 and a G2 point joined are 192 bytes, not 193",
                  StartsWith("error:bad_input: line 5: "), known.expected));
}

TEST(Command, TakesCalldata) {
  EXPECT_EQ(check("0x\n" + without_spaces(bn254_job("four pairs") + bn254_job("one pair"))).out,
            "true\ntrue\nfalse\n");

  const Arguments eip2537 = {"--curve", "bls12-381", "--encoding", "eip2537"};
  const std::string generators = to_hex(G1::generator(Curve::bls12_381).encode(Encoding::eip2537)) +
                                 to_hex(G2::generator(Curve::bls12_381).encode(Encoding::eip2537));
  EXPECT_EQ(run(command({"pair"}) + eip2537, generators).out,
            known_answers("bls12-381", "pair")[0].expected + '\n');
  EXPECT_THAT(split_lines(run(command({"check"}) + eip2537, "0x\n" + generators).out),
              ElementsAre(StartsWith("error:bad_length: line 1: "), "false"));
}

TEST(Command, ReadsAFileOrStandardInput) {
  const TemporaryFile file(bn254_job("one pair"));
  EXPECT_EQ(check("0x\n", {file.path()}).out, "false\n");
  EXPECT_EQ(check("0x\n", {"-"}).out, "true\n");
}

TEST(Command, PrintsJsonLines) {
  const auto lines = split_lines(
      check("\n" + bn254_job("one pair") + bn254_job("G2 random y") + "\xff\n\x01\n\\\n", {"--json"}).out);
  ASSERT_EQ(lines.size(), 5U);
  EXPECT_EQ(lines[0], R"({"line":2,"value":false})");
  EXPECT_THAT(lines[1],
              testing::MatchesRegex(R"(\{"line":3,"error":\{"code":"not_on_curve","message":"[^"]+",)"
                                    R"("pair":1,"group":"G2"\}\})"));
  const auto error_of = [](const std::string& line) { return json::parse(line).at("error"); };
  EXPECT_EQ(error_of(lines[2]),
            json({{"code", "bad_input"}, {"message", R"('\xff' at column 1 is not a hex digit)"}}));
  EXPECT_EQ(error_of(lines[3]).at("message"), R"('\x01' at column 1 is not a hex digit)");
  EXPECT_EQ(error_of(lines[4]).at("message"), R"('\' at column 1 is not a hex digit)");

  const KnownAnswer known = known_answers("bn254", "pair")[0];
  EXPECT_EQ(json::parse(run(command({"pair", "--curve", "bn254", "--json"}), known.line).out),
            json({{"line", 1}, {"value", known.expected}}));
}

TEST(Command, RefusesBadUsageWithItsCause) {
  expect_failure(run(command({"pair"})), "--curve is required");
  expect_failure(run(command({"frobnicate"})), "frobnicate");
  expect_failure(run(command({"pair", "--curve", "bn\n\xff"})),
                 R"(no curve 'bn\x0a\xff'; choose from bn254)");
  expect_failure(check("0x\n", {"--backend", "gpu"}), "no backend 'gpu'");
  expect_failure(check("0x\n", {"--encoding", "eip2537"}), "bn254 has no encoding 'eip2537'");
  expect_failure(check("0x\n", {"--threads", "-1"}), "--threads");
  expect_failure(check("0x\n", {"--threads", "1025"}), "from 0 to 1024");
  expect_failure(check("0x\n", {"--server", ""}), "is not HOST:PORT");
  expect_failure(check("0x\n", {"--server", "127.0.0.1:1,"}), "is not HOST:PORT");
  expect_failure(check("", {"/no/such/file"}), "cannot read '/no/such/file': No such file");
  expect_failure(check("", {"/"}), "Is a directory");
  expect_failure(check("# nothing\n\n"), "no job in standard input");
  expect_failure(run(command({"gen", "--curve", "bn254", "--count", "1", "--pairs", "0"})), "--pairs");
  EXPECT_EQ(run(command({})).status, 2);
}

TEST(Command, EveryHelpHasAnExample) {
  EXPECT_THAT(run(command({"--help"})).out, HasSubstr("Examples:"));
  for (const std::string verb : {"pair", "product", "check", "gen", "backends", "info"}) {
    const Finished finished = run(command({verb, "--help"}));
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, HasSubstr("pairlane " + verb + " --"));
  }
}

TEST(Command, InfoListsTheCurvesAndTheirSecurity) {
  const std::string text = run(command({"info"})).out;
  const json described = json::parse(run(command({"info", "--json"})).out);
  EXPECT_THAT(text, StartsWith(run(command({"--version"})).out));
  EXPECT_EQ(described.at("version"), std::string(version()));
  ASSERT_EQ(described.at("curves").size(), curves().size());
  for (std::size_t i = 0; i < curves().size(); ++i) {
    EXPECT_THAT(text, HasSubstr(std::string(curves()[i].security)));
    EXPECT_EQ(described.at("curves")[i].at("name"), std::string(curves()[i].name));
    EXPECT_EQ(described.at("curves")[i].at("security_bits"), curves()[i].security_bits);
  }
}

TEST(Command, TimesEachBackendThatTheCapLeaves) {
  const Arguments capped{"env", "PAIRLANE_MAX_ISA=sse2"};
  std::vector<std::string> timed;
  for (const std::string& line :
       split_lines(run(capped + command({"bench", "--curve", "bn254", "--json"})).out)) {
    const json speed = json::parse(line);
    timed.push_back(speed["backend"]);
    EXPECT_GT(std::min(speed["batch_us"].get<double>(), speed["alone_us"].get<double>()), 0);
  }
  std::vector<std::string> expected{"auto"};
  for (const std::string_view backend : backends(Curve::bn254)) {
    if (backend.starts_with("sse2") || backend == "portable") expected.emplace_back(backend);
  }
  EXPECT_EQ(timed, expected);
  const std::string table = run(capped + command({"bench", "--curve", "bn254"})).out;
  EXPECT_THAT(table,
              testing::ContainsRegex(expected.size() == 4 ? "\nsse2-vertical[ .0-9]+sse2-horizontal[ .0-9]+\n"
                                                          : "\nportable[ .0-9]+\n"));
  for (const Arguments& program : {command({"info"}), daemon_command({"--listen", "127.0.0.1:0"})})
    expect_failure(run(Arguments{"env", "PAIRLANE_MAX_ISA=avx"} + program), "PAIRLANE_MAX_ISA must be");
}

TEST(Command, SaysOnceThatACurveIsBroken) {
  for (const std::string curve : {"eta2-1223", "eta3-509"}) {
    const auto said_once = ElementsAre(StartsWith("pairlane: " + curve + " is broken: "));
    const Finished made = run(command({"gen", "--curve", curve, "--count", "3", "--pairs", "2"}));
    const Finished checked = run(command({"check", "--curve", curve}), made.out);
    EXPECT_THAT(split_lines(made.err), said_once);
    EXPECT_THAT(split_lines(checked.err), said_once);
    EXPECT_EQ(checked.status, 0);
    EXPECT_THAT(run(command({"info"})).out, HasSubstr(curve + "\n  security:  broken: "));
  }
}

TEST(Command, NeedsTheClientLibraryOnlyForServers) {
  const TemporaryFile alone;
  std::filesystem::copy_file(command({})[0], alone.path(), std::filesystem::copy_options::overwrite_existing);
  const Arguments copy = {alone.path(), "check", "--curve", "bn254"};
  EXPECT_EQ(run(copy, "0x\n").out, "true\n");
  expect_failure(run(copy + Arguments{"--server", "127.0.0.1:1"}), "--server needs a library");
}

TEST(Gen, MakesTrueChecksThatDependOnlyOnTheSeed) {
  for (const std::string& curve : curve_names()) {
    const Arguments gen = command({"gen", "--curve", curve, "--count", "4", "--pairs", "3"});
    const std::string jobs = run(gen).out;
    EXPECT_EQ(std::ranges::count(jobs, ' '), 4 * 5);
    EXPECT_EQ(run(command({"check", "--curve", curve}), jobs).out, repeat("true\n", 4));
    EXPECT_EQ(run(gen + Arguments{"--seed", "1", "--threads", "1"}).out, jobs);
    EXPECT_NE(run(gen + Arguments{"--seed", "2"}).out, jobs);
  }
}

TEST(Gen, DoesNotRepeatItselfFromChunkToChunk) {
  const auto jobs = split_lines(run(command({"gen", "--curve", "bn254", "--count", "4100"})).out);
  EXPECT_EQ(std::set(jobs.begin(), jobs.end()).size(), 4100U);
}

// Neither the emulator nor a small address space can hold a sanitizer's shadow memory.
#if defined(__x86_64__) && !defined(PAIRLANE_SANITIZED)
const Arguments kSse2Only = {"qemu-x86_64", "-cpu", "qemu64,-pni"};

TEST(Command, MakesDoWithTheThreadsThatItCanStart) {
  expect_known_answers("bn254", "check", {"--threads", "1024"}, with_memory_cap(2'000'000));
}

TEST(OldCpu, GivesTheKnownAnswers) {
  for (const std::string& curve : curve_names()) {
    // The products take long under the emulator, and run the same instructions on every curve.
    for (const std::string verb : kVerbs) {
      if (verb != "product" || curve == "bn254") expect_known_answers(curve, verb, {}, kSse2Only);
    }
  }
}

void expect_first_verdicts(const Arguments& verify, const std::string& file) {
  std::string jobs;
  std::string verdicts;
  int left = 16;
  for (const KnownAnswer& answer : read_answers(file)) {
    if (answer.expected.starts_with("error") || left-- <= 0) continue;
    jobs += answer.line + '\n';
    verdicts += answer.expected + '\n';
  }
  EXPECT_EQ(run(verify, jobs).out, verdicts) << file;
}

// Westmere has PCLMULQDQ and no AVX. Haswell has AVX2, and no ADX or VPCLMULQDQ.
TEST(OldCpu, EachGenerationUsesWhatItHasAndNoMore) {
  for (const auto& [cpu, features] : {std::pair(kSse2Only.back().c_str(), "sse2"),
                                      {"Westmere", "sse2, pclmulqdq"},
                                      {"Haswell,check=off", "sse2, avx2, pclmulqdq"}}) {
    const Arguments emulator = {"qemu-x86_64", "-cpu", cpu};
    EXPECT_THAT(run(emulator + command({"info"})).out,
                HasSubstr("CPU features: " + std::string(features) + '\n'));
    SCOPED_TRACE(cpu);
    expect_first_verdicts(emulator + command({"verify", "bls"}), "bls/swapped.txt");
    expect_first_verdicts(emulator + command({"verify", "kzg"}), "kzg/openings.txt");
    const std::string stem = vector_path("groth16/snarkjs-bn254.");
    const Arguments proof = command({"verify", "groth16", "--key", stem + "key.json", "--proof",
                                     stem + "proof.json", "--public", stem + "public.json"});
    EXPECT_EQ(run(emulator + proof).out, "true\n");
    const Daemon daemon({}, emulator);
    EXPECT_EQ(run(emulator + proof + Arguments{"--server", daemon.address()}).out, "true\n");
    if (emulator == kSse2Only) continue;
    for (const std::string& curve : curve_names()) expect_known_answers(curve, "pair", {}, emulator);
  }
}

TEST(OldCpu, NeitherListsNorRunsNewerBackends) {
  for (const std::string& curve : curve_names()) {
    const auto listed = split_lines(run(kSse2Only + command({"backends", "--curve", curve})).out);
    EXPECT_THAT(listed, testing::IsSupersetOf({"portable", "sse2-vertical"}));
    EXPECT_THAT(listed, testing::Each(testing::AnyOf("portable", "doubles", StartsWith("sse2-"))));
    expect_failure(
        run(kSse2Only + command({"check", "--curve", curve, "--backend", "avx2-vertical"}), "0x\n"),
        "no backend 'avx2-vertical'");
  }
}
#endif

}  // namespace
}  // namespace pairlane::test
