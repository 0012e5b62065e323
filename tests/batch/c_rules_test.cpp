// The C interface's suites and forgeable keys.
#include <memory>

#include "pairlane/pairlane.h"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

pairlane_bytes bytes_of(const auto& bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

class CRules : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(pairlane_engine_new(1, nullptr, 0, &engine), PAIRLANE_OK); }
  void TearDown() override { pairlane_engine_free(engine); }

  pairlane_engine* engine = nullptr;
};

TEST_F(CRules, ARogueKeyPassesOnlyIfTheCallerVouchesForPossession) {
  const std::vector<ByteVector> tokens = read_answers("bls/basic.txt").at(1).points;
  const pairlane_point_view keys[]{{bytes_of(tokens[0]), nullptr}, {bytes_of(tokens[2]), nullptr}};
  const pairlane_bls_part parts[]{{keys, 1, bytes_of(tokens[1])}, {keys + 1, 1, bytes_of(tokens[3])}};
  const pairlane_bls_item item{parts, 2, bytes_of(tokens[4])};
  const pairlane_bytes dst = bytes_of(std::string_view("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"));
  const auto outcome = [&](const auto& verify, auto suite) -> std::string {
    pairlane_results* results = nullptr;
    if (verify(engine, suite, 64, &item, 1, &results) != PAIRLANE_OK) return pairlane_last_error();
    const std::unique_ptr<pairlane_results, void (*)(pairlane_results*)> owner(results,
                                                                               pairlane_results_free);
    return pairlane_result_is_true(results, 0) == 1
               ? "true"
               : pairlane_status_name(pairlane_result_status(results, 0));
  };
  const auto in_suite = [&](pairlane_bytes tag, const char* scheme, int group, const char* curve = nullptr,
                            const char* hash = nullptr) {
    const pairlane_bls_suite suite{tag, scheme, group, 0, curve, nullptr, hash};
    return outcome(pairlane_verify_bls_suite, &suite);
  };
  EXPECT_EQ(outcome(pairlane_verify_bls, dst), "bad_input");
  EXPECT_EQ(in_suite({}, "basic", 0), "bad_input");
  EXPECT_EQ(in_suite(dst, "pop", 1), "true");
  EXPECT_EQ(in_suite(dst, "pop", 2), "bad_length");
  EXPECT_THAT(in_suite(dst, "nul", 0), testing::HasSubstr("choose from basic, aug, pop"));
  EXPECT_THAT(in_suite(dst, nullptr, 3), testing::HasSubstr("1 or 2"));
  EXPECT_EQ(in_suite(dst, "pop", 0, "bn254", "keccak256"), "bad_length");
  EXPECT_THAT(in_suite(dst, "pop", 0, nullptr, "keccak256"), testing::HasSubstr("only with SHA-256"));
  EXPECT_THAT(in_suite(dst, "pop", 0, "bn254", "sha3"), testing::HasSubstr("choose from sha256"));
  EXPECT_EQ(outcome(pairlane_verify_bls_suite, nullptr), "the suite is NULL");
}

TEST_F(CRules, AForgeableKeyMustBeAllowed) {
  const ByteVector sound = read_bytes(vector_path("groth16/snarkjs-bn254.key.json"));
  std::string text(sound.begin(), sound.end());
  const std::size_t gamma = text.find("\"vk_gamma_2\"");
  const std::size_t delta = text.find("\"vk_delta_2\"");
  text.replace(delta, 12, text.substr(gamma, delta - gamma).replace(4, 5, "delta") + "\"unused\"");

  pairlane_groth16_key* key = nullptr;
  EXPECT_EQ(pairlane_groth16_key_new(engine, "snarkjs", nullptr, bytes_of(text), &key), PAIRLANE_BAD_INPUT);
  EXPECT_THAT(pairlane_last_error(), testing::HasSubstr("delta is its gamma"));
  EXPECT_EQ(pairlane_groth16_key_new_with(engine, "snarkjs", nullptr, nullptr, 1, bytes_of(text), &key),
            PAIRLANE_OK);
  pairlane_groth16_key_free(key);
}

}  // namespace
}  // namespace pairlane::test
