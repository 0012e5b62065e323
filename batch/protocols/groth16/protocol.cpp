// Groth16 proofs, as a row of the table of protocols.
#include <stdexcept>

#include "batch/protocols/groth16/groth16.hpp"
#include "batch/protocols/table.hpp"

namespace pairlane::detail {
namespace {
namespace groth16_row {

enum ParameterField : std::uint8_t {
  alpha,
  beta,
  gamma,
  delta,
  ic,
  allow_forgeable,
  committed,
  g,
  g_sigma_neg,
  hash
};
constexpr std::string_view kParameterFields[] = {
    "alpha", "beta", "gamma", "delta", "ic", "allow_forgeable", "committed", "g", "g_sigma_neg", "hash"};
enum JobField : std::uint8_t { a, b, c, input, commitment, commitment_pok };
constexpr std::string_view kJobFields[] = {"a", "b", "c", "inputs", "commitments", "commitment_pok"};

std::vector<ByteVector> copy_list(const Context& context, Record record, unsigned index) {
  std::vector<ByteVector> list;
  for (const Field& field : record) {
    context.tick();
    if (field.index == index) list.push_back(copy_of(field.bytes));
  }
  return list;
}

groth16::Proof to_proof(const Context& context, Record job) {
  return {copy_of(job[a].bytes),
          copy_of(job[b].bytes),
          copy_of(job[c].bytes),
          copy_list(context, job, input),
          copy_list(context, job, commitment),
          copy_of(job.back().bytes)};
}

groth16::EncodedKey to_key(const Context& context, const Parameters& parameters) {
  const Record fields = parameters.record();
  groth16::EncodedKey key{parameters.curve,
                          parameters.encoding,
                          copy_of(fields[alpha].bytes),
                          copy_of(fields[beta].bytes),
                          copy_of(fields[gamma].bytes),
                          copy_of(fields[delta].bytes),
                          copy_list(context, fields, ic)};
  groth16::CommitmentKey next;
  for (const Field& field : fields) {
    if (field.index == allow_forgeable) key.allow_forgeable = field.number != 0;
    if (field.index == committed) next.committed.push_back(static_cast<std::uint32_t>(field.number));
    if (field.index == g) next.g = copy_of(field.bytes);
    if (field.index == g_sigma_neg) {
      next.g_sigma_neg = copy_of(field.bytes);
      key.commitment_keys.push_back(std::exchange(next, {}));
    }
  }
  key.hash = static_cast<groth16::Hash>(fields.back().number);
  return key;
}

std::shared_ptr<const PreparedKey> key_of(const Context& context, const Parameters& parameters) {
  if (parameters.prepared) return std::static_pointer_cast<const PreparedKey>(parameters.prepared);
  Result<PreparedKey> prepared = prepare_key(context, to_key(context, parameters));
  if (!prepared.ok()) throw std::invalid_argument(prepared.error().message);
  return std::make_shared<const PreparedKey>(std::move(prepared).value());
}

PreparedProtocol prepare(const Context& preparing, const Parameters& parameters) {
  const std::shared_ptr<const PreparedKey> key = key_of(preparing, parameters);
  const auto run = [key](const Context& context, const ProtocolCall& call) {
    std::vector<groth16::Proof> proofs(call.jobs.size());
    std::ranges::transform(call.jobs, proofs.begin(), std::bind_front(to_proof, std::cref(context)));
    return to_answers(verify_proofs(context, *key, proofs, call.weights));
  };
  size_t committed_values = 0;
  for (const auto& list : key->committed) committed_values += list.size();
  const size_t words =
      key->g1.size() * preparing.curve.point_words(Group::g1) + key->g2.size() * preparing.curve.line_words;
  return {run, words * sizeof(Word) + key->g1.size() * sizeof(PointState) +
                   committed_values * sizeof(std::uint32_t)};
}

// In a fold, an input costs a product of scalars. The key's points are summed once for all proofs. Each
// commitment may hash every input.
Result<size_t> cost(const Parameters& /*parameters*/, Record job) {
  const auto commitments = static_cast<size_t>(std::ranges::count(job, commitment, &Field::index));
  if (commitments > groth16::kMaxCommitments) return too_many_commitments(commitments);
  return 1 + commitments / 2 + job.size() * (4 + commitments) / 512;
}

// A proof may be alone in its fold, and then has the sum of the key's points to itself.
size_t working_bytes(Record job, size_t /*pairs*/) { return 1024 * job.size(); }

constexpr Protocol kRow{"groth16", kProtocolCurves, kParameterFields, kJobFields, prepare,
                        cost,      working_bytes};

}  // namespace groth16_row
}  // namespace

constexpr Protocol kGroth16 = groth16_row::kRow;

Parameters parameters_of(const groth16::EncodedKey& key, Weights weights) {
  require_valid(key.hash);
  Parameters parameters{&kGroth16, key.curve, key.encoding, weights};
  parameters.fields.add(groth16_row::alpha, key.alpha);
  parameters.fields.add(groth16_row::beta, key.beta);
  parameters.fields.add(groth16_row::gamma, key.gamma);
  parameters.fields.add(groth16_row::delta, key.delta);
  for (const ByteVector& point : key.ic) parameters.fields.add(groth16_row::ic, point);
  parameters.fields.add_number(groth16_row::allow_forgeable, key.allow_forgeable ? 1 : 0);
  for (const auto& [committed, g, g_sigma_neg] : key.commitment_keys) {
    for (const std::uint32_t place : committed) parameters.fields.add_index(groth16_row::committed, place);
    parameters.fields.add(groth16_row::g, g);
    parameters.fields.add(groth16_row::g_sigma_neg, g_sigma_neg);
  }
  parameters.fields.add_number(groth16_row::hash, static_cast<int>(key.hash));
  parameters.fields.close();
  return parameters;
}

Parameters parameters_of(const groth16::Key& key, Weights weights) {
  const PreparedKey& prepared = Access::prepared(key);
  return {&kGroth16, prepared.curve, prepared.encoding, weights, {}, true, Access::shared(key)};
}

void add_job(const Parameters& /*parameters*/, groth16::Proof proof, Records& jobs) {
  jobs.add(groth16_row::a, jobs.keep(std::move(proof.a)));
  jobs.add(groth16_row::b, jobs.keep(std::move(proof.b)));
  jobs.add(groth16_row::c, jobs.keep(std::move(proof.c)));
  for (ByteVector& value : proof.inputs) jobs.add(groth16_row::input, jobs.keep(std::move(value)));
  for (ByteVector& point : proof.commitments) jobs.add(groth16_row::commitment, jobs.keep(std::move(point)));
  jobs.add(groth16_row::commitment_pok, jobs.keep(std::move(proof.commitment_pok)));
  jobs.close();
}

}  // namespace pairlane::detail
