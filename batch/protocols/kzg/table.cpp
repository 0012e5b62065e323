// The rows of the table of protocols for blobs and cells.
#include "batch/protocols/table.hpp"

#include "batch/protocols/kzg/blobs.hpp"

namespace pairlane::detail {
namespace {
namespace rows {

using SharedSetup = std::shared_ptr<const TrustedSetup>;

// With no points the setup is Ethereum's. Only the protocols that make cells have the last field.
constexpr std::string_view kParameterFields[] = {"g1_lagrange", "g2_monomial", "g1_monomial", "no_proofs"};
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

// A setup with one of its tables. The bytes bound both.
struct Table {
  std::string_view name;
  size_t bytes;
  const BaseTable& (TrustedSetup::*build)(const Context&) const;
};

constexpr Table kForRemainders{"remainders", 1 << 20, &TrustedSetup::for_remainders};
constexpr Table kForBlobs{"blobs", 11 << 20, &TrustedSetup::for_blobs};
constexpr Table kForCellProofs{"cell proofs", 26 << 20, &TrustedSetup::for_cell_proofs};
constexpr size_t kValidationBytes = 5 << 20;

bool wants_proofs(const Parameters& parameters) {
  return parameters.record().size() <= kNoProofs || parameters.record()[kNoProofs].number == 0;
}

const Table& table_of(const Parameters& parameters) {
  const Protocol* const protocol = parameters.protocol;
  if (protocol == &kBlob || protocol == &kCell || !wants_proofs(parameters)) return kForRemainders;
  return protocol == &kBlobCells || protocol == &kBlobRecover ? kForCellProofs : kForBlobs;
}

TableUse table_use(const Parameters& parameters) {
  const Table& table = table_of(parameters);
  return {table.name, table.bytes + kValidationBytes};
}

SharedSetup setup_of(const Context& context, const Parameters& parameters) {
  if (parameters.prepared) return std::static_pointer_cast<const TrustedSetup>(parameters.prepared);
  const Record fields = parameters.record();
  SetupPoints points{copy_of(fields[0].bytes), copy_of(fields[1].bytes), copy_of(fields[2].bytes)};
  if (count_bytes(fields) == 0 || points.is_ethereum()) {
    if (is_shared_by_process(context, parameters)) return TrustedSetup::ethereum();
    return std::make_shared<TrustedSetup>(context, SetupPoints::ethereum());
  }
  const Result<SharedSetup> valid = TrustedSetup::validate(context, std::move(points));
  if (!valid.ok()) throw std::invalid_argument(valid.error().message);
  return valid.value();
}

std::vector<Answer> run(const SharedSetup& setup, bool proves, const Context& context,
                        const ProtocolCall& call) {
  const auto& [protocol, jobs, weights] = call;
  if (&protocol == &kBlob) return verify_blobs(context, *setup, jobs, weights);
  if (&protocol == &kCell) return verify_cells(context, *setup, jobs, weights);
  if (&protocol == &kBlobCommit) return commit_to_blobs(context, *setup, jobs);
  if (&protocol == &kBlobProve) return prove_blobs(context, *setup, jobs);
  if (&protocol == &kBlobOpen) return open_blobs(context, *setup, jobs);
  return (&protocol == &kBlobCells ? compute_cells : recover_cells)(context, proves ? setup.get() : nullptr,
                                                                    jobs);
}

PreparedProtocol prepare(const Context& preparing, const Parameters& parameters) {
  const SharedSetup setup = setup_of(preparing, parameters);
  const Table& table = table_of(parameters);
  return {
      .run = std::bind_front(run, setup, wants_proofs(parameters)),
      .bytes = setup == TrustedSetup::ethereum() ? 0 : table.bytes,
      .build_tables = [setup, &table](const Context& context) { std::invoke(table.build, setup, context); }};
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

using Names = std::span<const std::string_view>;
using Cost = decltype(Protocol::cost);

template <size_t kWorkingBytes>
constexpr Protocol verifier(std::string_view name, Names job_fields, Cost cost) {
  return {.name = name,
          .curves = kOnlyBls12381,
          .parameter_fields = Names(kParameterFields).first(kNoProofs),
          .job_fields = job_fields,
          .prepare = prepare,
          .cost = cost,
          .working_bytes = working_bytes<kWorkingBytes>,
          .table = table_use};
}

template <const auto& kAnswer>
constexpr Protocol prover(std::string_view name, Names job_fields, Cost cost) {
  constexpr bool kMakesCells = kAnswer[0].count > 1;
  return {.name = name,
          .curves = kOnlyBls12381,
          .parameter_fields = Names(kParameterFields).first(kMakesCells ? kNoProofs + 1 : kNoProofs),
          .job_fields = job_fields,
          .prepare = prepare,
          .cost = cost,
          .working_bytes = working_bytes<4 << 20>,
          .answer_bytes = answer_bytes<kAnswer>,
          .answer_fields = kAnswer,
          .table = table_use};
}

}  // namespace rows
}  // namespace

constexpr Protocol kBlob = rows::verifier<4096>("blob", rows::kBlobProofFields, rows::cost_of_blob<2>);
constexpr Protocol kCell = rows::verifier<12288>("cell", rows::kCellProofFields, rows::cost_of_cell);
constexpr Protocol kBlobCommit =
    rows::prover<rows::kCommitment>("blob-commit", rows::kBlobField, rows::cost_of_blob<160>);
constexpr Protocol kBlobProve =
    rows::prover<rows::kProof>("blob-prove", rows::kProveFields, rows::cost_of_blob<170>);
constexpr Protocol kBlobOpen =
    rows::prover<rows::kProofAndValue>("blob-open", rows::kOpenFields, rows::cost_of_blob<170>);
constexpr Protocol kBlobCells =
    rows::prover<rows::kCellsAndProofs>("blob-cells", rows::kBlobField, rows::cost_of_blob<700>);
constexpr Protocol kBlobRecover =
    rows::prover<rows::kCellsAndProofs>("blob-recover", rows::kRecoverFields, rows::cost_of_recovery);

// Ethereum's setup is left out, so that these jobs fold with those of callers who name none.
Parameters parameters_of(const Protocol& protocol, const SetupPoints& setup, Weights weights, bool proves) {
  Parameters parameters{&protocol, Curve::bls12_381, Encoding::standard, weights};
  const bool is_ethereum = &setup == &SetupPoints::ethereum() || setup.is_ethereum();
  for (unsigned index = 0;
       const ByteVector* points : {&setup.g1_lagrange, &setup.g2_monomial, &setup.g1_monomial})
    parameters.fields.add(index++, is_ethereum ? Bytes() : Bytes(*points));
  if (protocol.parameter_fields.size() > rows::kNoProofs)
    parameters.fields.add_number(rows::kNoProofs, proves ? 0 : 1);
  parameters.fields.close();
  return parameters;
}

Parameters parameters_of(const Protocol& protocol, const kzg::Setup& setup, Weights weights, bool proves) {
  Parameters parameters = &protocol == &kKzg
                              ? Parameters{&kKzg, Curve::bls12_381, Encoding::standard, weights}
                              : parameters_of(protocol, SetupPoints::ethereum(), weights, proves);
  parameters.prepared = Access::shared(setup);
  return parameters;
}

}  // namespace pairlane::detail
