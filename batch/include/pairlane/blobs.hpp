// Ethereum's blobs and cells, in batches: the polynomial commitments of EIP-4844 and EIP-7594, under the
// names of the consensus specification.
//
// Each function gives one result for each job, in order, and a bad job changes no other. As in job.hpp, a job
// owns no bytes. Points are compressed and may be infinity. A field element is 32 bytes, big-endian, below r.
#pragma once

#include <array>
#include <memory>

#include "pairlane/kzg.hpp"

namespace pairlane {
namespace detail {
class TrustedSetup;
}  // namespace detail

namespace kzg {

inline constexpr std::size_t kBytesPerBlob = 131072;
inline constexpr std::size_t kBytesPerCell = 2048;
inline constexpr std::size_t kCellsPerExtBlob = 128;

using Commitment = std::array<std::uint8_t, 48>;
using Proof = std::array<std::uint8_t, 48>;
using Cell = std::array<std::uint8_t, kBytesPerCell>;

/// Copies share their points and tables, and any number of threads may use them. A table is built when it is
/// first needed, for each backend that needs it: 10 MB for commitments and proofs, and 27 MB for the proofs
/// of cells.
class Setup {
 public:
  /// That of Ethereum's ceremony, which is built in.
  static Setup ethereum();
  /// Validates the content of a trusted_setup.txt, or of the specification's JSON, in UTF-8.
  static Result<Setup> read(const Engine& engine, Bytes content);

  /// [tau]G2, compressed, for verify(). It lasts as long as the setup.
  [[nodiscard]] Bytes tau_g2() const;

 private:
  friend struct detail::Access;
  explicit Setup(std::shared_ptr<const detail::TrustedSetup> prepared) : prepared_(std::move(prepared)) {}

  std::shared_ptr<const detail::TrustedSetup> prepared_;
};

struct BlobProof {
  BytesView blob, commitment, proof;
};

struct CellProof {
  BytesView commitment;
  std::uint64_t index;  ///< of the cell in its blob: its column
  BytesView cell, proof;
};

[[nodiscard]] std::vector<Result<bool>> verify_blob_kzg_proof_batch(const Engine& engine,
                                                                    std::span<const BlobProof> items,
                                                                    const Setup& setup = Setup::ethereum(),
                                                                    Weights weights = Weights::bits64);
/// The cells may be of any blobs and columns, in any order.
[[nodiscard]] std::vector<Result<bool>> verify_cell_kzg_proof_batch(const Engine& engine,
                                                                    std::span<const CellProof> items,
                                                                    const Setup& setup = Setup::ethereum(),
                                                                    Weights weights = Weights::bits64);

struct CommittedBlob {
  BytesView blob, commitment;
};

struct BlobAndPoint {
  BytesView blob, z;
};

struct ProofAndValue {
  Proof proof;
  std::array<std::uint8_t, 32> y;

  friend bool operator==(const ProofAndValue&, const ProofAndValue&) = default;
};

struct IndexedCell {
  std::uint64_t index;
  BytesView cell;
};

/// At least 64 cells of one blob, in any order.
using SomeCells = std::vector<IndexedCell>;

struct CellsAndProofs {
  std::vector<Cell> cells;
  std::vector<Proof> proofs;

  friend bool operator==(const CellsAndProofs&, const CellsAndProofs&) = default;
};

[[nodiscard]] std::vector<Result<Commitment>> blob_to_kzg_commitment(const Engine& engine,
                                                                     std::span<const BytesView> blobs,
                                                                     const Setup& setup = Setup::ethereum());
[[nodiscard]] std::vector<Result<ProofAndValue>> compute_kzg_proof(const Engine& engine,
                                                                   std::span<const BlobAndPoint> jobs,
                                                                   const Setup& setup = Setup::ethereum());
/// As in the specification, the commitment is validated but not compared with the blob.
[[nodiscard]] std::vector<Result<Proof>> compute_blob_kzg_proof(const Engine& engine,
                                                                std::span<const CommittedBlob> jobs,
                                                                const Setup& setup = Setup::ethereum());
[[nodiscard]] std::vector<Result<std::vector<Cell>>> compute_cells(const Engine& engine,
                                                                   std::span<const BytesView> blobs);
[[nodiscard]] std::vector<Result<CellsAndProofs>> compute_cells_and_kzg_proofs(
    const Engine& engine, std::span<const BytesView> blobs, const Setup& setup = Setup::ethereum());
/// More than 64 cells that no one blob has are `bad_input`. Any 64 are those of some blob, so verify them
/// first.
[[nodiscard]] std::vector<Result<CellsAndProofs>> recover_cells_and_kzg_proofs(
    const Engine& engine, std::span<const SomeCells> jobs, const Setup& setup = Setup::ethereum());

}  // namespace kzg
}  // namespace pairlane
