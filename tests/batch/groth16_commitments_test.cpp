// gnark's Pedersen commitments, on what gnark itself wrote.
#include <nlohmann/json.hpp>
#include <sstream>

#include "batch/api/names.hpp"
#include "tests/batch/groth16_files.hpp"

namespace pairlane::test {
namespace {

using groth16::Format;
using nlohmann::ordered_json;
using testing::HasSubstr;

std::vector<ordered_json> read_lines(const std::string& name) {
  std::istringstream file(read_text(name));
  std::vector<ordered_json> all;
  for (std::string line; std::getline(file, line);) all.push_back(ordered_json::parse(line));
  return all;
}

class Commitments : public CurveTest {
 protected:
  [[nodiscard]] groth16::EncodedKey key_of(const ordered_json& circuit) const {
    auto key = groth16::read_key(Format::gnark, as_bytes(circuit["key"].get<std::string>()), curve).value();
    key.hash = parse_groth16_hash(circuit["hash"].get<std::string>());
    return key;
  }

  [[nodiscard]] groth16::Proof proof_of(const ordered_json& job) const {
    const std::string file = job.dump();
    return groth16::read_job(Format::gnark, curve, as_bytes(file)).value();
  }

  [[nodiscard]] std::string verdict(const groth16::EncodedKey& encoded, const groth16::Proof& proof) const {
    const auto key = groth16::Key::prepare(threads, encoded);
    return key.ok() ? full_text(groth16::verify(threads, key.value(), {&proof, 1})[0]) : fault(key);
  }

  const Engine threads{{.threads = 2}};
  const std::vector<ordered_json> circuits =
      read_lines("gnark-" + std::string(info(curve).name) + ".circuits.jsonl");
  const groth16::EncodedKey several = key_of(circuits.back());
  const groth16::Proof valid = proof_of(circuits.back()["jobs"][0]);
};

TEST_P(Commitments, GetGnarksVerdictsInABatchAndAlone) {
  for (const ordered_json& circuit : circuits) {
    std::vector<groth16::Proof> proofs;
    std::vector<std::string> expected;
    for (const ordered_json& job : circuit["jobs"]) {
      proofs.push_back(proof_of(job));
      expected.push_back(job["expected"]);
      EXPECT_EQ(verdict(key_of(circuit), proofs.back()), expected.back()) << circuit["note"] << job["note"];
    }
    for (std::size_t k = 0; proofs.size() < 70; ++k) {
      proofs.push_back(proofs[k]);
      expected.push_back(expected[k]);
    }
    const groth16::Key key = groth16::Key::prepare(threads, key_of(circuit)).value();
    for (const Weights weights : {Weights::bits64, Weights::none})
      EXPECT_EQ(brief_texts(groth16::verify(threads, key, proofs, weights)), expected) << circuit["note"];
  }
}

TEST_P(Commitments, AreReadFromGnarksJsonAndNeedTheirOwnHash) {
  for (const ordered_json& circuit : circuits) {
    const ordered_json& json = circuit["json"];
    Files files(Format::gnark, curve, json["key"].dump(1), json["proof"].dump(), json["witness"].dump());
    for (const char* hash : {"rfc9380", "sha256", "keccak256"}) {
      files.hash = parse_groth16_hash(hash);
      EXPECT_EQ(files.verdict(), circuit["hash"] == hash || circuit["note"] == "none" ? "true" : "false");
    }
    files.hash = key_of(circuit).hash;
    files.format = Format::snarkjs;
    EXPECT_THAT(files.verdict(), HasSubstr("a witness of gnark needs"));
    ordered_json list;
    const groth16::Proof proof = proof_of(circuit["jobs"][0]);
    for (const Bytes input : proof.inputs) list.push_back("0x" + to_hex(input));
    files.inputs = list.dump();
    EXPECT_EQ(files.verdict(), "true");
  }
}

TEST_P(Commitments, AProofMustHaveThoseOfItsKey) {
  const auto changed = [&](const auto& change) {
    groth16::Proof proof = valid;
    change(proof);
    return verdict(several, proof);
  };
  EXPECT_THAT(changed([](auto& p) { p.commitments.pop_back(); }),
              HasSubstr("has 2 commitments, and the key takes 3"));
  EXPECT_THAT(changed([](auto& p) { p.inputs.push_back(p.inputs[0]); }),
              HasSubstr("has 4 public inputs, and the key takes 3"));
  EXPECT_THAT(changed([](auto& p) { p.commitments[1].pop_back(); }),
              HasSubstr("bad_length: the proof's commitment 2"));
  EXPECT_THAT(changed([](auto& p) { p.commitment_pok = {}; }),
              HasSubstr("the proof's proof of knowledge has 0 bytes"));
  EXPECT_EQ(changed([&](auto& p) { p.commitments[0] = G1::infinity(curve).encode(); }), "false");
  if (curve == Curve::bls12_381) {
    const ByteVector outside = known_point(curve, Group::g1, "G1 valid point plus");
    EXPECT_THAT(changed([&](auto& p) { p.commitments[2] = outside; }),
                HasSubstr("not_in_subgroup: the proof's commitment 3"));
    EXPECT_THAT(changed([&](auto& p) { p.commitment_pok = outside; }),
                HasSubstr("not_in_subgroup: the proof's proof of"));
  }
  groth16::Proof plain = proof_of(circuits.front()["jobs"][0]);
  EXPECT_THAT(verdict(key_of(circuits.front()), valid), HasSubstr("has 3 commitments, and the key takes 0"));
  plain.commitment_pok = plain.a;
  EXPECT_THAT(verdict(key_of(circuits.front()), plain), HasSubstr("but no commitment"));
}

TEST_P(Commitments, AKeyMustBindThem) {
  const auto changed = [&](const auto& change) {
    groth16::EncodedKey key = several;
    change(key.commitment_keys);
    return verdict(key, valid);
  };
  for (const std::uint32_t place : {0U, 5U, UINT32_MAX})
    EXPECT_THAT(changed([&](auto& keys) { keys[1].committed = {place}; }),
                HasSubstr("commitment 2 covers other values"));
  EXPECT_THAT(changed([](auto& keys) { keys[0].committed.assign(4, 1); }),
              HasSubstr("commitment 1 covers other values"));
  EXPECT_THAT(changed([](auto& keys) { keys.resize(7); }), HasSubstr("too few for 7 commitments"));
  EXPECT_THAT(changed([](auto& keys) { keys.resize(groth16::kMaxCommitments + 1); }), HasSubstr("too_large"));
  EXPECT_THAT(changed([&](auto& keys) { keys[2].g_sigma_neg = G2::infinity(curve).encode(); }),
              HasSubstr("GSigmaNeg of commitment 3 is infinity"));
  EXPECT_THAT(changed([&](auto& keys) { keys[2].g = several.beta; }),
              HasSubstr("G of commitment 3 is not its G of commitment 1"));
  EXPECT_THAT(changed([](auto& keys) { keys[0].g_sigma_neg = keys[0].g; }), HasSubstr("anyone can forge"));
  EXPECT_THAT(changed([](auto& keys) { keys[2].g_sigma_neg = keys[0].g_sigma_neg; }),
              HasSubstr("anyone can forge"));
}

PAIRLANE_TEST_ON(Commitments, (std::vector<Setting>{{Curve::bn254, "auto"}, {Curve::bls12_381, "auto"}}));

TEST(Gnark, NoPartOfAFileWithACommitmentVerifies) {
  const Files whole(Format::gnark, Curve::bn254, "commitment");
  EXPECT_EQ(whole.verdict(), "true");
  for (std::string Files::*file : {&Files::key, &Files::proof}) {
    for (std::size_t size = 0; size < (whole.*file).size(); ++size) {
      Files cut = whole;
      (cut.*file).resize(size);
      EXPECT_THAT(cut.verdict(), testing::StartsWith("error")) << size;
    }
  }
}

// The lines have no commitment, one, and two.
TEST(Gnark, KeysOfVersion010OpenUnlessTheyAreUnsound) {
  std::vector<std::string> verdicts;
  for (const ordered_json& line : read_lines("gnark-0.10.jsonl"))
    verdicts.push_back(
        Files(Format::gnark, Curve::bn254, line["key"], line["proof"], line["publicSignals"].dump())
            .verdict());
  EXPECT_THAT(verdicts, testing::ElementsAre("true", "true", HasSubstr("CVE-2024-45039")));
}

TEST(Gnark, JsonKeepsItsOlderNames) {
  const ordered_json circuit = read_lines("gnark-bn254.circuits.jsonl").at(2);
  const ordered_json& json = circuit["json"];
  const auto under = [&](const std::string& key) {
    return Files(Format::gnark, Curve::bn254, key, json["proof"].dump(), json["witness"].dump()).verdict();
  };
  EXPECT_EQ(under(replaced(json["key"].dump(), "GSigmaNeg", "GSigma")), "true");
  ordered_json older = json["key"];
  const ordered_json keys = older["CommitmentKeys"][0];
  older.erase("CommitmentKeys");
  EXPECT_THAT(under(older.dump()), HasSubstr("has 1 commitment and 0 commitment keys"));
  older["CommitmentKey"] = ordered_json::object();
  EXPECT_THAT(under(older.dump()), HasSubstr("leaves out its key"));
  older["CommitmentKey"] = {{"G", keys["GSigmaNeg"]}, {"GRootSigmaNeg", keys["G"]}};
  EXPECT_EQ(under(older.dump()), "true");
}

}  // namespace
}  // namespace pairlane::test
