// The C interface's multi-scalar multiplications and key tables.
#include <filesystem>

#include "pairlane/pairlane.h"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

pairlane_bytes bytes_of(const auto& bytes) { return {bytes.data(), bytes.size()}; }

class CSums : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(pairlane_engine_new(1, nullptr, 0, &engine), PAIRLANE_OK); }
  void TearDown() override { pairlane_engine_free(engine); }

  std::vector<std::string> answers(const auto& function, auto... arguments) {
    pairlane_results* results = nullptr;
    if (function(engine, arguments..., &results) != PAIRLANE_OK) return {pairlane_last_error()};
    std::vector<std::string> all;
    for (std::size_t k = 0; k < pairlane_results_count(results); ++k) {
      const pairlane_status status = pairlane_result_status(results, k);
      const pairlane_bytes value = pairlane_result_value(results, k);
      const std::string answer =
          value.size > 0 ? to_hex({value.data, value.size}) : text(pairlane_result_is_true(results, k) == 1);
      all.emplace_back(status == PAIRLANE_OK ? answer : pairlane_status_name(status));
    }
    pairlane_results_free(results);
    return all;
  }

  pairlane_engine* engine = nullptr;
};

TEST_F(CSums, MultiplyTermsOrCalldata) {
  const G2 g = G2::generator(Curve::bls12_381);
  const ByteVector point = g.encode(Encoding::eip2537);
  const auto three = Scalar(Curve::bls12_381, 3).encode();
  ByteVector calldata = point;
  calldata.insert(calldata.end(), three.begin(), three.end());
  const pairlane_msm_term term{{bytes_of(point), nullptr}, bytes_of(three)};
  const pairlane_msm_term terms[]{term, term};
  const pairlane_msm_job jobs[]{
      {terms, 2, {}}, {nullptr, 0, bytes_of(calldata)}, {}, {terms, 1, bytes_of(calldata)}};
  const auto multiple = [&](std::uint64_t k) { return to_hex(g.multiply(k).encode(Encoding::eip2537)); };
  EXPECT_THAT(answers(pairlane_msm, "bls12-381", "eip2537", 2, jobs, 3U),
              ElementsAre(multiple(6), multiple(3), "bad_length"));
  EXPECT_THAT(answers(pairlane_msm, "bls12-381", "eip2537", 1, jobs, 1U), ElementsAre("bad_length"));
  EXPECT_THAT(answers(pairlane_msm, "bls12-381", "eip2537", 2, jobs, 4U),
              ElementsAre(HasSubstr("job 3: it has both")));
  EXPECT_THAT(answers(pairlane_msm, "bls12-381", "eip2537", 0, jobs, 1U), ElementsAre(HasSubstr("1 or 2")));
}

TEST_F(CSums, VerifyByIndexOrBitfieldFromASavedTable) {
  const auto compressed = [](const auto& point) {
    return point.encode(Encoding::standard, Form::compressed);
  };
  const ByteVector two = compressed(G1::generator(Curve::bls12_381).multiply(2));
  const ByteVector three = compressed(G1::generator(Curve::bls12_381).multiply(3));
  const ByteVector by_five = compressed(
      bls::hash_to_g2(Engine(), std::array<Bytes, 1>{}, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_")[0]
          .multiply(5));
  const pairlane_bytes keys[]{bytes_of(two), {}, bytes_of(three)};
  const std::string file = testing::TempDir() + "pairlane-c-keys-" + std::to_string(getpid());

  pairlane_key_table* table = nullptr;
  ASSERT_EQ(pairlane_key_table_new(1, &table), PAIRLANE_OK);
  EXPECT_THAT(answers(pairlane_key_table_append, table, keys, 1U), ElementsAre("true"));
  EXPECT_THAT(answers(pairlane_key_table_append, table, keys + 1, 2U), ElementsAre("bad_length", "true"));
  EXPECT_EQ(pairlane_key_table_save(table, (file + "/none").c_str()), PAIRLANE_FAILED);
  EXPECT_EQ(pairlane_key_table_save(table, file.c_str()), PAIRLANE_OK);
  pairlane_key_table_free(table);
  ASSERT_EQ(pairlane_key_table_load_trusted(file.c_str(), &table), PAIRLANE_OK);
  EXPECT_EQ(pairlane_key_table_size(table), 3U);

  const std::uint32_t indices[]{2, 0, 1};
  const std::uint8_t masks[]{0b011, 0b101};
  const pairlane_bytes first_two{masks, 1};
  const pairlane_bytes outer_two{masks + 1, 1};
  const pairlane_bytes none{};
  const pairlane_bytes signature = bytes_of(by_five);
  const pairlane_bls_indexed_item items[]{
      {indices, 2, nullptr, {}, signature},    {indices, 3, &first_two, {}, signature},
      {nullptr, 0, &outer_two, {}, signature}, {indices, 1, nullptr, {}, signature},
      {indices, 3, nullptr, {}, signature},    {indices, 2, &none, {}, signature}};
  const pairlane_bls_suite suite{};
  EXPECT_THAT(answers(pairlane_verify_bls_indexed, &suite, table, 64U, items, std::size(items)),
              ElementsAre("true", "true", "true", "false", "bad_input", "bad_length"));
  pairlane_key_table_free(table);

  std::filesystem::resize_file(file, 200);
  EXPECT_EQ(pairlane_key_table_load_trusted(file.c_str(), &table), PAIRLANE_BAD_INPUT);
  EXPECT_EQ(table, nullptr);
  std::filesystem::remove(file);
}

}  // namespace
}  // namespace pairlane::test
