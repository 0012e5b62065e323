// pairlane verify and check --randomized, in process and through a daemon.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "pairlane/kzg.hpp"
#include "tests/service/programs.hpp"
#include "tests/support/vectors.hpp"

namespace pairlane::test {
namespace {

using nlohmann::ordered_json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Strings = std::vector<std::string>;

struct Jobs {
  std::string text;
  Strings expected;
};

Jobs hex_jobs(const std::string& name, const std::string& label = "") {
  Jobs jobs;
  for (const KnownAnswer& answer : read_answers(name)) {
    if (!answer.label.starts_with(label)) continue;
    jobs.text += answer.line + '\n';
    jobs.expected.push_back(answer.expected.substr(0, answer.expected.find(':')));
  }
  return jobs;
}

std::string groth16_file(const std::string& name) { return vector_path("groth16/" + name); }

Jobs proof_jobs(const std::string& curve) {
  Jobs jobs{read_file(groth16_file("snarkjs-" + curve + ".jsonl")), {}};
  for (const std::string& line : split_lines(jobs.text))
    jobs.expected.push_back(ordered_json::parse(line)["expected"]);
  return jobs;
}

Arguments groth16(const std::string& key = groth16_file("snarkjs-bn254.key.json")) {
  return command({"verify", "groth16", "--key", key});
}

Strings verdicts(const Finished& finished) {
  Strings lines = split_lines(finished.out);
  for (std::string& line : lines) line = line.substr(0, line.find(':'));
  return lines;
}

std::string crlf(const std::string& text) { return std::regex_replace(text, std::regex("\n"), "\r\n"); }

std::string utf16(const std::string& ascii) {
  std::string bytes = "\xff\xfe";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

TEST(Verify, GivesTheSameLinesHereAndThroughADaemon) {
  const Daemon daemon;
  const std::pair<Arguments, Jobs> cases[] = {
      {command({"verify", "bls"}), hex_jobs("bls/mixed.txt")},
      {command({"verify", "bls", "--weights", "128"}), hex_jobs("bls/variants.txt")},
      {command({"verify", "bls", "--dst", "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"}),
       hex_jobs("bls/basic.txt")},
      {command({"verify", "bls", "--scheme", "aug", "--keys", "g1"}), hex_jobs("bls/aug.txt")},
      {command({"verify", "bls", "--keys", "g2"}), {hex_jobs("bls/basic.txt").text, Strings(6, "error")}},
      {command({"verify", "bls", "--curve", "bn254", "--dst", "BLS_SIG_BN254G1_XMD:KECCAK-256_SVDW_RO_POP_"}),
       hex_jobs("bls/bn254.txt", "keccak256")},
      {command({"verify", "bls", "--curve", "bn254", "--hash", "none"}), hex_jobs("bls/bn254.txt", "none")},
      {command({"verify", "bls", "--curve", "bn254", "--encoding", "gnark"}),
       hex_jobs("bls/bn254.txt", "compressed")},
      {command({"verify", "kzg", "--json"}), {hex_jobs("kzg/openings.txt").text, {}}},
      {command({"verify", "kzg", "--weights", "none", "--backend", "portable"}),
       hex_jobs("kzg/openings.txt")},
      {groth16(), proof_jobs("bn254")},
      {groth16(groth16_file("snarkjs-bls12-381.key.json")), proof_jobs("bls12-381")},
  };
  for (const auto& [arguments, jobs] : cases) {
    const Finished here = run(arguments, jobs.text);
    if (!jobs.expected.empty()) {
      EXPECT_EQ(verdicts(here), jobs.expected);
    }
    EXPECT_EQ(here.status, here.out.find("error") == std::string::npos ? 1 : 2);
    EXPECT_EQ(run(arguments + Arguments{"--server", daemon.address()}, jobs.text).out, here.out);
  }
  for (const char* curve : {"bn254", "bls12-381", "tate512-scott"}) {
    expect_known_answers(curve, "check", {"--randomized"});
    expect_known_answers(curve, "check", {"--randomized", "--weights", "128", "--server", daemon.address()});
  }
}

TEST(VerifyBls, ReadsSumsOfKeysAndNamesTheirFaults) {
  const auto known = read_answers("bls/variants.txt");
  const std::string line = std::ranges::find_if(known, [](const KnownAnswer& answer) {
                             return answer.expected == "true" && std::ranges::count(answer.line, '+') == 1 &&
                                    std::ranges::count(answer.line, ' ') == 2;
                           })->line;
  const std::string csv = '"' + std::regex_replace(line, std::regex(" "), "\",\"") + '"';
  const std::string spaced = std::regex_replace(line, std::regex("\\+"), " + 0x");
  const Finished finished =
      run(command({"verify", "bls"}),
          "keys,message,signature\n" + csv + '\n' + spaced +
              "\n+aa bb cc\naa+,bb,cc\naa++bb cc dd\naa bb cc+\naa bb+cc dd\naa bb cc+dd\naa+bb cc\n");
  EXPECT_THAT(
      split_lines(finished.out),
      ElementsAre("true", "true", "error:bad_input: line 4: the '+' at column 1 follows no key",
                  "error:bad_input: line 5: no key follows the '+' at column 3",
                  HasSubstr("line 6: no key follows"), HasSubstr("line 7: no key follows"),
                  HasSubstr("'+' joins keys, not messages"), HasSubstr("'+' joins keys, not signatures"),
                  HasSubstr("has 2 tokens, but a job is KEY MESSAGE")));
  EXPECT_THAT(run(command({"verify", "bls", "--dst", "another"}), line).out, "false\n");
}

TEST(VerifyKzg, ReadsASetupFile) {
  const Jobs jobs = hex_jobs("kzg/openings.txt");
  const std::string tau = to_hex(kzg::ethereum_setup());
  const auto with = [&](const std::string& setup, const std::string& input) {
    return run(command({"verify", "kzg", "--setup", TemporaryFile(setup).path()}), input);
  };
  EXPECT_EQ(verdicts(with(utf16("# tau\r\n0x" + tau + "\r\n"), jobs.text)), jobs.expected);
  EXPECT_EQ(verdicts(with(repeat("# Where this point comes from.\n", 1000) + tau, jobs.text)), jobs.expected);
  expect_failure(with("4096\n65\n", ""), "ends after 0 of the 4096 points");
  expect_failure(with("Mainnet setup\n4096\n65\n", ""), "line 1: a trusted_setup.txt has 4096 here");
  EXPECT_THAT(with(tau, "0011223344556677 00 00\n").out,
              HasSubstr("has 3 tokens, but a job is COMMITMENT Z Y PROOF"));
  expect_failure(with("", ""), "has no point");
  expect_failure(with(tau + '\n' + tau, ""), "holds only [tau]G2");
  expect_failure(with("0x", ""), "has no bytes");
  expect_failure(with(tau.substr(2), ""), "has 95 bytes");
  expect_failure(with("c0" + repeat("00", 95), ""), "is infinity");
  expect_failure(with(to_hex(G2::generator(Curve::bls12_381).encode()), ""), "anyone can forge");
}

TEST(VerifyGroth16, ReadsJobsAsEditorsSaveThem) {
  const Jobs jobs = proof_jobs("bn254");
  std::string indented;
  std::string flush_left;
  std::string joined;
  ordered_json array;
  for (const std::string& line : split_lines(jobs.text)) {
    array.push_back(ordered_json::parse(line));
    array.back()["note"] = "} ] \" {\\";
    indented += array.back().dump(1, '\t') + "\n\n";
    joined += array.back().dump(joined.size() % 2 == 0 ? 2 : -1);
    flush_left += std::regex_replace(array.back().dump(0), std::regex(": \\{"), ":\n{") + '\n';
  }
  for (const std::string& text : {"\xef\xbb\xbf" + crlf(jobs.text), utf16(crlf(indented)), flush_left, joined,
                                  array.dump(), crlf(array.dump(4))})
    EXPECT_EQ(verdicts(run(groth16(), text)), jobs.expected) << text.substr(0, 40);
}

TEST(VerifyGroth16, ABrokenJobTakesNoOtherWithIt) {
  const std::string good =
      ordered_json{
          {"proof", ordered_json::parse(read_file(groth16_file("snarkjs-bn254.proof.json")))},
          {"publicSignals", ordered_json::parse(read_file(groth16_file("snarkjs-bn254.public.json")))}}
          .dump();
  Strings broken{"hello", "[1]", "}", good + '}'};
  for (const std::size_t size : {1, 5, 9, 10, 17, 18, 30, 300}) broken.push_back(good.substr(0, size));
  std::string text = good + '\n';
  for (const std::string& line : broken) text.append(line).append("\n").append(good).append("\n");
  const Strings lines = split_lines(run(groth16(), text).out);
  ASSERT_EQ(lines.size(), 2 * broken.size() + 1);
  for (std::size_t k = 0; k < lines.size(); ++k)
    EXPECT_THAT(lines[k],
                StartsWith(k % 2 == 0 ? "true" : "error:bad_input: line " + std::to_string(k + 1) + ':'));

  // Where the boundaries are lost the run ends, though its input has not.
  Process process(groth16());
  process.write(good + '\n' + good.substr(0, 100));  // a job does not wait for the next to be whole
  EXPECT_EQ(process.read_line(), "true");
  process.write(good.substr(100) + R"({"proof": ])" + '}' + good);
  EXPECT_EQ(process.read_line(), "true");
  EXPECT_THAT(process.read_line(), testing::AllOf(StartsWith("error:bad_input: line 2: the job is not JSON"),
                                                  HasSubstr("none of them is read")));
  const Finished finished = process.finish();
  EXPECT_EQ(finished.out, "");
  EXPECT_EQ(finished.status, 2);
}

TEST(VerifyGroth16, TakesOneProofAsItsProverWroteIt) {
  const auto saved = [](const char* name, auto as) {
    return TemporaryFile(as(crlf(read_file(groth16_file(name)))));
  };
  const auto with_mark = [](const std::string& text) { return "\xef\xbb\xbf" + text; };
  const TemporaryFile key = saved("snarkjs-bn254.key.json", utf16);
  const TemporaryFile proof = saved("snarkjs-bn254.proof.json", with_mark);
  const Arguments one = groth16(key.path()) + Arguments{"--proof", proof.path(), "--public"};
  EXPECT_EQ(run(one + Arguments{groth16_file("snarkjs-bn254.public.json")}).out, "true\n");
  EXPECT_EQ(run(one + Arguments{"-"}, R"(["0x1", 2])").status, 1);
  EXPECT_EQ(run(one + Arguments{"-"}, "[1]").out,
            "error:bad_input: the proof has 1 public input, and the key takes 2\n");

  const Daemon daemon;
  for (const std::string library : {"gnark", "arkworks"}) {
    const std::string stem = groth16_file(library + "-bn254.compressed");
    const Arguments binary = groth16(stem + ".key") + Arguments{"--encoding", library,    "--curve",
                                                                "bn254",      "--server", daemon.address()};
    EXPECT_EQ(run(binary + Arguments{"--proof", stem + ".proof", "--public", stem + ".public"}).out,
              "true\n");
    const ordered_json job{{"proof", "0x" + to_hex(read_bytes(stem + ".proof"))},
                           {"publicSignals", {1, 2, 3}}};
    EXPECT_EQ(run(binary, job.dump()).out, "false\n");
  }
}

TEST(VerifyGroth16, ChecksCommitmentsHereAndThroughADaemon) {
  const Daemon daemon;
  for (const std::string& line : split_lines(read_file(groth16_file("gnark-bn254.circuits.jsonl")))) {
    const ordered_json circuit = ordered_json::parse(line);
    const TemporaryFile key(utf16(circuit["key"].get<std::string>() + "\r\n"));
    const Arguments verify =
        groth16(key.path()) + Arguments{"--encoding", "gnark", "--curve", "bn254", "--hash", circuit["hash"]};
    Strings expected;
    for (const ordered_json& job : circuit["jobs"]) expected.push_back(job["expected"]);
    for (const Arguments& where : {Arguments{}, {"--server", daemon.address()}})
      EXPECT_EQ(verdicts(run(verify + where, circuit["jobs"].dump())), expected) << circuit["note"];
  }
}

TEST(VerifyGroth16, ReadsCalldataAmongOtherJobs) {
  const std::string job = split_lines(proof_jobs("bn254").text).front();
  const ordered_json parsed = ordered_json::parse(job);
  const auto& [a, b, c] = std::tie(parsed["proof"]["pi_a"], parsed["proof"]["pi_b"], parsed["proof"]["pi_c"]);
  const auto list = [](const ordered_json& x, const ordered_json& y) { return ordered_json::array({x, y}); };
  const ordered_json whole{list(a[0], a[1]), list(list(b[0][1], b[0][0]), list(b[1][1], b[1][0])),
                           list(c[0], c[1]), parsed["publicSignals"]};
  const std::string bare = whole.dump().substr(1, whole.dump().size() - 2);
  const auto answers = [](const std::string& text) { return verdicts(run(groth16(), text)); };

  EXPECT_THAT(
      answers(crlf(bare + '\n' + bare.substr(0, 100) + "\n\n " + whole.dump() + '\n' + job + '\n' + bare)),
      ElementsAre("true", "error", "true", "true", "true"));
  EXPECT_THAT(answers(whole.dump(2) + '\n' + whole.dump(2)), ElementsAre("true", "true"));
  EXPECT_THAT(answers(bare + '\n' + bare.substr(0, bare.find(',') + 1) + '\n' + bare),
              ElementsAre("true", "error", "true"));
  EXPECT_THAT(answers("[5,\n" + job + ']'), ElementsAre("error", "true"));
  EXPECT_THAT(answers(list(whole, whole).dump(2)), ElementsAre("true", "true"));
  const std::string in_lines = std::regex_replace(bare, std::regex(R"(\],)"), "],\n");
  EXPECT_THAT(split_lines(run(groth16(), in_lines + '\n' + bare).out),
              ElementsAre(HasSubstr("goes on past its line")));
  EXPECT_EQ(run(groth16() + Arguments{"--proof", "-"}, in_lines).out, "true\n");
  const TemporaryFile empty("");
  EXPECT_THAT(run(groth16() + Arguments{"--proof", "-", "--public", empty.path()}, bare).out,
              StartsWith("error"));
}

TEST(VerifyGroth16, RefusesAKeyThatAnyoneCanForgeForUnlessItIsAllowed) {
  ordered_json key = ordered_json::parse(read_file(groth16_file("snarkjs-bn254.key.json")));
  key["vk_delta_2"] = key["vk_gamma_2"];
  const TemporaryFile file(key.dump());
  const std::string job = split_lines(proof_jobs("bn254").text).front();
  const Daemon daemon;
  for (const Arguments& arguments :
       {groth16(file.path()), groth16(file.path()) + Arguments{"--server", daemon.address()}}) {
    const Finished refused = run(arguments, job);
    expect_failure(refused, "delta is its gamma");
    EXPECT_THAT(refused.err, HasSubstr("--allow-forgeable-key"));
    EXPECT_EQ(run(arguments + Arguments{"--allow-forgeable-key"}, job).out, "false\n");
  }
}

TEST(Verify, ARefusedFirstLineSaysHowToKeepATitle) {
  EXPECT_THAT(split_lines(run(command({"verify", "bls"}), "None of these fail\nNone of these fail\n").out),
              ElementsAre(testing::EndsWith("start it with '# '"), testing::EndsWith("is not a hex digit")));
}

TEST(Verify, ARowThatMayHaveLostItsFirstPairIsAnError) {
  const std::string pair = known_job("bn254", "check", "one pair");
  EXPECT_THAT(run(command({"check", "--curve", "bn254"}), ",," + pair).out,
              HasSubstr("starts with 2 empty cells"));
  EXPECT_EQ(run(command({"pair", "--curve", "bn254"}), ",," + pair).status, 0);
  EXPECT_THAT(
      run(command({"verify", "bls"}), "\t\t" + split_lines(hex_jobs("bls/mixed.txt").text).front()).out,
      HasSubstr("starts with 2 empty cells"));
}

TEST(Verify, AFailureThatIsNoJobsPrintsNoAnswer) {
  const std::string gnark_key = groth16_file("gnark-bn254.compressed.key");
  ordered_json key = ordered_json::parse(read_file(groth16_file("snarkjs-bn254.key.json")));
  key["IC"][1][0] = "5";
  const TemporaryFile off_curve(key.dump());
  const std::pair<Arguments, const char*> cases[] = {
      {command({"verify"}), "see 'pairlane verify --help'"},
      {command({"verify", "groth16"}), "see 'pairlane verify groth16 --help'"},
      {command({"verify", "bls"}), "there is no job"},
      {command({"verify", "bls", "--dst", ""}), "may not be empty"},
      {command({"verify", "bls", "--scheme", "nul"}), "choose from basic, aug, pop"},
      {command({"verify", "bls", "--encoding", "eip2537"}), "compressed"},
      {command({"verify", "kzg", "--weights", "32"}), "one of 64, 128, none"},
      {command({"check", "--curve", "bn254", "--weights", "128"}), "--randomized"},
      {groth16() + Arguments{"--public", "x"}, "--proof"},
      {groth16() + Arguments{"--curve", "bls12-381"}, "the key is on bn254"},
      {groth16() + Arguments{"--encoding", "gnark", "--curve", "bn254"},
       "is the JSON of snarkjs, not a file of gnark; it needs no --encoding"},
      {groth16("-"), "only one file can be standard input"},
      {command({"verify", "kzg", "--setup", "-"}), "only one file"},
      {groth16("/nonexistent"), "cannot read"},
      {groth16(off_curve.path()), "the key's IC[1] is not on the curve"},
      {groth16(gnark_key), "give --encoding and --curve"},
      {groth16(gnark_key) + Arguments{"--encoding", "gnark"}, "give --curve"},
      {groth16(gnark_key) + Arguments{"--encoding", "gnark", "--curve", "eta2-1223"},
       "Groth16 is on bn254 and bls12-381"},
      {groth16(groth16_file("gnark-bn254.commitment.key")) +
           Arguments{"--encoding", "gnark", "--curve", "bn254", "--hash", "md5"},
       "choose from rfc9380"},
  };
  for (const auto& [arguments, cause] : cases) expect_failure(run(arguments), cause);
}

}  // namespace
}  // namespace pairlane::test
