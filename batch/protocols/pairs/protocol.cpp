// pair, product and check, as rows of the table of protocols. A job is pairs of points, or calldata.
#include "batch/api/calls.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/protocols/table.hpp"
#include "pairlane/info.hpp"

namespace pairlane::detail {
namespace {

enum PairField : std::uint8_t { g1, g2, packed };
constexpr std::string_view kPairFields[] = {"g1", "g2", "packed"};

size_t count_pairs(Record job) { return job.size() / 2; }
Bytes calldata_of(Record job) { return job.back().bytes; }

size_t pair_bytes(const Parameters& parameters) {
  return core::packed_pair_bytes(spec_of(parameters.curve), parameters.encoding);
}

// A job of a wrong length or with too many pairs costs 0, so it is never split before the planner rejects it.
Result<size_t> cost_of_pairs(const Parameters& parameters, Record job) {
  const size_t bytes = calldata_of(job).size();
  if (count_pairs(job) > 0 && bytes > 0)
    return Error{ErrorCode::bad_input, "the job has both pairs and packed bytes"};
  const size_t pairs = count_pairs(job) + bytes / pair_bytes(parameters);
  return bytes % pair_bytes(parameters) == 0 && pairs <= kMaxPairsPerJob ? pairs : 0;
}

Result<size_t> cost_of_one_pair(const Parameters& parameters, Record job) {
  const size_t bytes = calldata_of(job).size();
  if (count_pairs(job) > 0 && bytes > 0) return cost_of_pairs(parameters, job);
  if (bytes % pair_bytes(parameters) != 0) {
    return Error{ErrorCode::bad_length,
                 "a G1 and a G2 point joined are " + std::to_string(pair_bytes(parameters)) + " bytes, not " +
                     std::to_string(bytes) +
                     hint_at_padding(spec_of(parameters.curve), parameters.encoding, calldata_of(job))};
  }
  const size_t pairs = count_pairs(job) + bytes / pair_bytes(parameters);
  if (pairs == 1) return pairs;
  return Error{ErrorCode::bad_input, "'pair' takes one pair a job, not " + std::to_string(pairs) +
                                         "; 'product' and 'check' take any number"};
}

template <class Value>
std::vector<Result<Value>> compute(const Context& context, std::span<const Record> records, Encoding encoding,
                                   Weights weights) {
  Arena arena;
  std::vector<std::vector<Pair>> pairs(records.size());
  std::vector<Job> jobs;
  jobs.reserve(records.size());
  for (const Record record : records) {
    std::vector<Pair>& own = pairs[jobs.size()];
    own.reserve(count_pairs(record));
    for (size_t k = 0; k < count_pairs(record); ++k)
      own.push_back({view_of<G1View>(context.curve, Group::g1, record[2 * k], arena),
                     view_of<G2View>(context.curve, Group::g2, record[2 * k + 1], arena)});
    jobs.push_back(own.empty() ? Job::packed(calldata_of(record)) : Job(own));
  }
  return answer<Value, Job>(context, jobs, encoding, weights);
}

PreparedProtocol prepare_products(const Context& /*context*/, const Parameters& parameters) {
  return {[encoding = parameters.encoding](const Context& context, const ProtocolCall& call) {
    std::vector<Answer> answers;
    answers.reserve(call.jobs.size());
    for (const Result<Gt>& product : compute<Gt>(context, call.jobs, encoding, call.weights))
      answers.push_back(product.ok() ? Answer(product.value().encode()) : product.error());
    return answers;
  }};
}

PreparedProtocol prepare_checks(const Context& /*context*/, const Parameters& parameters) {
  return {[encoding = parameters.encoding](const Context& context, const ProtocolCall& call) {
    return to_answers(compute<bool>(context, call.jobs, encoding, call.weights));
  }};
}

size_t gt_bytes(Curve curve) { return info(curve).gt_bytes; }

void cut(const Parameters& parameters, Record job, size_t first, size_t count, Records& parts) {
  const size_t size = count_pairs(job) > 0 ? 0 : pair_bytes(parameters);
  if (count_pairs(job) > 0) parts.add(job.subspan(2 * first, 2 * count));
  parts.add(packed, calldata_of(job).subspan(first * size, count * size));
  parts.close();
}

// The final exponentiation is a homomorphism, so a job's value is the product of those of its parts.
ByteVector multiply(Curve curve, const ByteVector& a, const ByteVector& b) {
  const auto decode_unchecked = [curve](Bytes bytes) {
    std::vector<Word> words(spec_of(curve).gt_words());
    core::decode_gt(spec_of(curve), bytes, words.data());
    return Access::make<Gt>(curve, words);
  };
  return (decode_unchecked(a) * decode_unchecked(b)).encode();
}

constexpr Splitting kSplitValues{&kProduct, cut, multiply,
                                 [](Curve, const ByteVector& value) -> Answer { return value; }};
constexpr Splitting kSplitChecks{
    &kProduct, cut, multiply,
    [](Curve curve, const ByteVector& value) -> Answer { return value == Gt::one(curve).encode(); }};

// Most of it is for the lines of a point that three pairs have.
size_t bytes_for_pairs(Record /*job*/, size_t pairs) { return 8192 * pairs; }

}  // namespace

constexpr Protocol kPair{
    "pair",          {},       {},           kPairFields, prepare_products, cost_of_one_pair,
    bytes_for_pairs, gt_bytes, &kSplitValues};
constexpr Protocol kProduct{
    "product",       {},       {},           kPairFields, prepare_products, cost_of_pairs,
    bytes_for_pairs, gt_bytes, &kSplitValues};
constexpr Protocol kCheck{"check",         {},      {},           kPairFields, prepare_checks, cost_of_pairs,
                          bytes_for_pairs, nullptr, &kSplitChecks};

void add_job(const Parameters& parameters, const Job& job, Records& jobs) {
  const Bytes* const calldata = std::get_if<Bytes>(&Access::pairs(job));
  if (calldata == nullptr) {
    for (const Pair& pair : std::get<std::span<const Pair>>(Access::pairs(job))) {
      add_point(g1, state_of(pair.g1, parameters.curve), parameters, Form::uncompressed, jobs);
      add_point(g2, state_of(pair.g2, parameters.curve), parameters, Form::uncompressed, jobs);
    }
  }
  jobs.add(packed, calldata != nullptr ? *calldata : Bytes());
  jobs.close();
}

}  // namespace pairlane::detail
