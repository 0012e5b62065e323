// Times blobs and cells: `runner-blobs FILE KIND BATCH THREADS`. An index is a token of one byte.
#include <algorithm>
#include <iostream>

#include "bench/runners/runner.hpp"
#include "pairlane/blobs.hpp"

namespace pairlane::bench {
namespace {

std::string text(bool verdict) { return verdict ? "true" : "false"; }
std::string text(const kzg::Proof& point) { return to_hex(point); }

std::string text(const kzg::CellsAndProofs& value) {
  std::string hex;
  for (const kzg::Cell& cell : value.cells) hex += to_hex(cell);
  for (const kzg::Proof& proof : value.proofs) hex += to_hex(proof);
  return hex;
}

kzg::SomeCells cells_of(const Row& row) {
  kzg::SomeCells cells;
  for (std::size_t k = 0; k < row.size(); k += 2) cells.push_back({row[k].front(), row[k + 1]});
  return cells;
}

void run(const std::vector<std::string>& arguments) {
  const std::vector<Row> rows = read_rows(arguments.at(0));
  const std::string& kind = arguments.at(1);
  const std::size_t batch = std::stoul(arguments.at(2));
  if (batch == 0 || rows.size() % batch != 0)
    throw std::invalid_argument("the jobs are not a whole number of calls");
  const Engine engine({.threads = static_cast<unsigned>(std::stoul(arguments.at(3)))});

  const auto time = [&](const auto& function, const auto& job_of, auto... weights) {
    std::vector<decltype(job_of(rows[0]))> jobs;
    std::ranges::transform(rows, std::back_inserter(jobs), job_of);
    const auto call = [&](std::size_t k) {
      return function(engine, std::span(jobs).subspan(k * batch, batch), kzg::Setup::ethereum(), weights...);
    };
    std::vector<decltype(call(0))> results(rows.size() / batch);
    const auto pass = [&] {
      for (std::size_t k = 0; k < results.size(); ++k) results[k] = call(k);
    };
    serve(rows.size(), pass,
          [&](std::size_t job) { return text(results[job / batch][job % batch].value()); });
  };
  const auto blob = [](const Row& row) { return BytesView(row[0]); };
  const auto committed = [](const Row& row) { return kzg::CommittedBlob{row[0], row[1]}; };
  const auto blob_proof = [](const Row& row) { return kzg::BlobProof{row[0], row[1], row[2]}; };
  const auto cell_proof = [](const Row& row) {
    return kzg::CellProof{row[0], row[1].front(), row[2], row[3]};
  };
  if (kind == "blob") return time(kzg::verify_blob_kzg_proof_batch, blob_proof, Weights::bits64);
  if (kind == "cell") return time(kzg::verify_cell_kzg_proof_batch, cell_proof, Weights::bits64);
  if (kind == "blob-commit") return time(kzg::blob_to_kzg_commitment, blob);
  if (kind == "blob-prove") return time(kzg::compute_blob_kzg_proof, committed);
  if (kind == "blob-cells") return time(kzg::compute_cells_and_kzg_proofs, blob);
  if (kind == "blob-recover") return time(kzg::recover_cells_and_kzg_proofs, cells_of);
  throw std::invalid_argument("there is no kind " + kind);
}

}  // namespace
}  // namespace pairlane::bench

int main(int argc, char** argv) try {
  pairlane::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << "runner-blobs: " << error.what() << '\n';
  return 2;
}
