// Groth16 proofs, as a row of the table of protocols.
#include <stdexcept>

#include "batch/protocols/groth16/groth16.hpp"
#include "batch/protocols/table.hpp"

namespace pairlane::detail {
namespace {
namespace groth16_row {

enum ParameterField : std::uint8_t { alpha, beta, gamma, delta, ic, allow_forgeable };
constexpr std::string_view kParameterFields[] = {"alpha", "beta", "gamma", "delta", "ic", "allow_forgeable"};
enum JobField : std::uint8_t { a, b, c, input };
constexpr std::string_view kJobFields[] = {"a", "b", "c", "inputs"};

std::vector<ByteVector> copy_list(const Context& context, Record record, unsigned index) {
  std::vector<ByteVector> list;
  for (const Field& field : record) {
    context.tick();
    if (field.index == index) list.push_back(copy_of(field.bytes));
  }
  return list;
}

groth16::Proof to_proof(const Context& context, Record job) {
  return {copy_of(job[a].bytes), copy_of(job[b].bytes), copy_of(job[c].bytes),
          copy_list(context, job, input)};
}

std::shared_ptr<const PreparedKey> key_of(const Context& context, const Parameters& parameters) {
  if (parameters.prepared) return std::static_pointer_cast<const PreparedKey>(parameters.prepared);
  const Record fields = parameters.record();
  Result<PreparedKey> prepared = prepare_key(
      context, {parameters.curve, parameters.encoding, copy_of(fields[alpha].bytes),
                copy_of(fields[beta].bytes), copy_of(fields[gamma].bytes), copy_of(fields[delta].bytes),
                copy_list(context, fields, ic), fields.back().number != 0});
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
  const size_t words =
      key->g1.size() * preparing.curve.point_words(Group::g1) + key->g2.size() * preparing.curve.line_words;
  return {run, words * sizeof(Word) + key->g1.size() * sizeof(PointState)};
}

// In a fold, an input costs a product of scalars. The key's points are summed once for all proofs.
Result<size_t> cost(const Parameters& /*parameters*/, Record job) { return 1 + job.size() / 128; }

// A proof may be alone in its fold, and then has the sum of the key's points to itself.
size_t working_bytes(Record job, size_t /*pairs*/) { return 1024 * job.size(); }

constexpr Protocol kRow{"groth16", kProtocolCurves, kParameterFields, kJobFields, prepare,
                        cost,      working_bytes};

}  // namespace groth16_row
}  // namespace

constexpr Protocol kGroth16 = groth16_row::kRow;

Parameters parameters_of(const groth16::EncodedKey& key, Weights weights) {
  Parameters parameters{&kGroth16, key.curve, key.encoding, weights};
  parameters.fields.add(groth16_row::alpha, key.alpha);
  parameters.fields.add(groth16_row::beta, key.beta);
  parameters.fields.add(groth16_row::gamma, key.gamma);
  parameters.fields.add(groth16_row::delta, key.delta);
  for (const ByteVector& point : key.ic) parameters.fields.add(groth16_row::ic, point);
  parameters.fields.add_number(groth16_row::allow_forgeable, key.allow_forgeable ? 1 : 0);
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
  jobs.close();
}

}  // namespace pairlane::detail
