// The rows of the table of protocols for blobs and cells, and the functions of blobs.hpp.
#include "batch/protocols/table.hpp"

#include "batch/protocols/kzg/blobs.hpp"

namespace pairlane {
namespace detail {
namespace {

using SharedSetup = std::shared_ptr<const TrustedSetup>;
using Table = const BaseTable& (TrustedSetup::*)(const Context&) const;

// With no points it is Ethereum's.
constexpr std::string_view kSetupFields[] = {"g1_lagrange", "g2_monomial", "g1_monomial"};
constexpr std::string_view kCellsFields[] = {"g1_lagrange", "g2_monomial", "g1_monomial", "no_proofs"};
constexpr unsigned kNoProofs = 3;

constexpr std::string_view kBlobProofFields[] = {"blob", "commitment", "proof"};
constexpr std::string_view kCellProofFields[] = {"commitment", "index", "cell", "proof"};
constexpr std::string_view kBlobField[] = {"blob"};
constexpr std::string_view kProveFields[] = {"blob", "commitment"};
constexpr std::string_view kOpenFields[] = {"blob", "z"};
constexpr std::string_view kRecoverFields[] = {"index", "cell"};

constexpr AnswerField kCommitment[] = {{"commitment", kG1Bytes}};
constexpr AnswerField kProof[] = {{"proof", kG1Bytes}};
constexpr AnswerField kProofAndValue[] = {{"proof", kG1Bytes}, {"y", kScalarBytes}};
constexpr AnswerField kCellsAndProofs[] = {{"cells", kzg::kBytesPerCell, kExtendedRows},
                                           {"proofs", kG1Bytes, kExtendedRows}};

// What a setup takes while it is validated, and with each table. Its tests check them.
constexpr size_t kSetupBytes = 6 << 20;
constexpr size_t kBlobTableBytes = kSetupBytes + (10 << 20);
constexpr size_t kCellTableBytes = kSetupBytes + (26 << 20) - (1 << 20);

bool wants_proofs(const Parameters& parameters) {
  return parameters.record().size() <= kNoProofs || parameters.record()[kNoProofs].number == 0;
}

SharedSetup setup_of(const Context& context, const Parameters& parameters) {
  const Record fields = parameters.record();
  SetupPoints points{copy_of(fields[0].bytes), copy_of(fields[1].bytes), copy_of(fields[2].bytes)};
  if (count_bytes(fields) == 0 || points.is_ethereum()) {
    if (is_shared_by_process(context, parameters)) return TrustedSetup::ethereum();
    return std::make_shared<TrustedSetup>(context, SetupPoints::ethereum());
  }
  Result<SetupPoints> valid = validate_setup(context, std::move(points));
  if (!valid.ok()) throw std::invalid_argument(valid.error().message);
  return std::make_shared<TrustedSetup>(context, std::move(valid).value());
}

template <auto kWork>
std::vector<Answer> run(const Context& context, const TrustedSetup& setup, bool proves, Jobs jobs,
                        Weights weights) {
  if constexpr (requires { kWork(context, setup, jobs, weights); }) {
    return kWork(context, setup, jobs, weights);
  } else if constexpr (requires { kWork(context, setup, jobs); }) {
    return kWork(context, setup, jobs);
  } else {
    return kWork(context, proves ? &setup : nullptr, jobs);
  }
}

template <auto kWork, Table kTable = nullptr>
PreparedProtocol prepare(const Context& preparing, const Parameters& parameters) {
  const SharedSetup setup = setup_of(preparing, parameters);
  const bool proves = wants_proofs(parameters);
  return {.run = [=](const Context& context, Jobs jobs,
                     Weights weights) { return run<kWork>(context, *setup, proves, jobs, weights); },
          .bytes = setup == TrustedSetup::ethereum() ? 0 : parameters.protocol->table_bytes,
          .build_tables =
              [=](const Context& context) {
                if constexpr (kTable != nullptr) {
                  if (proves) static_cast<void>((*setup.*kTable)(context));
                }
              }};
}

// The costs are estimates, in pairs.
template <size_t kPairs>
Result<size_t> cost_of_blob(const Parameters& parameters, Record job) {
  if (MaybeError error = check_length(job[0].bytes, kzg::kBytesPerBlob, "the blob")) return *error;
  return wants_proofs(parameters) ? kPairs : 16;
}

Result<size_t> cost_of_cell(const Parameters& /*parameters*/, Record /*job*/) { return size_t{0}; }

Result<size_t> cost_of_recovery(const Parameters& parameters, Record job) {
  if (MaybeError error = check_shape_of_recovery(job)) return *error;
  return size_t{wants_proofs(parameters) ? 700U : 24U};
}

template <size_t kBytes>
size_t working_bytes(Record /*job*/, size_t /*pairs*/) {
  return kBytes;
}

template <const auto& kFields>
size_t answer_bytes(Curve /*curve*/) {
  size_t bytes = 0;
  for (const AnswerField& field : kFields) bytes += field.bytes * field.count;
  return bytes;
}

constexpr size_t kProverBytes = 4 << 20;

template <class Value, auto kWork, class Item>
std::vector<Result<Value>> call(const Engine& engine, const kzg::Setup& setup, std::span<const Item> items,
                                Weights weights = Weights::none, bool proves = true) {
  const Context context = Access::context(engine, spec_of(Curve::bls12_381));
  Records jobs;
  for (const Item& item : items) add_fields(item, jobs);
  return results_from<Value>(jobs.answer(
      [&](Jobs all) { return run<kWork>(context, Access::prepared(setup), proves, all, weights); }));
}

}  // namespace

constexpr Protocol kBlob{.name = "blob",
                         .curves = kOnlyBls12381,
                         .parameter_fields = kSetupFields,
                         .job_fields = kBlobProofFields,
                         .prepare = prepare<verify_blobs>,
                         .cost = cost_of_blob<2>,
                         .working_bytes = working_bytes<4096>,
                         .table_bytes = kSetupBytes};
constexpr Protocol kCell{.name = "cell",
                         .curves = kOnlyBls12381,
                         .parameter_fields = kSetupFields,
                         .job_fields = kCellProofFields,
                         .prepare = prepare<verify_cells, &TrustedSetup::for_remainders>,
                         .cost = cost_of_cell,
                         .working_bytes = working_bytes<12288>,
                         .table_bytes = kSetupBytes};
constexpr Protocol kBlobCommit{.name = "blob-commit",
                               .curves = kOnlyBls12381,
                               .parameter_fields = kSetupFields,
                               .job_fields = kBlobField,
                               .prepare = prepare<commit_to_blobs, &TrustedSetup::for_blobs>,
                               .cost = cost_of_blob<160>,
                               .working_bytes = working_bytes<kProverBytes>,
                               .answer_bytes = answer_bytes<kCommitment>,
                               .answer_fields = kCommitment,
                               .table_bytes = kBlobTableBytes};
constexpr Protocol kBlobProve{.name = "blob-prove",
                              .curves = kOnlyBls12381,
                              .parameter_fields = kSetupFields,
                              .job_fields = kProveFields,
                              .prepare = prepare<prove_blobs, &TrustedSetup::for_blobs>,
                              .cost = cost_of_blob<170>,
                              .working_bytes = working_bytes<kProverBytes>,
                              .answer_bytes = answer_bytes<kProof>,
                              .answer_fields = kProof,
                              .table_bytes = kBlobTableBytes};
constexpr Protocol kBlobOpen{.name = "blob-open",
                             .curves = kOnlyBls12381,
                             .parameter_fields = kSetupFields,
                             .job_fields = kOpenFields,
                             .prepare = prepare<open_blobs, &TrustedSetup::for_blobs>,
                             .cost = cost_of_blob<170>,
                             .working_bytes = working_bytes<kProverBytes>,
                             .answer_bytes = answer_bytes<kProofAndValue>,
                             .answer_fields = kProofAndValue,
                             .table_bytes = kBlobTableBytes};
constexpr Protocol kBlobCells{.name = "blob-cells",
                              .curves = kOnlyBls12381,
                              .parameter_fields = kCellsFields,
                              .job_fields = kBlobField,
                              .prepare = prepare<compute_cells, &TrustedSetup::for_cell_proofs>,
                              .cost = cost_of_blob<700>,
                              .working_bytes = working_bytes<kProverBytes>,
                              .answer_bytes = answer_bytes<kCellsAndProofs>,
                              .answer_fields = kCellsAndProofs,
                              .table_bytes = kCellTableBytes};
constexpr Protocol kBlobRecover{.name = "blob-recover",
                                .curves = kOnlyBls12381,
                                .parameter_fields = kCellsFields,
                                .job_fields = kRecoverFields,
                                .prepare = prepare<recover_cells, &TrustedSetup::for_cell_proofs>,
                                .cost = cost_of_recovery,
                                .working_bytes = working_bytes<kProverBytes>,
                                .answer_bytes = answer_bytes<kCellsAndProofs>,
                                .answer_fields = kCellsAndProofs,
                                .table_bytes = kCellTableBytes};

// Ethereum's setup is left out, so that these jobs fold with those of callers who name none.
Parameters parameters_of(const Protocol& protocol, const SetupPoints& setup, Weights weights, bool proves) {
  Parameters parameters{&protocol, Curve::bls12_381, Encoding::standard, weights};
  const bool is_ethereum = &setup == &SetupPoints::ethereum() || setup.is_ethereum();
  for (unsigned index = 0;
       const ByteVector* points : {&setup.g1_lagrange, &setup.g2_monomial, &setup.g1_monomial})
    parameters.fields.add(index++, is_ethereum ? Bytes() : Bytes(*points));
  if (protocol.parameter_fields.size() > kNoProofs) parameters.fields.add_number(kNoProofs, proves ? 0 : 1);
  parameters.fields.close();
  return parameters;
}

const SetupPoints& points_of(const kzg::Setup& setup) { return Access::prepared(setup).points; }

}  // namespace detail

namespace kzg {

using detail::call;

Setup Setup::ethereum() { return Setup(detail::TrustedSetup::ethereum()); }

Result<Setup> Setup::read(const Engine& engine, Bytes content) {
  const detail::Context context = detail::Access::context(engine, detail::spec_of(Curve::bls12_381));
  Result<detail::SetupPoints> points = detail::SetupPoints::parse(content);
  if (points.ok() && points.value().is_ethereum()) return ethereum();
  if (points.ok()) points = validate_setup(context, std::move(points).value());
  if (!points.ok()) return points.error();
  return Setup(std::make_shared<detail::TrustedSetup>(context, std::move(points).value()));
}

Bytes Setup::tau_g2() const {
  return Bytes(prepared_->points.g2_monomial).subspan(detail::kG2Bytes, detail::kG2Bytes);
}

std::vector<Result<bool>> verify_blob_kzg_proof_batch(const Engine& engine, std::span<const BlobProof> items,
                                                      const Setup& setup, Weights weights) {
  return call<bool, detail::verify_blobs>(engine, setup, items, weights);
}

std::vector<Result<bool>> verify_cell_kzg_proof_batch(const Engine& engine, std::span<const CellProof> items,
                                                      const Setup& setup, Weights weights) {
  return call<bool, detail::verify_cells>(engine, setup, items, weights);
}

std::vector<Result<Commitment>> blob_to_kzg_commitment(const Engine& engine, std::span<const BytesView> blobs,
                                                       const Setup& setup) {
  return call<Commitment, detail::commit_to_blobs>(engine, setup, blobs);
}

std::vector<Result<ProofAndValue>> compute_kzg_proof(const Engine& engine, std::span<const BlobAndPoint> jobs,
                                                     const Setup& setup) {
  return call<ProofAndValue, detail::open_blobs>(engine, setup, jobs);
}

std::vector<Result<Proof>> compute_blob_kzg_proof(const Engine& engine, std::span<const CommittedBlob> jobs,
                                                  const Setup& setup) {
  return call<Proof, detail::prove_blobs>(engine, setup, jobs);
}

std::vector<Result<std::vector<Cell>>> compute_cells(const Engine& engine, std::span<const BytesView> blobs) {
  return call<std::vector<Cell>, detail::compute_cells>(engine, Setup::ethereum(), blobs, Weights::none,
                                                        false);
}

std::vector<Result<CellsAndProofs>> compute_cells_and_kzg_proofs(const Engine& engine,
                                                                 std::span<const BytesView> blobs,
                                                                 const Setup& setup) {
  return call<CellsAndProofs, detail::compute_cells>(engine, setup, blobs);
}

std::vector<Result<CellsAndProofs>> recover_cells_and_kzg_proofs(const Engine& engine,
                                                                 std::span<const SomeCells> jobs,
                                                                 const Setup& setup) {
  return call<CellsAndProofs, detail::recover_cells>(engine, setup, jobs);
}

}  // namespace kzg
}  // namespace pairlane
