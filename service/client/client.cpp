// Client, which converts typed jobs to records and sends them through a Connection.
#include "pairlane/client.hpp"

#include "service/client/connection.hpp"
#include "service/net/address.hpp"

namespace pairlane {
namespace {

using detail::parameters_of;

// With the first attempt, a request is made five times to daemons that are full.
constexpr unsigned kMaxRefusals = 4;

ClientOptions with_server_name(ClientOptions options) {
  if (options.tls && options.tls->server_name.empty() && !options.servers.empty()) {
    const auto first = service::Address::parse_server(options.servers.front());
    options.tls->server_name = first.is_unix() ? "localhost" : first.text();
  }
  return options;
}

}  // namespace

struct Client::State {
  template <class Value, class Item>
  std::vector<Result<Value>> call(const Parameters& parameters, std::span<const Item> items,
                                  Deadline deadline) {
    if (parameters.protocol != &detail::kGroth16)
      require_supported(parameters);  // a bad key is the daemon's to refuse
    Records jobs;
    for (const Item& item : items) {
      if constexpr (std::same_as<Item, Pair>) {
        add_job(parameters, std::span(&item, 1), jobs);
      } else {
        add_job(parameters, item, jobs);
      }
    }
    return detail::results_from<Value>(connection.answer(parameters, jobs, deadline));
  }

  service::Connection connection;
};

Client::Client(ClientOptions options)
    : state_(new State{{with_server_name(std::move(options)), kMaxRefusals}}) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

std::vector<Result<Client::GtBytes>> Client::pair(Curve curve, std::span<const Pair> pairs, Encoding encoding,
                                                  Deadline deadline) const {
  return state_->call<GtBytes>({&detail::kPair, curve, encoding, Weights::none}, pairs, deadline);
}

std::vector<Result<Client::GtBytes>> Client::product(Curve curve, std::span<const Job> jobs,
                                                     Encoding encoding, Deadline deadline) const {
  return state_->call<GtBytes>({&detail::kProduct, curve, encoding, Weights::none}, jobs, deadline);
}

std::vector<Result<bool>> Client::check(Curve curve, std::span<const Job> jobs, Encoding encoding,
                                        Deadline deadline) const {
  return check_randomized(curve, jobs, encoding, Weights::none, deadline);
}

std::vector<Result<bool>> Client::check_randomized(Curve curve, std::span<const Job> jobs, Encoding encoding,
                                                   Weights weights, Deadline deadline) const {
  return state_->call<bool>({&detail::kCheck, curve, encoding, weights}, jobs, deadline);
}

std::vector<Result<Client::PointBytes>> Client::msm(Curve curve, std::span<const G1Msm> jobs,
                                                    Encoding encoding, Deadline deadline) const {
  return state_->call<PointBytes>(parameters_of(curve, Group::g1, encoding), jobs, deadline);
}

std::vector<Result<Client::PointBytes>> Client::msm(Curve curve, std::span<const G2Msm> jobs,
                                                    Encoding encoding, Deadline deadline) const {
  return state_->call<PointBytes>(parameters_of(curve, Group::g2, encoding), jobs, deadline);
}

std::vector<Result<bool>> Client::verify(const bls::Suite& suite, std::span<const bls::Item> items,
                                         Weights weights, Deadline deadline) const {
  return state_->call<bool>(parameters_of(suite, weights), items, deadline);
}

std::vector<Result<bool>> Client::verify(std::span<const bls::Item> items, std::string_view dst,
                                         Weights weights, Deadline deadline) const {
  return verify(bls::Suite{.dst = std::string(dst)}, items, weights, deadline);
}

std::vector<Result<bool>> Client::verify(const groth16::EncodedKey& key,
                                         std::span<const groth16::Proof> proofs, Weights weights,
                                         Deadline deadline) const {
  return state_->call<bool>(parameters_of(key, weights), proofs, deadline);
}

std::vector<Result<bool>> Client::verify(std::span<const kzg::Opening> openings, G2View setup,
                                         Weights weights, Deadline deadline) const {
  return state_->call<bool>(parameters_of(setup, weights), openings, deadline);
}

std::vector<Result<bool>> Client::verify_blob_kzg_proof_batch(std::span<const kzg::BlobProof> items,
                                                              const kzg::Setup& setup, Weights weights,
                                                              Deadline deadline) const {
  return state_->call<bool>(parameters_of(detail::kBlob, detail::points_of(setup), weights), items, deadline);
}

std::vector<Result<bool>> Client::verify_cell_kzg_proof_batch(std::span<const kzg::CellProof> items,
                                                              const kzg::Setup& setup, Weights weights,
                                                              Deadline deadline) const {
  return state_->call<bool>(parameters_of(detail::kCell, detail::points_of(setup), weights), items, deadline);
}

std::vector<Result<kzg::Commitment>> Client::blob_to_kzg_commitment(std::span<const BytesView> blobs,
                                                                    const kzg::Setup& setup,
                                                                    Deadline deadline) const {
  return state_->call<kzg::Commitment>(parameters_of(detail::kBlobCommit, detail::points_of(setup)), blobs,
                                       deadline);
}

std::vector<Result<kzg::ProofAndValue>> Client::compute_kzg_proof(std::span<const kzg::BlobAndPoint> jobs,
                                                                  const kzg::Setup& setup,
                                                                  Deadline deadline) const {
  return state_->call<kzg::ProofAndValue>(parameters_of(detail::kBlobOpen, detail::points_of(setup)), jobs,
                                          deadline);
}

std::vector<Result<kzg::Proof>> Client::compute_blob_kzg_proof(std::span<const kzg::CommittedBlob> jobs,
                                                               const kzg::Setup& setup,
                                                               Deadline deadline) const {
  return state_->call<kzg::Proof>(parameters_of(detail::kBlobProve, detail::points_of(setup)), jobs,
                                  deadline);
}

std::vector<Result<std::vector<kzg::Cell>>> Client::compute_cells(std::span<const BytesView> blobs,
                                                                  Deadline deadline) const {
  return state_->call<std::vector<kzg::Cell>>(
      parameters_of(detail::kBlobCells, detail::SetupPoints::ethereum(), Weights::none, false), blobs,
      deadline);
}

std::vector<Result<kzg::CellsAndProofs>> Client::compute_cells_and_kzg_proofs(
    std::span<const BytesView> blobs, const kzg::Setup& setup, Deadline deadline) const {
  return state_->call<kzg::CellsAndProofs>(parameters_of(detail::kBlobCells, detail::points_of(setup)), blobs,
                                           deadline);
}

std::vector<Result<kzg::CellsAndProofs>> Client::recover_cells_and_kzg_proofs(
    std::span<const kzg::SomeCells> jobs, const kzg::Setup& setup, Deadline deadline) const {
  return state_->call<kzg::CellsAndProofs>(parameters_of(detail::kBlobRecover, detail::points_of(setup)),
                                           jobs, deadline);
}

template <class... Arguments>
constexpr auto kVerify =
    static_cast<std::vector<Result<bool>> (Client::*)(Arguments..., Weights, Client::Deadline) const>(
        &Client::verify);

constexpr auto kMultiply = static_cast<std::vector<Result<Client::PointBytes>> (Client::*)(
    Curve, std::span<const G1Msm>, Encoding, Client::Deadline) const>(&Client::msm);

static_assert(detail::has_one_for_each_protocol(
    &Client::pair, &Client::product, &Client::check, kVerify<const bls::Suite&, std::span<const bls::Item>>,
    kVerify<const groth16::EncodedKey&, std::span<const groth16::Proof>>,
    kVerify<std::span<const kzg::Opening>, G2View>, kMultiply, &Client::verify_blob_kzg_proof_batch,
    &Client::verify_cell_kzg_proof_batch, &Client::blob_to_kzg_commitment, &Client::compute_kzg_proof,
    &Client::compute_blob_kzg_proof, &Client::compute_cells_and_kzg_proofs,
    &Client::recover_cells_and_kzg_proofs));

}  // namespace pairlane
