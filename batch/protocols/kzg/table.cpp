// The rows of the table of protocols for blobs and cells.
#include "batch/protocols/table.hpp"

#include "batch/protocols/kzg/blobs.hpp"

namespace pairlane::detail {
namespace {

using SharedSetup = std::shared_ptr<const TrustedSetup>;
using Table = const BaseTable& (TrustedSetup::*)(const Context&) const;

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

// Bounds on the memory of a setup while it is validated, and of each table.
constexpr size_t kSetupBytes = 6 << 20;
constexpr size_t kBlobTableBytes = 10 << 20;
constexpr size_t kCellTableBytes = 25 << 20;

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
  const Result<SharedSetup> valid = TrustedSetup::validate(context, std::move(points));
  if (!valid.ok()) throw std::invalid_argument(valid.error().message);
  return valid.value();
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

template <auto kWork, Table kTable>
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

using Names = std::span<const std::string_view>;
using Cost = decltype(Protocol::cost);

template <auto kWork, Table kTable, size_t kWorkingBytes>
constexpr Protocol verifier(std::string_view name, Names job_fields, Cost cost) {
  return {.name = name,
          .curves = kOnlyBls12381,
          .parameter_fields = Names(kParameterFields).first(kNoProofs),
          .job_fields = job_fields,
          .prepare = prepare<kWork, kTable>,
          .cost = cost,
          .working_bytes = working_bytes<kWorkingBytes>,
          .table_bytes = kSetupBytes};
}

template <auto kWork, const auto& kAnswer>
constexpr Protocol prover(std::string_view name, Names job_fields, Cost cost) {
  constexpr bool kMakesCells = kAnswer[0].count > 1;
  constexpr Table kTable = kMakesCells ? &TrustedSetup::for_cell_proofs : &TrustedSetup::for_blobs;
  return {.name = name,
          .curves = kOnlyBls12381,
          .parameter_fields = Names(kParameterFields).first(kMakesCells ? kNoProofs + 1 : kNoProofs),
          .job_fields = job_fields,
          .prepare = prepare<kWork, kTable>,
          .cost = cost,
          .working_bytes = working_bytes<4 << 20>,
          .answer_bytes = answer_bytes<kAnswer>,
          .answer_fields = kAnswer,
          .table_bytes = kSetupBytes + (kMakesCells ? kCellTableBytes : kBlobTableBytes)};
}

}  // namespace

constexpr Protocol kBlob = verifier<verify_blobs, nullptr, 4096>("blob", kBlobProofFields, cost_of_blob<2>);
constexpr Protocol kCell =
    verifier<verify_cells, &TrustedSetup::for_remainders, 12288>("cell", kCellProofFields, cost_of_cell);
constexpr Protocol kBlobCommit =
    prover<commit_to_blobs, kCommitment>("blob-commit", kBlobField, cost_of_blob<160>);
constexpr Protocol kBlobProve = prover<prove_blobs, kProof>("blob-prove", kProveFields, cost_of_blob<170>);
constexpr Protocol kBlobOpen =
    prover<open_blobs, kProofAndValue>("blob-open", kOpenFields, cost_of_blob<170>);
constexpr Protocol kBlobCells =
    prover<compute_cells, kCellsAndProofs>("blob-cells", kBlobField, cost_of_blob<700>);
constexpr Protocol kBlobRecover =
    prover<recover_cells, kCellsAndProofs>("blob-recover", kRecoverFields, cost_of_recovery);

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

}  // namespace pairlane::detail
