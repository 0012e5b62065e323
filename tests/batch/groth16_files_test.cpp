// The forms that Groth16's files come in, and files of other kinds.
#include "tests/batch/groth16_files.hpp"

#include <nlohmann/json.hpp>

namespace pairlane::test {
namespace {

using groth16::Format;
using nlohmann::ordered_json;
using testing::HasSubstr;

ordered_json list(const ordered_json& x, const ordered_json& y) { return ordered_json::array({x, y}); }
ordered_json affine(const ordered_json& point) { return list(point[0], point[1]); }

class JsonFiles : public testing::Test {
 protected:
  [[nodiscard]] std::string with_key(const ordered_json& other) const {
    return Files(Format::snarkjs, {}, other.dump(), proof.dump(), inputs.dump()).verdict();
  }
  [[nodiscard]] std::string of_job(const std::string& job) const {
    return Files(Format::snarkjs, {}, key.dump(), job, {}).verdict(true);
  }

  const ordered_json key = ordered_json::parse(read_text("snarkjs-bn254.key.json"));
  const ordered_json proof = ordered_json::parse(read_text("snarkjs-bn254.proof.json"));
  const ordered_json inputs = ordered_json::parse(read_text("snarkjs-bn254.public.json"));
  const ordered_json other_inputs = list(inputs[1], inputs[0]);
};

TEST_F(JsonFiles, InputsMayBeBesideTheProofOrInsideItButMustAgree) {
  for (const char* name : {"publicSignals", "pub_signals", "public_signals"}) {
    ordered_json inside = proof;
    inside[name] = inputs;
    EXPECT_EQ(of_job(inside.dump()), "true");
    EXPECT_EQ(of_job(ordered_json{{"proof", inside}}.dump()), "true");
    EXPECT_EQ(of_job(ordered_json{{"proof", proof}, {name, inputs}, {"inputs", other_inputs}}.dump()),
              "true");
    EXPECT_EQ(of_job(ordered_json{{"proof", proof}, {name, other_inputs}}.dump()), "false");
    EXPECT_THAT(of_job(ordered_json{{"proof", inside}, {"pub_signals", other_inputs}}.dump()),
                HasSubstr("that differ"));
    // The caller's own list is the statement, and no sender can have it passed over.
    EXPECT_THAT(Files(Format::snarkjs, {}, key.dump(), inside.dump(), inside.dump()).verdict(),
                HasSubstr("not a JSON array"));
    EXPECT_EQ(Files(Format::snarkjs, {}, key.dump(), inside.dump(), other_inputs.dump()).verdict(), "false");
    EXPECT_THAT(Files(Format::snarkjs, {}, key.dump(), inside.dump(), "").verdict(),
                HasSubstr("is not JSON"));
  }
  EXPECT_THAT(of_job(proof.dump()), HasSubstr("a proof without its public inputs"));
}

TEST_F(JsonFiles, RelativesOfSnarkjsAreRead) {
  ordered_json old =
      ordered_json::parse(replaced(replaced(key.dump(), "vk_alpha_1", "vk_alfa_1"), "groth16", "groth"));
  old.erase("curve");
  EXPECT_EQ(with_key(old), "true");
  old["vk_alpha_1"] = key["IC"][0];
  EXPECT_THAT(with_key(old), HasSubstr("that differ"));

  ordered_json exported = key;
  for (const char* name : {"vk_alpha_1", "vk_beta_2"}) exported[name] = affine(key[name]);
  exported.erase("nPublic");
  exported["n_public"] = 2;
  EXPECT_EQ(with_key(exported), "true");
  exported["n_public"] = 3;
  EXPECT_THAT(with_key(exported), HasSubstr("n_public"));

  const std::string zeros(40, '\0');
  EXPECT_EQ(
      Files(Format::snarkjs, {}, key.dump(), proof.dump() + zeros, inputs.dump() + zeros + '\n').verdict(),
      "true");
  const auto read = [&](const std::string& text) {
    return groth16::read_proof(Format::snarkjs, Curve::bn254, as_bytes(proof.dump()), as_bytes(text));
  };
  EXPECT_THAT(read("null" + zeros).value().inputs, testing::IsEmpty());
  for (const char* no_list : {"false", "{}", "7"})
    EXPECT_THAT(fault(read(no_list)), HasSubstr("not a JSON array"));
}

TEST_F(JsonFiles, CalldataHasTheImaginaryPartFirst) {
  const ordered_json& b = proof["pi_b"];
  ordered_json whole{affine(proof["pi_a"]), list(list(b[0][1], b[0][0]), list(b[1][1], b[1][0])),
                     affine(proof["pi_c"]), inputs};
  const std::string bare = whole.dump().substr(1, whole.dump().size() - 2);
  EXPECT_EQ(of_job("\ufeff " + bare + "\r\n"), "true");
  EXPECT_EQ(of_job(whole.dump(2)), "true");
  EXPECT_THAT(of_job(bare + ",[]"), HasSubstr("not Solidity calldata"));
  EXPECT_THAT(of_job(inputs.dump()), HasSubstr("not Solidity calldata"));
  whole[1] = affine(b);
  EXPECT_THAT(of_job(whole.dump()), HasSubstr("parts exchanged"));
}

TEST_F(JsonFiles, ZoKratesIsReadAndItsOtherSchemesAreNot) {
  ordered_json its_key{{"scheme", "g16"}, {"curve", "bn128"}, {"alpha", affine(key["vk_alpha_1"])}};
  for (const std::string name : {"beta", "gamma", "delta"}) its_key[name] = affine(key["vk_" + name + "_2"]);
  for (const ordered_json& point : key["IC"]) its_key["gamma_abc"].push_back(affine(point));
  const ordered_json points{
      {"a", affine(proof["pi_a"])}, {"b", affine(proof["pi_b"])}, {"c", affine(proof["pi_c"])}};
  const std::string job =
      ordered_json{{"scheme", "g16"}, {"curve", "bn128"}, {"proof", points}, {"inputs", inputs}}.dump();
  EXPECT_EQ(Files(Format::snarkjs, {}, its_key.dump(), job, {}).verdict(true), "true");
  EXPECT_THAT(of_job(replaced(job, "g16", "gm17")), HasSubstr(R"(is not Groth16's: its "scheme" is 'gm17')"));
  EXPECT_THAT(of_job(replaced(job, "bn128", "bls12_381")), HasSubstr("the proof is on bls12-381"));
  its_key["scheme"] = "marlin";
  EXPECT_THAT(with_key(its_key), HasSubstr("is not Groth16's"));
}

TEST(GnarkWitness, IsReadInTheOrderOfItsFileAndStrictly) {
  const Files files(Format::gnark, Curve::bn254, "compressed");
  const auto read = [&](const std::string& text) {
    return groth16::read_proof(Format::gnark, Curve::bn254, as_bytes(files.proof), as_bytes(text));
  };
  EXPECT_EQ(read(R"({"Z":1,"S":{"T":[null]},"A":[[2],{"B":"3"}]})").value().inputs,
            read("[1,2,3]").value().inputs);
  EXPECT_EQ(read("[-65535]").value().inputs[0],
            copy_of((Scalar(Curve::bn254, 0) - Scalar(Curve::bn254, 65535)).encode()));
  for (const char* bad : {"[-65536]", R"(["-0"])", R"(["--1"])", R"({"A":true})", R"({"A":null})", "[null]"})
    EXPECT_THAT(fault(read(bad)), HasSubstr("not a whole number")) << bad;
  EXPECT_THAT(fault(read(R"({"A":1,"A":2})")), HasSubstr("given twice"));
  // A job's sender could otherwise put its names on other values than they were proved for.
  const std::string job =
      R"({"publicSignals":{"B":1,"A":2},"proof":")" + to_hex(as_bytes(files.proof)) + "\"}";
  EXPECT_THAT(fault(groth16::read_job(Format::gnark, Curve::bn254, as_bytes(job))),
              HasSubstr("not a JSON array"));
}

TEST(BinaryFiles, MayBeSavedAsHex) {
  for (const Format format : {Format::gnark, Format::arkworks}) {
    Files files(format, Curve::bls12_381, "uncompressed");
    files.key = "\ufeff0x" + to_hex(as_bytes(files.key)) + "\r\n";
    files.proof = to_hex(as_bytes(files.proof)).insert(60, "\n").insert(2, " ");
    files.inputs = to_hex(as_bytes(files.inputs));
    std::ranges::transform(files.inputs, files.inputs.begin(),
                           [](char c) { return static_cast<char>(std::toupper(c)); });
    EXPECT_EQ(files.verdict(), "true");
    files.proof.pop_back();
    EXPECT_THAT(files.verdict(), HasSubstr("the proof is text, but neither JSON nor whole bytes of hex"));
  }
}

TEST_F(JsonFiles, AKeyOfAnotherKindIsRefusedAsWhatItIsNot) {
  const std::string gnark = Files(Format::gnark, Curve::bn254, "compressed").key;
  const std::string arkworks = Files(Format::arkworks, Curve::bn254, "compressed").key;
  // An element of Fp12, and twice 87 counted lines and a flag.
  const std::string lines = std::string("\x57\0\0\0\0\0\0\0", 8) + std::string(87 * 192 + 1, '\1');
  const std::string plonk = std::string("\0\0\0\0\0\0\0\x08", 8) + gnark + gnark;
  const std::tuple<Format, std::string, std::string> cases[] = {
      {Format::snarkjs, R"({"protocol":"plonk","Qm":[1,2,1]})",
       R"(is not Groth16's: its "protocol" is 'plonk')"},
      {Format::gnark, R"({"Size":8,"Kzg":{}})", "is no Groth16 key of snarkjs, ZoKrates or gnark"},
      {Format::gnark, plonk, "is not a Groth16 key of gnark on bn254: it does not start with alpha and beta"},
      {Format::gnark, key.dump(1), "the key is the JSON of snarkjs, not a file of gnark"},
      {Format::arkworks, key.dump(), "the key is the JSON of snarkjs, not a file of arkworks"},
      {Format::gnark, arkworks, "it starts as a Groth16 key of arkworks on bn254 does"},
      {Format::arkworks, gnark, "it starts as a Groth16 key of gnark on bn254 does"},
      {Format::gnark, Files(Format::gnark, Curve::bls12_381, "compressed").key,
       "key of gnark on bls12-381 does"},
      {Format::snarkjs, gnark, "is not JSON; it starts as a Groth16 key of gnark"},
      {Format::snarkjs, to_hex(as_bytes(gnark)), "is not JSON; it starts as a Groth16 key of gnark"},
      {Format::snarkjs, std::string("zkey\1\0\0\0", 8), "export its verification key"},
      {Format::arkworks, arkworks + std::string(384, '\1') + lines + lines, "is a PreparedVerifyingKey"},
      {Format::arkworks, arkworks + arkworks + arkworks, "is a ProvingKey"},
  };
  for (const auto& [format, file, cause] : cases)
    EXPECT_THAT(fault(groth16::read_key(format, as_bytes(file), Curve::bn254)), HasSubstr(cause));
}

TEST_F(JsonFiles, AProofOfAnotherKindIsRefusedAsWhatItIsNot) {
  Files files(Format::gnark, Curve::bn254, "uncompressed");
  const std::pair<std::string, std::string> cases[] = {
      {"\xa4\x59\x4c\x59" + files.proof.substr(0, 256), "if it is SP1's or RISC Zero's, drop its first 4"},
      {proof.dump(), "the proof is the JSON of snarkjs, not a file of gnark"},
      {Files(Format::gnark, Curve::bls12_381, "compressed").proof,
       "it starts as a Groth16 proof of gnark on bls12-381"},
      {R"({"LRO":[]})", "is no Groth16 proof of snarkjs, ZoKrates or gnark"}};
  for (const auto& [file, cause] : cases) {
    files.proof = file;
    EXPECT_THAT(files.verdict(), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace pairlane::test
