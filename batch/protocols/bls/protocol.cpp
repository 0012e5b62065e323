// BLS signatures, as a row of the table of protocols.
#include "batch/protocols/bls/bls.hpp"
#include "batch/protocols/bls/key_store.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/protocols/table.hpp"

namespace pairlane::detail {
namespace {
namespace bls_row {

enum ParameterField : std::uint8_t { dst, scheme, key_group, uncompressed_signatures, hash };
constexpr std::string_view kParameterFields[] = {"dst", "scheme", "keys", "uncompressed_signatures", "hash"};
enum JobField : std::uint8_t { key, message, signature };
constexpr std::string_view kJobFields[] = {"keys", "message", "signature"};

// A valid point may be of either group, which its length tells.
template <class View>
View point_of(const CurveSpec& curve, const Field& field, Arena& arena) {
  const bool is_in_g1 = field.bytes.size() == 2 * curve.element_bytes;
  return view_of<View>(curve, is_in_g1 ? Group::g1 : Group::g2, field, arena);
}

bls::Item to_item(const CurveSpec& curve, Record job, Arena& arena) {
  bls::Item item({}, point_of<bls::SignatureView>(curve, job.back(), arena));
  std::vector<bls::KeyView> keys;
  for (const Field& field : job) {
    if (field.index == key) keys.push_back(point_of<bls::KeyView>(curve, field, arena));
    if (field.index == message) item.parts.push_back({std::exchange(keys, {}), field.bytes});
  }
  return item;
}

template <class Choice>
std::optional<Choice> choice(const Field& field) {
  return field.number != 0 ? std::optional(static_cast<Choice>(field.number)) : std::nullopt;
}

PreparedProtocol prepare(const Context& preparing, const Parameters& parameters) {
  const Record fields = parameters.record();
  bls::Suite suite{.dst = std::string(as_text(fields[dst].bytes)),
                   .scheme = choice<bls::Scheme>(fields[scheme]),
                   .keys = choice<Group>(fields[key_group]),
                   .uncompressed_signatures = fields[uncompressed_signatures].number != 0,
                   .curve = parameters.curve,
                   .encoding = parameters.encoding,
                   .hash = choice<bls::Hash>(fields[hash])};
  require_valid(suite);
  // A long tag is hashed once, which loses what it names.
  suite.scheme = scheme_of(suite);
  suite.hash = hash_of(suite);
  suite.dst = shorten_domain(suite.dst, function_of(suite), preparing.pause());
  const auto run = [suite](const Context& context, const ProtocolCall& call) {
    Arena arena;
    std::vector<bls::Item> items;
    items.reserve(call.jobs.size());
    for (const Record job : call.jobs) items.push_back(to_item(context.curve, job, arena));
    return to_answers(verify_signatures(context, suite, items, call.weights));
  };
  return {run, suite.dst.size()};
}

// A message is hashed and paired, and a key that is not in the cache costs a third of a pair. A valid key
// costs one addition.
Result<size_t> cost(const Parameters& /*parameters*/, Record job) {
  size_t thirds = job.size() / 256;
  for (const Field& field : job) {
    if (field.index == key && !field.is_valid_point) ++thirds;
    if (field.index == message) thirds += 8 + (field.bytes.size() >> 16);
  }
  return thirds / 3;
}

size_t working_bytes(Record job, size_t /*pairs*/) { return 640 * job.size(); }

constexpr Protocol kRow{.name = "bls",
                        .curves = kProtocolCurves,
                        .parameter_fields = kParameterFields,
                        .job_fields = kJobFields,
                        .prepare = prepare,
                        .cost = cost,
                        .working_bytes = working_bytes,
                        .usual_curve = Curve::bls12_381};

}  // namespace bls_row
}  // namespace

constexpr Protocol kBls = bls_row::kRow;

Parameters parameters_of(const bls::Suite& suite, Weights weights) {
  require_valid(suite);  // throws for a choice of 0, which would pass for the default
  Parameters parameters{&kBls, suite.curve, suite.encoding, weights};
  parameters.fields.add(bls_row::dst, as_bytes(suite.dst));
  parameters.fields.add_number(bls_row::scheme, suite.scheme ? static_cast<int>(*suite.scheme) : 0);
  parameters.fields.add_number(bls_row::key_group, suite.keys ? static_cast<int>(*suite.keys) : 0);
  parameters.fields.add_number(bls_row::uncompressed_signatures, suite.uncompressed_signatures ? 1 : 0);
  parameters.fields.add_number(bls_row::hash, suite.hash ? static_cast<int>(*suite.hash) : 0);
  parameters.fields.close();
  return parameters;
}

void add_job(const Parameters& parameters, const bls::Item& item, Records& jobs) {
  const Form form = form_on(parameters.curve);
  for (const bls::Signed& part : item.parts) {
    for (const bls::KeyView& key : part.keys)
      add_point(bls_row::key, state_of(key, parameters.curve), parameters, form, jobs);
    jobs.add(bls_row::message, part.message);
  }
  add_point(bls_row::signature, state_of_signature(item.signature, parameters.curve), parameters, form, jobs);
  jobs.close();
}

}  // namespace pairlane::detail
