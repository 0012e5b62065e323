// BLS signatures, as a row of the table of protocols.
#include "batch/protocols/bls/bls.hpp"
#include "batch/protocols/bls/key_store.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/protocols/table.hpp"
#include "batch/support/hashing.hpp"

namespace pairlane::detail {
namespace {

enum ParameterField : std::uint8_t { dst, scheme, key_group };
constexpr std::string_view kParameterFields[] = {"dst", "scheme", "keys"};
enum JobField : std::uint8_t { key, message, signature };
constexpr std::string_view kJobFields[] = {"keys", "message", "signature"};

bls::Item to_item(Record job) {
  bls::Item item({}, job.back().bytes);
  std::vector<bls::KeyView> keys;
  for (const Field& field : job) {
    if (field.index == key) keys.emplace_back(field.bytes);
    if (field.index == message) item.parts.push_back({std::exchange(keys, {}), field.bytes});
  }
  return item;
}

PreparedProtocol prepare(const Context& preparing, const Parameters& parameters) {
  const Record fields = parameters.record();
  const std::string_view tag = as_text(fields[dst].bytes);
  bls::Suite suite{.dst = shorten_domain(tag, preparing.pause()),
                   .scheme = fields[scheme].number != 0 ? static_cast<bls::Scheme>(fields[scheme].number)
                                                        : scheme_named_by(tag)};
  if (fields[key_group].number != 0) suite.keys = static_cast<Group>(fields[key_group].number);
  const auto run = [suite](const Context& context, const ProtocolCall& call) {
    std::vector<bls::Item> items;
    std::ranges::transform(call.jobs, std::back_inserter(items), to_item);
    return to_answers(verify_signatures(context, suite, items, call.weights));
  };
  return {run, suite.dst.size()};
}

// A message is hashed and paired, and a key that is not in the cache costs a third of a pair.
Result<size_t> cost(const Parameters& /*parameters*/, Record job) {
  size_t thirds = 0;
  for (const Field& field : job) {
    if (field.index == key) ++thirds;
    if (field.index == message) thirds += 8 + (field.bytes.size() >> 16);
  }
  return thirds / 3;
}

size_t working_bytes(Record job, size_t /*pairs*/) { return 640 * job.size(); }

}  // namespace

constexpr Protocol kBls{"bls", kOnlyBls12381, kParameterFields, kJobFields, prepare, cost, working_bytes};

Parameters parameters_of(const bls::Suite& suite, Weights weights) {
  scheme_of(suite);  // throws for a scheme or a group of 0, which would pass for the default
  Parameters parameters{&kBls, Curve::bls12_381, Encoding::standard, weights};
  parameters.fields.add(dst, as_bytes(suite.dst));
  parameters.fields.add_number(scheme, suite.scheme ? static_cast<int>(*suite.scheme) : 0);
  parameters.fields.add_number(key_group, suite.keys ? static_cast<int>(*suite.keys) : 0);
  parameters.fields.close();
  return parameters;
}

void add_job(const Parameters& parameters, const bls::Item& item, Records& jobs) {
  for (const bls::Signed& part : item.parts) {
    for (const bls::KeyView& view : part.keys)
      jobs.add(key, encode_view(view, parameters, Form::compressed, jobs));
    jobs.add(message, part.message);
  }
  jobs.add(signature, item.signature);
  jobs.close();
}

}  // namespace pairlane::detail
