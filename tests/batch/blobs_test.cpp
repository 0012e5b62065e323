#include "tests/support/blobs.hpp"

#include <random>
#include <thread>

#include "batch/protocols/kzg/blobs.hpp"
#include "batch/protocols/table.hpp"
#include "pairlane/pairlane.h"
#include "tests/batch/fixtures.hpp"

namespace pairlane::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Curve kCurve = Curve::bls12_381;
constexpr Weights kAllWeights[] = {Weights::bits64, Weights::bits128, Weights::none};

template <class T>
std::vector<std::string> errors(const std::vector<Result<T>>& results) {
  std::vector<std::string> all;
  all.reserve(results.size());
  for (const Result<T>& result : results) all.push_back(result.ok() ? "" : full_text(result.error()));
  return all;
}

// Adds to the last element of a cell or a blob.
ByteVector shifted(Bytes elements, int step) {
  ByteVector all = copy_of(elements);
  const Scalar size(kCurve, static_cast<std::uint64_t>(std::abs(step)));
  const Scalar last = Scalar::decode(kCurve, elements.last(32)).value() + (step < 0 ? -size : size);
  std::ranges::copy(last.encode(), all.end() - 32);
  return all;
}

ByteVector with_r_at(Bytes elements, std::size_t place) {
  ByteVector all = copy_of(elements);
  std::ranges::copy(info(kCurve).order, &all[32 * place]);
  return all;
}

ByteVector point_outside() {
  ByteVector point = known_point(kCurve, Group::g1, "G1 valid point plus");
  point.resize(48);
  point[0] |= 0x80;
  return point;
}

std::vector<Setting> real_backends() {
  std::vector<Setting> settings;
  for (const std::string_view backend : backends(kCurve)) settings.push_back({kCurve, std::string(backend)});
  return settings;
}

using BlobsOnEachBackend = testing::TestWithParam<Setting>;

TEST_P(BlobsOnEachBackend, GiveTheKnownAnswers) {
  const Engine engine({.threads = 1, .backend = GetParam().backend});
  std::vector<BytesView> blobs;
  std::vector<kzg::CommittedBlob> committed;
  std::vector<kzg::BlobAndPoint> points;
  std::vector<kzg::BlobProof> proofs;
  for (const KnownBlob& known : known_blobs()) {
    blobs.emplace_back(known.blob);
    committed.push_back({known.blob, known.commitment});
    points.push_back({known.blob, known.z});
    proofs.push_back({known.blob, known.commitment, known.proof});
  }
  const auto commitments = kzg::blob_to_kzg_commitment(engine, blobs);
  const auto proved = kzg::compute_blob_kzg_proof(engine, committed);
  const auto opened = kzg::compute_kzg_proof(engine, points);
  const auto extended = kzg::compute_cells_and_kzg_proofs(engine, blobs);
  const auto cells = kzg::compute_cells(engine, blobs);
  std::vector<kzg::CellProof> cell_proofs;
  for (std::size_t k = 0; k < blobs.size(); ++k) {
    const KnownBlob& known = known_blobs()[k];
    SCOPED_TRACE(known.name);
    EXPECT_EQ(copy_of(commitments[k].value()), known.commitment);
    EXPECT_EQ(copy_of(proved[k].value()), known.proof);
    EXPECT_EQ(copy_of(opened[k].value().proof), known.proof_at_z);
    EXPECT_EQ(copy_of(opened[k].value().y), known.y);
    EXPECT_EQ(digest_of(joined(extended[k].value())), known.digest);
    EXPECT_EQ(cells[k].value(), extended[k].value().cells);
    for (std::size_t i = 0; i < 128; i += 5)
      cell_proofs.push_back({known.commitment, i, cells[k].value()[i], extended[k].value().proofs[i]});
  }
  EXPECT_THAT(texts(kzg::verify_blob_kzg_proof_batch(engine, proofs)), Each("true"));
  EXPECT_THAT(texts(kzg::verify_cell_kzg_proof_batch(engine, cell_proofs)), Each("true"));
}

PAIRLANE_TEST_ON(BlobsOnEachBackend, real_backends());

class Blobs : public testing::Test {
 protected:
  const Engine engine{{.threads = 2}};
  const KnownBlob& good = known_blobs().front();
  const ByteVector too_large = with_r_at(good.blob, 4095);
  const ByteVector outside = point_outside();
  const Bytes too_short = Bytes(good.blob).subspan(1);
  const std::string large_error =
      "error:bad_encoding: field element 4095 of the blob is not below the group order r";
  const std::string short_error = "error:bad_length: the blob has 131071 bytes, not 131072";
};

TEST_F(Blobs, EachProofGetsItsOwnVerdict) {
  const KnownBlob& other = known_blobs().back();
  const ByteVector changed = shifted(good.blob, 1);
  const std::vector<kzg::BlobProof> items{
      {good.blob, good.commitment, good.proof},  {changed, good.commitment, good.proof},
      {good.blob, good.commitment, other.proof}, {too_large, outside, good.proof},
      {too_short, good.commitment, good.proof},  {good.blob, outside, outside},
      {good.blob, good.commitment, {}},          {other.blob, other.commitment, other.proof}};
  for (const Weights weights : kAllWeights) {
    const auto verdicts = kzg::verify_blob_kzg_proof_batch(engine, items, kzg::Setup::ethereum(), weights);
    EXPECT_THAT(brief_texts(verdicts),
                ElementsAre("true", "false", "false", "error", "error", "error", "error", "true"));
    EXPECT_THAT(errors(verdicts), ElementsAre("", "", "", large_error, short_error,
                                              HasSubstr("not_in_subgroup: the commitment"),
                                              HasSubstr("bad_length: the proof has 0 bytes"), ""));
  }
  EXPECT_TRUE(kzg::verify_blob_kzg_proof_batch(engine, {}).empty());
}

TEST_F(Blobs, ABadJobOfAProverSparesTheRest) {
  const std::vector<BytesView> blobs{too_large, good.blob, too_short};
  const auto commitments = kzg::blob_to_kzg_commitment(engine, blobs);
  const auto extended = kzg::compute_cells_and_kzg_proofs(Engine({.threads = 1}), blobs);
  EXPECT_THAT(errors(commitments), ElementsAre(large_error, "", short_error));
  EXPECT_EQ(errors(extended), errors(commitments));
  EXPECT_EQ(copy_of(commitments[1].value()), good.commitment);
  EXPECT_EQ(digest_of(joined(extended[1].value())), good.digest);

  const auto proofs =
      kzg::compute_blob_kzg_proof(engine, {{{good.blob, outside}, {good.blob, good.commitment}}});
  EXPECT_THAT(errors(proofs), ElementsAre(HasSubstr("not_in_subgroup: the commitment"), ""));
  EXPECT_EQ(copy_of(proofs[1].value()), good.proof);
  const auto opened =
      kzg::compute_kzg_proof(engine, {{{good.blob, info(kCurve).order}, {good.blob, good.z}}});
  EXPECT_THAT(errors(opened), ElementsAre("error:bad_encoding: z is not below the group order r", ""));
  EXPECT_EQ(copy_of(opened[1].value().y), good.y);
}

TEST_F(Blobs, CallersWhoAllNeedATableAtOnceGetTheSameAnswer) {
  std::vector<std::jthread> callers(4);
  for (std::jthread& caller : callers) {
    caller = std::jthread([&] {
      const BytesView blob = good.blob;
      EXPECT_EQ(copy_of(kzg::blob_to_kzg_commitment(engine, {&blob, 1}).front().value()), good.commitment);
    });
  }
}

TEST_F(Blobs, TheTablesAreWithinWhatADaemonCharges) {
  const detail::Context context = detail::Access::context(engine, detail::spec_of(kCurve));
  const detail::TrustedSetup& setup = *detail::TrustedSetup::ethereum();
  const auto charged = [&](const detail::Protocol& protocol, bool proves = true) {
    return protocol.table(parameters_of(protocol, setup.points, Weights::none, proves)).most_bytes;
  };
  EXPECT_LT(setup.for_blobs(context).bytes() + charged(detail::kBlob) / 2, charged(detail::kBlobCommit));
  EXPECT_LT(setup.for_cell_proofs(context).bytes() + charged(detail::kBlob) / 2, charged(detail::kBlobCells));
  EXPECT_EQ(charged(detail::kBlobCells, false), charged(detail::kBlob));
}

class Cells : public Blobs {
 protected:
  Cells() {
    std::vector<BytesView> blobs;
    for (const KnownBlob& known : known_blobs()) blobs.emplace_back(known.blob);
    for (auto& result : kzg::compute_cells_and_kzg_proofs(engine, blobs))
      extended.push_back(std::move(result).value());
  }

  [[nodiscard]] kzg::CellProof item(std::size_t blob, std::size_t column) const {
    return {known_blobs()[blob].commitment, column, extended[blob].cells[column],
            extended[blob].proofs[column]};
  }

  [[nodiscard]] kzg::SomeCells some(std::size_t count, std::size_t blob = 0) {
    kzg::SomeCells cells;
    for (std::size_t k = 0; k < 128; ++k) cells.push_back({k, extended[blob].cells[k]});
    std::ranges::shuffle(cells, random);
    cells.resize(count);
    return cells;
  }

  std::vector<kzg::CellsAndProofs> extended;
  std::mt19937 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

TEST_F(Cells, TheFalseOnesAreFoundInAnyMixOfBlobsAndColumns) {
  const ByteVector above = shifted(extended[0].cells[9], 1);
  const ByteVector below = shifted(extended[0].cells[9], -1);
  for (const auto& [count, columns] : {std::pair(8U, 128U), {40, 2}, {130, 128}, {1500, 128}}) {
    std::vector<kzg::CellProof> items;
    while (items.size() < count) items.push_back(item(random() % extended.size(), random() % columns));
    std::vector<std::string> expected(count, "true");
    EXPECT_EQ(texts(kzg::verify_cell_kzg_proof_batch(engine, items)), expected);

    // The first two cancel in a sum without weights.
    std::vector<kzg::CellProof> wrong(5, item(0, 9));
    wrong[0].cell = above;
    wrong[1].cell = below;
    wrong[2].index = 8;
    wrong[3].proof = extended[0].proofs[8];
    wrong[4].commitment = known_blobs().back().commitment;
    for (std::size_t k = 0; k < wrong.size(); ++k) {
      items[k * count / 5] = wrong[k];
      expected[k * count / 5] = "false";
    }
    for (const Weights weights : std::span(kAllWeights).first(count < 100 ? 3 : 2))
      EXPECT_EQ(texts(kzg::verify_cell_kzg_proof_batch(engine, items, kzg::Setup::ethereum(), weights)),
                expected);
  }
  std::vector<kzg::CellProof> all_false;
  for (std::size_t k = 0; k < 128; ++k) all_false.emplace_back(item(0, k)).index ^= 1;
  EXPECT_THAT(texts(kzg::verify_cell_kzg_proof_batch(engine, all_false)), Each("false"));
}

TEST_F(Cells, AMalformedOneGetsItsLeftmostError) {
  const ByteVector large = with_r_at(extended[0].cells[3], 63);
  std::vector<kzg::CellProof> items(200, item(0, 3));
  items[0] = {outside, 128, large, outside};
  items[1] = {good.commitment, 128, large, outside};
  items[2].index = (std::uint64_t{1} << 32) + 3;
  items[3] = {good.commitment, 3, large, outside};
  items[4].cell = Bytes(large).first(2016);
  items[5].proof = outside;
  std::vector<std::string> expected{
      "error:not_in_subgroup: the commitment is on the curve but not in the order-r subgroup",
      "error:bad_input: the cell's index is not from 0 to 127",
      "error:bad_input: the cell's index is not from 0 to 127",
      "error:bad_encoding: field element 63 of the cell is not below the group order r",
      "error:bad_length: the cell has 2016 bytes, not 2048",
      "error:not_in_subgroup: the proof is on the curve but not in the order-r subgroup"};
  expected.resize(items.size(), "true");
  const auto verdicts = kzg::verify_cell_kzg_proof_batch(engine, items);
  for (std::size_t k = 0; k < items.size(); ++k) EXPECT_EQ(full_text(verdicts[k]), expected[k]);
}

TEST_F(Cells, AnyHalfRecoversThemAllAndABadJobSparesTheRest) {
  const ByteVector large = with_r_at(extended[0].cells[0], 1);
  std::vector<kzg::SomeCells> jobs{some(64), some(63), some(65),     some(64), some(64),   some(128),
                                   some(64), some(64), some(100, 3), {},       some(64, 1)};
  const ByteVector changed = shifted(jobs[2][7].cell, 1);
  jobs[2][7].cell = changed;
  jobs[3][9] = jobs[3][2];
  jobs[4][5].index = 128;
  jobs[6][63].cell = large;
  jobs[7][0].cell = {};
  const auto results = kzg::recover_cells_and_kzg_proofs(engine, jobs);
  EXPECT_THAT(errors(results),
              ElementsAre("", "error:bad_input: the job has 63 cells, and recovery needs 64",
                          "error:bad_input: the 65 cells disagree: no one blob has them all",
                          HasSubstr("is given twice"), HasSubstr("index is not from 0 to 127"), "",
                          HasSubstr("bad_encoding: field element 1 of the cell"), HasSubstr("bad_length"), "",
                          HasSubstr("0 cells"), ""));
  EXPECT_EQ(results[3].error().pair, 9U);
  for (const auto& [job, blob] : {std::pair(0U, 0U), {5, 0}, {8, 3}, {10, 1}})
    EXPECT_TRUE(results[job].value() == extended[blob]);
}

TEST_F(Cells, CGivesTheSameAsBytes) {
  pairlane_engine* handle = nullptr;
  ASSERT_EQ(pairlane_engine_new(2, nullptr, 0, &handle), PAIRLANE_OK);
  const auto bytes = [](Bytes all) { return pairlane_bytes{all.data(), all.size()}; };
  const auto answer = [&](const auto& function, auto... arguments) {
    pairlane_results* results = nullptr;
    EXPECT_EQ(function(handle, arguments..., 1, &results), PAIRLANE_OK) << pairlane_last_error();
    const pairlane_bytes value = pairlane_result_value(results, 0);
    ByteVector all =
        pairlane_result_is_true(results, 0) == 1 ? ByteVector{1} : copy_of({value.data, value.size});
    pairlane_results_free(results);
    return all;
  };
  const pairlane_bytes blob = bytes(good.blob);
  const pairlane_blob_proof blob_proof{blob, bytes(good.commitment), bytes(good.proof)};
  const pairlane_cell_proof cell_proof{bytes(good.commitment), 7, bytes(extended[0].cells[7]),
                                       bytes(extended[0].proofs[7])};
  const pairlane_committed_blob committed{blob, bytes(good.commitment)};
  const pairlane_blob_and_point point{blob, bytes(good.z)};
  std::vector<pairlane_indexed_cell> cells;
  for (const auto& [index, cell] : some(64)) cells.push_back({index, bytes(cell)});
  const pairlane_some_cells half{cells.data(), cells.size()};

  pairlane_kzg_setup* setup = nullptr;
  EXPECT_EQ(pairlane_kzg_setup_new(handle, bytes(as_bytes("4096\n65\n")), &setup), PAIRLANE_BAD_INPUT);
  ASSERT_EQ(pairlane_kzg_setup_new(handle, bytes(as_bytes(file_of(ethereum_setup_lines()))), &setup),
            PAIRLANE_OK);
  EXPECT_THAT(answer(pairlane_verify_blob_kzg_proof_batch, setup, 64, &blob_proof), ElementsAre(1));
  EXPECT_THAT(answer(pairlane_verify_cell_kzg_proof_batch, nullptr, 0, &cell_proof), ElementsAre(1));
  EXPECT_EQ(answer(pairlane_blob_to_kzg_commitment, nullptr, &blob), good.commitment);
  EXPECT_EQ(answer(pairlane_compute_blob_kzg_proof, nullptr, &committed), good.proof);
  EXPECT_EQ(to_hex(answer(pairlane_compute_kzg_proof, nullptr, &point)),
            to_hex(good.proof_at_z) + to_hex(good.y));
  EXPECT_TRUE(answer(pairlane_compute_cells, &blob) == joined({extended[0].cells, {}}));
  EXPECT_EQ(digest_of(answer(pairlane_compute_cells_and_kzg_proofs, nullptr, &blob)), good.digest);
  EXPECT_EQ(digest_of(answer(pairlane_recover_cells_and_kzg_proofs, setup, &half)), good.digest);
  pairlane_kzg_setup_free(setup);
  pairlane_engine_free(handle);
}

}  // namespace
}  // namespace pairlane::test
