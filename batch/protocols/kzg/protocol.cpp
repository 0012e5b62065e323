// The row of KZG openings.
#include <stdexcept>

#include "batch/protocols/fields.hpp"
#include "batch/protocols/kzg/verify.hpp"
#include "batch/protocols/table.hpp"

namespace pairlane::detail {
namespace {

constexpr std::string_view kParameterFields[] = {"setup"};  // empty for Ethereum's
constexpr std::string_view kJobFields[] = {"commitment", "z", "y", "proof"};

PreparedProtocol prepare(const Context& preparing, const Parameters& parameters) {
  const Bytes setup = parameters.record().front().bytes;
  const auto arena = std::make_shared<Arena>();
  PointState tau = prepare_setup(preparing, setup.empty() ? kzg::ethereum_setup() : setup, *arena);
  tau.encoded = {};
  const auto run = [arena, tau](const Context& context, std::span<const Record> jobs, Weights weights) {
    std::vector<kzg::Opening> openings;
    openings.reserve(jobs.size());
    for (const Record job : jobs)
      openings.push_back({job[0].bytes, job[1].bytes, job[2].bytes, job[3].bytes});
    return to_answers(verify_openings(context, openings, tau, weights));
  };
  return {run, preparing.curve.line_words * sizeof(Word)};
}

// Both of its pairs are shared with the other openings.
Result<size_t> cost(const Parameters& /*parameters*/, Record /*job*/) { return size_t{0}; }

}  // namespace

constexpr Protocol kKzg{"kzg", kOnlyBls12381, kParameterFields, kJobFields, prepare, cost};

// Ethereum's setup is left out, so that these jobs fold with those of callers who name none.
Parameters parameters_of(G2View setup, Weights weights) {
  Parameters parameters{&kKzg, Curve::bls12_381, Encoding::standard, weights};
  const Bytes bytes = encode_view(setup, parameters, Form::compressed, parameters.fields);
  if (bytes.empty()) throw std::invalid_argument("the setup's [tau]G2 has no bytes");
  parameters.fields.add(0, std::ranges::equal(bytes, kzg::ethereum_setup()) ? Bytes() : bytes);
  parameters.fields.close();
  return parameters;
}

void add_job(const Parameters& /*parameters*/, const kzg::Opening& opening, Records& jobs) {
  unsigned index = 0;
  for (const Bytes bytes : {opening.commitment, opening.z, opening.y, opening.proof})
    jobs.add(index++, bytes);
  jobs.close();
}

}  // namespace pairlane::detail
