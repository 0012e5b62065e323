// The C interface's functions on blobs and cells.
#include "batch/c/conversions.hpp"

namespace pairlane::c {
namespace {

BytesView blob_of(pairlane_bytes blob) { return bytes_of(blob); }

kzg::CommittedBlob committed_blob_of(const pairlane_committed_blob& job) {
  return {bytes_of(job.blob), bytes_of(job.commitment)};
}

kzg::BlobAndPoint blob_and_point_of(const pairlane_blob_and_point& job) {
  return {bytes_of(job.blob), bytes_of(job.z)};
}

kzg::SomeCells some_cells_of(const pairlane_some_cells& job) {
  return converted("cell", job.cells, job.count, [](const pairlane_indexed_cell& one) {
    return kzg::IndexedCell{one.index, bytes_of(one.cell)};
  });
}

}  // namespace
}  // namespace pairlane::c

using namespace pairlane;     // NOLINT(google-build-using-namespace)
using namespace pairlane::c;  // NOLINT(google-build-using-namespace)

pairlane_status pairlane_verify_blob_kzg_proof_batch(const pairlane_engine* engine,
                                                     const pairlane_kzg_setup* setup, unsigned weight_bits,
                                                     const pairlane_blob_proof* items, size_t count,
                                                     pairlane_results** results) {
  return guarded(results, [&] {
    return results_of(kzg::verify_blob_kzg_proof_batch(engine_of(engine),
                                                       converted("item", items, count, blob_proof_of),
                                                       setup_of(setup), weights_of(weight_bits)));
  });
}

pairlane_status pairlane_verify_cell_kzg_proof_batch(const pairlane_engine* engine,
                                                     const pairlane_kzg_setup* setup, unsigned weight_bits,
                                                     const pairlane_cell_proof* items, size_t count,
                                                     pairlane_results** results) {
  return guarded(results, [&] {
    return results_of(kzg::verify_cell_kzg_proof_batch(engine_of(engine),
                                                       converted("item", items, count, cell_proof_of),
                                                       setup_of(setup), weights_of(weight_bits)));
  });
}

pairlane_status pairlane_blob_to_kzg_commitment(const pairlane_engine* engine,
                                                const pairlane_kzg_setup* setup, const pairlane_bytes* blobs,
                                                size_t count, pairlane_results** results) {
  return guarded(results, [&] {
    return results_of(kzg::blob_to_kzg_commitment(engine_of(engine), converted("blob", blobs, count, blob_of),
                                                  setup_of(setup)));
  });
}

pairlane_status pairlane_compute_blob_kzg_proof(const pairlane_engine* engine,
                                                const pairlane_kzg_setup* setup,
                                                const pairlane_committed_blob* jobs, size_t count,
                                                pairlane_results** results) {
  return guarded(results, [&] {
    return results_of(kzg::compute_blob_kzg_proof(
        engine_of(engine), converted("job", jobs, count, committed_blob_of), setup_of(setup)));
  });
}

pairlane_status pairlane_compute_kzg_proof(const pairlane_engine* engine, const pairlane_kzg_setup* setup,
                                           const pairlane_blob_and_point* jobs, size_t count,
                                           pairlane_results** results) {
  return guarded(results, [&] {
    return results_of(kzg::compute_kzg_proof(
        engine_of(engine), converted("job", jobs, count, blob_and_point_of), setup_of(setup)));
  });
}

pairlane_status pairlane_compute_cells(const pairlane_engine* engine, const pairlane_bytes* blobs,
                                       size_t count, pairlane_results** results) {
  return guarded(results, [&] {
    return results_of(kzg::compute_cells(engine_of(engine), converted("blob", blobs, count, blob_of)));
  });
}

pairlane_status pairlane_compute_cells_and_kzg_proofs(const pairlane_engine* engine,
                                                      const pairlane_kzg_setup* setup,
                                                      const pairlane_bytes* blobs, size_t count,
                                                      pairlane_results** results) {
  return guarded(results, [&] {
    return results_of(kzg::compute_cells_and_kzg_proofs(
        engine_of(engine), converted("blob", blobs, count, blob_of), setup_of(setup)));
  });
}

pairlane_status pairlane_recover_cells_and_kzg_proofs(const pairlane_engine* engine,
                                                      const pairlane_kzg_setup* setup,
                                                      const pairlane_some_cells* jobs, size_t count,
                                                      pairlane_results** results) {
  return guarded(results, [&] {
    return results_of(kzg::recover_cells_and_kzg_proofs(
        engine_of(engine), converted("job", jobs, count, some_cells_of), setup_of(setup)));
  });
}
