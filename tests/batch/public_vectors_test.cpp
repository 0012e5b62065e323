// Other projects' vectors, which are not in this repository: see tests/vectors/README.md.
#include <filesystem>

#include "batch/points/hash_to_curve.hpp"
#include "batch/points/points.hpp"
#include "batch/support/hashing.hpp"
#include "batch/support/json.hpp"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

using detail::Json;

class PublicVectors : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(PAIRLANE_PUBLIC_VECTORS))
      GTEST_SKIP() << "there is no " PAIRLANE_PUBLIC_VECTORS;
  }

  static Json read(const std::string& name) {
    return Json::parse(read_bytes(PAIRLANE_PUBLIC_VECTORS "/" + name), name);
  }

  static const Json& at(const Json& json, std::string_view member) {
    const Json* const found = json.find(member);
    if (found == nullptr) throw std::runtime_error("the vectors have no " + std::string(member));
    return *found;
  }
};

// "0xREAL,0xIMAGINARY" as the standard encoding has it.
std::string coordinate(const std::string& text) {
  const std::size_t comma = text.find(',');
  return comma == std::string::npos ? text.substr(2) : text.substr(comma + 3) + text.substr(2, comma - 2);
}

TEST_F(PublicVectors, Rfc9380Expands) {
  for (const std::string length : {"38", "256"}) {
    const Json file = read("rfc9380/expand_message_xmd_SHA256_" + length + ".json");
    ASSERT_EQ(at(file, "tests").children.size(), 10U);
    for (const Json& vector : at(file, "tests").children) {
      ByteVector out(at(vector, "uniform_bytes").text.size() / 2);
      detail::Expander(at(file, "DST").text).expand(as_bytes(at(vector, "msg").text), out);
      EXPECT_EQ(to_hex(out), at(vector, "uniform_bytes").text);
    }
  }
}

TEST_F(PublicVectors, Rfc9380HashesOnEveryBackend) {
  constexpr Curve kCurve = Curve::bls12_381;
  for (const std::string suite : {"G1_XMD_SHA-256_SSWU_RO", "G1_XMD_SHA-256_SSWU_NU",
                                  "G2_XMD_SHA-256_SSWU_RO", "G2_XMD_SHA-256_SSWU_NU"}) {
    const Json file = read("rfc9380/BLS12381" + suite + "_.json");
    const Group group = suite.starts_with("G1") ? Group::g1 : Group::g2;
    std::vector<Bytes> messages;
    for (const Json& vector : at(file, "vectors").children)
      messages.push_back(as_bytes(at(vector, "msg").text));
    ASSERT_EQ(messages.size(), 5U);
    for (const Setting& setting : every_backend(kCurve)) {
      const TestEngine engine(setting);
      detail::Arena arena;
      const std::vector<detail::PointRef> hashes = hash_to_curve(
          engine.context(), group, messages, detail::Expander(at(file, "dst").text), arena,
          suite.ends_with("RO") ? detail::Uniformity::random_oracle : detail::Uniformity::nonuniform);
      auto next = hashes.begin();
      for (const Json& vector : at(file, "vectors").children) {
        const std::span point = words_of(detail::spec_of(kCurve), *next++);
        EXPECT_EQ(group == Group::g1 ? text(detail::Access::make<G1>(kCurve, point))
                                     : text(detail::Access::make<G2>(kCurve, point)),
                  coordinate(at(at(vector, "P"), "x").text) + coordinate(at(at(vector, "P"), "y").text))
            << suite << ' ' << setting;
      }
    }
  }
}

TEST_F(PublicVectors, TheArkworksProofOfZkVerifyHolds) {
  const Json key = read("groth16-zkverify-arkworks/vk.json");
  const Json proof = read("groth16-zkverify-arkworks/proof.json");
  // The files hold arkworks's fields one by one. Joined, with their counts, they are what it serialises.
  std::string key_hex;
  for (const char* name : {"alphaG1", "betaG2", "gammaG2", "deltaG2"})
    key_hex += at(key, name).text.substr(2);
  key_hex += "0200000000000000";
  for (const Json& point : at(key, "gammaAbcG1").children) key_hex += point.text.substr(2);
  std::string proof_hex;
  for (const char* name : {"a", "b", "c"}) proof_hex += at(at(proof, "proof"), name).text.substr(2);
  const ByteVector inputs = from_hex(
      "0100000000000000" + read("groth16-zkverify-arkworks/public.json").children.at(0).text.substr(2));

  const Engine engine;
  const auto prepared = groth16::Key::prepare(
      engine, groth16::read_key(groth16::Format::arkworks, from_hex(key_hex), Curve::bn254).value());
  std::vector proofs(
      2, groth16::read_proof(groth16::Format::arkworks, Curve::bn254, from_hex(proof_hex), inputs).value());
  proofs[1].inputs[0].back() ^= 1;
  EXPECT_THAT(texts(groth16::verify(engine, prepared.value(), proofs)),
              testing::ElementsAre("true", "false"));
}

}  // namespace
}  // namespace pairlane::test
