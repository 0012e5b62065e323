// The flat C calls' own rules. The tests of the Rust and Go packages run every function on known answers.
#include <cstring>
#include <future>

#include "pairlane/flat.h"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class CFlat : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(pairlane_engine_new(1, nullptr, 0, &engine), PAIRLANE_OK);
    ASSERT_EQ(pairlane_batcher_new(1, nullptr, 0, 0, &batcher), PAIRLANE_OK);
  }
  void TearDown() override {
    pairlane_engine_free(engine);
    pairlane_batcher_free(batcher);
  }

  void word(std::uint64_t value) {
    jobs.resize(jobs.size() + sizeof value);
    std::memcpy(&jobs[jobs.size() - sizeof value], &value, sizeof value);
  }
  void field(Bytes bytes, std::uint64_t marks = 0) {
    word(bytes.size() + marks);
    if ((marks & PAIRLANE_FLAT_BORROWED) != 0) return word(reinterpret_cast<std::uintptr_t>(bytes.data()));
    jobs.insert(jobs.end(), bytes.begin(), bytes.end());
  }
  void add_check(Bytes second_p, std::uint64_t marks = 0) {
    word(2);
    for (const Bytes point : {Bytes(p), Bytes(q), second_p, Bytes(q)}) field(point, marks);
    field({});
  }

  // The results start as true, to show that they are written.
  pairlane_flat call(std::size_t count, std::size_t value_size = 0) {
    results.assign(count, {PAIRLANE_OK, 1, 0, 0, "stale"});
    values.assign(count * value_size, 0xff);
    return {engine,     nullptr,        {jobs.data(), jobs.size()},
            count,      results.data(), values.data(),
            value_size, nullptr,        nullptr,
            0};
  }
  pairlane_flat batched(std::size_t count) {
    pairlane_flat made = call(count);
    made.engine = nullptr;
    made.batcher = batcher;
    return made;
  }
  static pairlane_status check(const pairlane_flat& given) {
    return pairlane_flat_check(given, "bn254", nullptr, 64);
  }

  [[nodiscard]] std::vector<std::string> answers() const {
    std::vector<std::string> all;
    for (const pairlane_flat_result& result : results) {
      EXPECT_EQ(result.status == PAIRLANE_OK, result.message[0] == 0);
      all.push_back(result.status == PAIRLANE_OK || result.is_true != 0
                        ? text(result.is_true == 1)
                        : pairlane_status_name(result.status));
    }
    return all;
  }

  const G1 g = G1::generator(Curve::bn254);
  const ByteVector p = g.encode(), minus_p = (-g).encode(), q = G2::generator(Curve::bn254).encode();
  pairlane_engine* engine = nullptr;
  pairlane_batcher* batcher = nullptr;
  ByteVector jobs, values;
  std::vector<pairlane_flat_result> results;
};

TEST_F(CFlat, AnEngineAndABatcherAnswerAlike) {
  add_check(minus_p);
  add_check(p, PAIRLANE_FLAT_VALID);
  add_check(minus_p, PAIRLANE_FLAT_VALID | PAIRLANE_FLAT_BORROWED);
  add_check(q);
  const auto expect_answers = [&] {
    EXPECT_THAT(answers(), ElementsAre("true", "false", "true", "bad_length"));
    EXPECT_EQ(std::pair(results[3].pair, results[3].group), std::pair(1, 1));
  };
  ASSERT_EQ(check(call(4)), PAIRLANE_OK);
  expect_answers();
  ASSERT_EQ(check(batched(4)), PAIRLANE_OK);
  expect_answers();

  auto* const came = new std::promise<void>;
  const std::future<void> done = came->get_future();
  pairlane_flat later = batched(4);
  later.context = reinterpret_cast<std::uintptr_t>(came);
  later.done = [](std::uintptr_t context) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    std::unique_ptr<std::promise<void>>(reinterpret_cast<std::promise<void>*>(context))->set_value();
  };
  ASSERT_EQ(check(later), PAIRLANE_OK);
  std::ranges::fill(jobs, 0);
  done.wait();
  expect_answers();
}

TEST_F(CFlat, AMalformedBufferFailsEveryJob) {
  add_check(minus_p);
  add_check(minus_p);
  while (!jobs.empty()) {
    jobs.pop_back();
    ASSERT_EQ(check(call(2)), PAIRLANE_INVALID_ARGUMENT);
    ASSERT_THAT(answers(), Each("invalid_argument"));
  }
  add_check(minus_p);
  EXPECT_EQ(check(call(0)), PAIRLANE_INVALID_ARGUMENT);
  EXPECT_THAT(pairlane_last_error(), HasSubstr("after its last job"));
  word(UINT64_MAX);
  EXPECT_EQ(check(call(2)), PAIRLANE_INVALID_ARGUMENT);
  EXPECT_STREQ(results[0].message, "job 1: the buffer ends too soon");
}

TEST_F(CFlat, MisuseFailsEveryJob) {
  add_check(minus_p);
  const auto expect_refusal = [&](pairlane_status status, const char* cause) {
    EXPECT_EQ(status, PAIRLANE_INVALID_ARGUMENT);
    EXPECT_THAT(answers(), Each("invalid_argument"));
    EXPECT_THAT(results[0].message, HasSubstr(cause));
    EXPECT_THAT(values, Each(0));
  };
  expect_refusal(pairlane_flat_check(call(1), "bn255", nullptr, 0), "no curve");
  expect_refusal(pairlane_flat_product(call(1, 383), "bn254", nullptr), "384 bytes, not 383");
  pairlane_flat wrong = call(1);
  wrong.batcher = batcher;
  expect_refusal(check(wrong), "both");
  wrong.engine = nullptr;
  wrong.batcher = nullptr;
  expect_refusal(check(wrong), "the engine is NULL");
}

TEST_F(CFlat, AValidPointOfAnotherCurveIsItsOwnJobsError) {
  add_check(G1::generator(Curve::bls12_381).encode(), PAIRLANE_FLAT_VALID);
  add_check(minus_p, PAIRLANE_FLAT_VALID);
  ASSERT_EQ(check(batched(2)), PAIRLANE_OK);
  EXPECT_THAT(answers(), ElementsAre("bad_length", "true"));
  EXPECT_THAT(results[0].message, HasSubstr("its length on bls12-381"));
}

TEST_F(CFlat, ACancelledCallGivesNoVerdict) {
  add_check(minus_p);
  std::uint32_t flag = 0;
  pairlane_flat given = call(1);
  given.cancel = &flag;
  EXPECT_EQ(check(given), PAIRLANE_OK);
  flag = 1;
  EXPECT_EQ(check(given), PAIRLANE_CANCELLED);
  EXPECT_THAT(answers(), ElementsAre("cancelled"));
}

TEST_F(CFlat, SumsAddSubtractValidateAndEncode) {
  const auto add_sum = [&](const std::vector<Bytes>& added, const std::vector<Bytes>& subtracted) {
    for (const std::vector<Bytes>* list : {&added, &subtracted}) {
      word(list->size());
      for (const Bytes point : *list) field(point);
    }
  };
  add_sum({p, p}, {minus_p});
  add_sum({}, {});
  add_sum({p, q}, {});
  add_sum({}, {p});
  pairlane_flat given = call(4, 32);
  given.engine = nullptr;
  ASSERT_EQ(pairlane_flat_sum(given, "bn254", nullptr, 1, "gnark"), PAIRLANE_OK);
  const auto hex = [](const G1& point) { return to_hex(point.encode(Encoding::gnark, Form::compressed)); };
  EXPECT_EQ(to_hex(values), hex(g.multiply(3)) + hex(g - g) + std::string(64, '0') + hex(-g));
  EXPECT_EQ(std::pair(results[2].status, results[2].pair), std::pair(int{PAIRLANE_BAD_LENGTH}, 1));
  EXPECT_EQ(pairlane_flat_sum(given, "bn254", nullptr, 1, nullptr), PAIRLANE_INVALID_ARGUMENT);
}

TEST_F(CFlat, KeptPointsAreAddedComparedAndEncoded) {
  const ByteVector twice = (g + g).encode();
  const pairlane_bytes encoded[] = {{p.data(), p.size()}, {twice.data(), twice.size()}};
  pairlane_results* kept = nullptr;
  pairlane_results* sum = nullptr;
  pairlane_results* bytes = nullptr;
  ASSERT_EQ(pairlane_decode(engine, "bn254", nullptr, 1, encoded, 2, &kept), PAIRLANE_OK);
  const pairlane_point* terms[] = {pairlane_result_point(kept, 0), pairlane_result_point(kept, 0), nullptr};
  EXPECT_EQ(pairlane_point_sum(terms, 3, &sum), PAIRLANE_INVALID_ARGUMENT);
  ASSERT_EQ(pairlane_point_sum(terms, 2, &sum), PAIRLANE_OK);
  EXPECT_EQ(pairlane_point_equal(pairlane_result_point(sum, 0), pairlane_result_point(kept, 1)), 1);
  EXPECT_EQ(pairlane_point_equal(pairlane_result_point(sum, 0), terms[0]), 0);
  EXPECT_EQ(pairlane_point_encode(terms[0], nullptr, 1, &bytes), PAIRLANE_INVALID_ARGUMENT);
  ASSERT_EQ(pairlane_point_encode(pairlane_result_point(sum, 0), nullptr, 0, &bytes), PAIRLANE_OK);
  EXPECT_EQ(to_hex({pairlane_result_value(bytes, 0).data, pairlane_result_value(bytes, 0).size}),
            to_hex(twice));
  for (pairlane_results* made : {kept, sum, bytes}) pairlane_results_free(made);
}

}  // namespace
}  // namespace pairlane::test
