// The calls of an Engine, computed by pairlaned daemons. Link pairlane::client.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "pairlane/blobs.hpp"
#include "pairlane/bls.hpp"
#include "pairlane/groth16.hpp"
#include "pairlane/job.hpp"
#include "pairlane/kzg.hpp"
#include "pairlane/msm.hpp"
#include "pairlane/result.hpp"
#include "pairlane/types.hpp"

namespace pairlane {

/// Work of low priority gets less of a busy daemon, and is refused sooner.
enum class Priority : std::uint8_t { normal = 0, low = 1 };

/// The files are PEM.
struct TlsOptions {
  /// Who may certify a daemon. Empty means the system's authorities.
  std::string ca_file = {};
  /// The client's own identity, for mutual TLS. Both or neither.
  std::string cert_file = {};
  std::string key_file = {};
  /// The name that the daemons' certificates must hold. Empty means the first server's host.
  std::string server_name = {};
};

struct ClientOptions {
  /// Each is HOST:PORT, dns:///HOST:PORT or unix:PATH. A call goes to the least busy that is connected, and
  /// round the addresses of one name. A name is looked up again when a connection ends, as daemons have it do
  /// each minute.
  std::vector<std::string> servers;
  /// Plain text without it.
  std::optional<TlsOptions> tls = {};
  /// For a call that is given no deadline. It includes the retries.
  std::chrono::milliseconds timeout = std::chrono::minutes(1);
  Priority priority = Priority::normal;
  /// One of the daemons' backends, or "auto" to leave it to them.
  std::string backend = "auto";
};

/// A call failed for a reason that is no job's.
class CallError : public std::runtime_error {
 public:
  CallError(int status, const std::string& message) : std::runtime_error(message), status_(status) {}

  /// gRPC's code, such as 4 for DEADLINE_EXCEEDED, 8 for RESOURCE_EXHAUSTED or 14 for UNAVAILABLE.
  [[nodiscard]] int status() const { return status_; }

 private:
  int status_;
};

/// Make one and share it: any number of threads may call it.
///
/// Every call gives one result per job, in order, as Engine's do; a value of GT comes as its bytes. A request
/// that finds a daemon lost, stopping or full is sent again, as docs/grpc.md says. After that, or at the
/// deadline, the call throws CallError. Misuse throws std::invalid_argument.
class Client {
 public:
  using Deadline = std::optional<std::chrono::steady_clock::time_point>;
  using GtBytes = std::vector<std::uint8_t>;
  using PointBytes = std::vector<std::uint8_t>;

  /// It connects at the first call. Throws std::runtime_error for a bad TLS file.
  explicit Client(ClientOptions options);
  Client(Client&& other) noexcept;
  Client& operator=(Client&& other) noexcept;
  ~Client();

  [[nodiscard]] std::vector<Result<GtBytes>> pair(Curve curve, std::span<const Pair> pairs,
                                                  Encoding encoding = Encoding::standard,
                                                  Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<GtBytes>> product(Curve curve, std::span<const Job> jobs,
                                                     Encoding encoding = Encoding::standard,
                                                     Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<bool>> check(Curve curve, std::span<const Job> jobs,
                                                Encoding encoding = Encoding::standard,
                                                Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<bool>> check_randomized(Curve curve, std::span<const Job> jobs,
                                                           Encoding encoding = Encoding::standard,
                                                           Weights weights = Weights::bits64,
                                                           Deadline deadline = {}) const;

  // Each sum comes uncompressed, in the same encoding.
  [[nodiscard]] std::vector<Result<PointBytes>> msm(Curve curve, std::span<const G1Msm> jobs,
                                                    Encoding encoding = Encoding::standard,
                                                    Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<PointBytes>> msm(Curve curve, std::span<const G2Msm> jobs,
                                                    Encoding encoding = Encoding::standard,
                                                    Deadline deadline = {}) const;

  // As bls::verify, groth16::verify and kzg::verify. With any items, a bad key or setup is a CallError,
  // INVALID_ARGUMENT. So is a daemon too old to verify them safely, with FAILED_PRECONDITION.
  [[nodiscard]] std::vector<Result<bool>> verify(const bls::Suite& suite, std::span<const bls::Item> items,
                                                 Weights weights = Weights::bits64,
                                                 Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<bool>> verify(std::span<const bls::Item> items, std::string_view dst = {},
                                                 Weights weights = Weights::bits64,
                                                 Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<bool>> verify(const groth16::EncodedKey& key,
                                                 std::span<const groth16::Proof> proofs,
                                                 Weights weights = Weights::bits64,
                                                 Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<bool>> verify(std::span<const kzg::Opening> openings,
                                                 G2View setup = kzg::ethereum_setup(),
                                                 Weights weights = Weights::bits64,
                                                 Deadline deadline = {}) const;

  // As the functions of blobs.hpp. A setup other than Ethereum's is sent with each request.
  [[nodiscard]] std::vector<Result<bool>> verify_blob_kzg_proof_batch(
      std::span<const kzg::BlobProof> items, const kzg::Setup& setup = kzg::Setup::ethereum(),
      Weights weights = Weights::bits64, Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<bool>> verify_cell_kzg_proof_batch(
      std::span<const kzg::CellProof> items, const kzg::Setup& setup = kzg::Setup::ethereum(),
      Weights weights = Weights::bits64, Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<kzg::Commitment>> blob_to_kzg_commitment(
      std::span<const BytesView> blobs, const kzg::Setup& setup = kzg::Setup::ethereum(),
      Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<kzg::ProofAndValue>> compute_kzg_proof(
      std::span<const kzg::BlobAndPoint> jobs, const kzg::Setup& setup = kzg::Setup::ethereum(),
      Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<kzg::Proof>> compute_blob_kzg_proof(
      std::span<const kzg::CommittedBlob> jobs, const kzg::Setup& setup = kzg::Setup::ethereum(),
      Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<std::vector<kzg::Cell>>> compute_cells(std::span<const BytesView> blobs,
                                                                          Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<kzg::CellsAndProofs>> compute_cells_and_kzg_proofs(
      std::span<const BytesView> blobs, const kzg::Setup& setup = kzg::Setup::ethereum(),
      Deadline deadline = {}) const;
  [[nodiscard]] std::vector<Result<kzg::CellsAndProofs>> recover_cells_and_kzg_proofs(
      std::span<const kzg::SomeCells> jobs, const kzg::Setup& setup = kzg::Setup::ethereum(),
      Deadline deadline = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairlane
