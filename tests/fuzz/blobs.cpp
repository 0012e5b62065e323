// Setup files; a fold of cells against exact checks; and recovery from any choice of cells.
#include "batch/protocols/kzg/setup_points.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace pairlane::test {
namespace {

const Engine& engine() {
  static const Engine one({.threads = 1});
  return one;
}

struct Extended {
  kzg::Commitment commitment;
  kzg::CellsAndProofs parts;
};

// The second is constant, so its proofs are infinity.
const Extended& blob_number(std::size_t number) {
  static const std::array blobs = [] {
    std::array<Extended, 2> all{};
    for (std::size_t n = 0; n < all.size(); ++n) {
      ByteVector blob(kzg::kBytesPerBlob);
      for (std::size_t i = 31; i < blob.size(); i += 32)
        blob[i] = static_cast<std::uint8_t>(n == 0 ? i % 251 : 7);
      const std::array<BytesView, 1> one{blob};
      all[n] = {kzg::blob_to_kzg_commitment(engine(), one).front().value(),
                kzg::compute_cells_and_kzg_proofs(engine(), one).front().value()};
    }
    return all;
  }();
  return blobs[number % blobs.size()];
}

void read_setup(Choices input) {
  const Result<detail::SetupPoints> points = detail::SetupPoints::parse(input.rest());
  require(!points.ok() || detail::SetupPoints::looks_like_one(input.rest()), "a setup is known by its look");
  require(points.ok() || !points.error().message.empty(), "a refusal has a cause");
}

void fold_cells(Choices input) {
  std::vector<kzg::CellProof> items;
  while (!input.rest().empty() && items.size() < 80) {
    const std::size_t column = input.byte() % kzg::kCellsPerExtBlob;
    const unsigned choice = input.byte();
    const auto& [commitment, parts] = blob_number(choice);
    const auto& [other_commitment, other_parts] = blob_number(choice + 1);
    kzg::CellProof& item = items.emplace_back(commitment, column, parts.cells[column], parts.proofs[column]);
    if (choice / 2 == 1) item.commitment = other_commitment;
    if (choice / 2 == 2) item.index = input.byte();
    if (choice / 2 == 3) item.cell = other_parts.cells[column];
    if (choice / 2 == 4) item.proof = other_parts.proofs[column];
    if (choice / 2 == 5) item.proof = input.take(sizeof(kzg::Proof));
  }
  const kzg::Setup setup = kzg::Setup::ethereum();
  require(kzg::verify_cell_kzg_proof_batch(engine(), items) ==
              kzg::verify_cell_kzg_proof_batch(engine(), items, setup, Weights::none),
          "a fold agrees with exact checks");
}

// Each bit leaves out a cell. One cell may come from the other blob.
void recover(Choices input) {
  const std::size_t foreign = input.byte();
  kzg::SomeCells cells;
  bool is_mixed = false;
  for (std::size_t index = 0, bits = 0; index < kzg::kCellsPerExtBlob; ++index, bits /= 2) {
    if (index % 8 == 0) bits = input.byte();
    if (bits % 2 == 1) continue;
    cells.push_back({index, blob_number(index == foreign ? 1 : 0).parts.cells[index]});
    is_mixed = is_mixed || index == foreign;
  }
  const Result<kzg::CellsAndProofs> whole = kzg::recover_cells_and_kzg_proofs(engine(), {&cells, 1}).front();
  require(whole.ok() == (is_mixed ? cells.size() == 64 : cells.size() >= 64), "half of the cells fix a blob");
  require(!whole.ok() || is_mixed != (whole.value() == blob_number(0).parts), "recovery gives that blob");
}

}  // namespace

void fuzz(Choices input) {
  const auto property = input.one_of(std::array{read_setup, fold_cells, recover});
  property(input);
}

}  // namespace pairlane::test
