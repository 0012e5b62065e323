// The functions of pairlane/blobs.hpp.
#include "batch/protocols/kzg/blobs.hpp"
#include "batch/protocols/table.hpp"

namespace pairlane {
namespace {

using detail::Access;

detail::Context context_of(const Engine& engine) {
  return Access::context(engine, detail::spec_of(Curve::bls12_381));
}

template <class Value, class Item>
std::vector<Result<Value>> call(const Engine& engine, auto work, const auto& setup,
                                std::span<const Item> items, auto... weights) {
  const detail::Context context = context_of(engine);
  detail::Records jobs;
  for (const Item& item : items) detail::add_fields(item, jobs);
  return detail::results_from<Value>(
      jobs.answer([&](detail::Jobs all) { return work(context, setup, all, weights...); }));
}

}  // namespace

const detail::SetupPoints& detail::points_of(const kzg::Setup& setup) {
  return Access::prepared(setup).points;
}

namespace kzg {

Setup Setup::ethereum() { return Setup(detail::TrustedSetup::ethereum()); }

Result<Setup> Setup::read(const Engine& engine, Bytes content) {
  Result<detail::SetupPoints> points = detail::SetupPoints::parse(content);
  if (!points.ok()) return points.error();
  if (points.value().is_ethereum()) return ethereum();
  const auto valid = detail::TrustedSetup::validate(context_of(engine), std::move(points).value());
  if (!valid.ok()) return valid.error();
  return Setup(valid.value());
}

Bytes Setup::tau_g2() const {
  return Bytes(prepared_->points.g2_monomial).subspan(detail::kG2Bytes, detail::kG2Bytes);
}

std::vector<Result<bool>> verify_blob_kzg_proof_batch(const Engine& engine, std::span<const BlobProof> items,
                                                      const Setup& setup, Weights weights) {
  return call<bool>(engine, detail::verify_blobs, Access::prepared(setup), items, weights);
}

std::vector<Result<bool>> verify_cell_kzg_proof_batch(const Engine& engine, std::span<const CellProof> items,
                                                      const Setup& setup, Weights weights) {
  return call<bool>(engine, detail::verify_cells, Access::prepared(setup), items, weights);
}

std::vector<Result<Commitment>> blob_to_kzg_commitment(const Engine& engine, std::span<const BytesView> blobs,
                                                       const Setup& setup) {
  return call<Commitment>(engine, detail::commit_to_blobs, Access::prepared(setup), blobs);
}

std::vector<Result<ProofAndValue>> compute_kzg_proof(const Engine& engine, std::span<const BlobAndPoint> jobs,
                                                     const Setup& setup) {
  return call<ProofAndValue>(engine, detail::open_blobs, Access::prepared(setup), jobs);
}

std::vector<Result<Proof>> compute_blob_kzg_proof(const Engine& engine, std::span<const CommittedBlob> jobs,
                                                  const Setup& setup) {
  return call<Proof>(engine, detail::prove_blobs, Access::prepared(setup), jobs);
}

std::vector<Result<std::vector<Cell>>> compute_cells(const Engine& engine, std::span<const BytesView> blobs) {
  return call<std::vector<Cell>>(engine, detail::compute_cells, nullptr, blobs);
}

std::vector<Result<CellsAndProofs>> compute_cells_and_kzg_proofs(const Engine& engine,
                                                                 std::span<const BytesView> blobs,
                                                                 const Setup& setup) {
  return call<CellsAndProofs>(engine, detail::compute_cells, &Access::prepared(setup), blobs);
}

std::vector<Result<CellsAndProofs>> recover_cells_and_kzg_proofs(const Engine& engine,
                                                                 std::span<const SomeCells> jobs,
                                                                 const Setup& setup) {
  return call<CellsAndProofs>(engine, detail::recover_cells, &Access::prepared(setup), jobs);
}

}  // namespace kzg
}  // namespace pairlane
