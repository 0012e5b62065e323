// e(C - [y]G1 + [z]proof, G2) = e(proof, [tau]G2), which keeps both points of G2 fixed.
#include "pairlane/kzg.hpp"

#include <stdexcept>

#include "batch/points/recurring.hpp"
#include "batch/points/subgroup.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/protocols/kzg/openings.hpp"
#include "batch/protocols/kzg/setup.hpp"
#include "batch/protocols/table.hpp"
#include "batch/support/hashing.hpp"
#include "batch/support/text.hpp"

namespace pairlane {
namespace detail {
namespace {

// Validates [tau]G2 and works out its lines, which the arena keeps.
PointState prepare_setup(const Context& context, G2View setup, Arena& arena) {
  PointState tau = state_of(setup, context.curve.id);
  validate_keys(context, Group::g2, Encoding::standard, Keep::lines, {&tau, 1}, arena);
  if (tau.error() != DecodeError::none)
    throw std::invalid_argument(
        diagnose(context, Group::g2, Encoding::standard, tau, "the setup's [tau]G2").message);
  if (const auto weakness = weakness_of_tau(context.curve, tau.point)) throw std::invalid_argument(*weakness);
  return tau;
}

std::vector<Result<bool>> verify_together(const Context& context, std::span<const kzg::Opening> openings,
                                          PointState tau, Weights weights) {
  const CurveSpec& curve = context.curve;
  Arena arena;
  PointState g2 = PointState::from_valid(generator(curve, Group::g2));
  PointState minus_g1 = negated(curve, generator(curve, Group::g1), arena);

  // A polynomial is often opened at many points.
  std::vector<PointState> points;
  for (const kzg::Opening& opening : openings) {
    points.push_back(PointState::from_bytes(opening.commitment));
    points.push_back(PointState::from_bytes(opening.proof));
  }
  const std::vector<size_t> first = deduplicate(context, points);
  require_compressed(curve, Group::g1, points);
  validate(context, Group::g1, Encoding::standard, points, arena, bits_of(weights));
  const auto commitment = [&](size_t k) { return &points[first[2 * k]]; };
  const auto proof = [&](size_t k) { return &points[first[2 * k + 1]]; };

  Equations equations;
  std::vector<PointState> minus_proofs(openings.size());
  for (size_t k = 0; k < openings.size(); ++k) {
    const auto z = read_scalar(*curve.scalars, openings[k].z);
    const auto y = read_scalar(*curve.scalars, openings[k].y);
    if (!z || !y || commitment(k)->error() != DecodeError::none || proof(k)->error() != DecodeError::none) {
      equations.add_invalid();
      continue;
    }
    minus_proofs[k] = negated(curve, proof(k)->point, arena);
    const Term terms[]{
        {commitment(k), &g2}, {&minus_g1, &g2, *y}, {proof(k), &g2, *z}, {&minus_proofs[k], &tau}};
    equations.add(terms);
  }

  return to_results(context, decide(context, equations, weights, arena), [&](size_t k) {
    if (commitment(k)->error() != DecodeError::none)
      return diagnose_compressed(context, Group::g1, *commitment(k), "the commitment");
    if (!read_scalar(*curve.scalars, openings[k].z)) return diagnose_scalar(openings[k].z, "z");
    if (!read_scalar(*curve.scalars, openings[k].y)) return diagnose_scalar(openings[k].y, "y");
    return diagnose_compressed(context, Group::g1, *proof(k), "the proof");
  });
}

namespace kzg_row {

constexpr std::string_view kParameterFields[] = {"setup"};  // empty for Ethereum's
constexpr std::string_view kJobFields[] = {"commitment", "z", "y", "proof"};

// `owner` holds the point and its lines.
PreparedProtocol under(const PointState& tau, const std::shared_ptr<const void>& owner, size_t bytes) {
  const auto run = [owner, tau](const Context& context, const ProtocolCall& call) {
    std::vector<kzg::Opening> openings;
    openings.reserve(call.jobs.size());
    for (const Record job : call.jobs)
      openings.push_back({job[0].bytes, job[1].bytes, job[2].bytes, job[3].bytes});
    return to_answers(verify_openings(context, openings, tau, call.weights));
  };
  return {run, bytes};
}

PreparedProtocol prepare(const Context& preparing, const Parameters& parameters) {
  if (const auto* const setup = static_cast<const TrustedSetup*>(parameters.prepared.get()))
    return under(setup->tau, parameters.prepared, 0);
  const Bytes setup = parameters.record().front().bytes;
  const auto arena = std::make_shared<Arena>();
  PointState tau = prepare_setup(preparing, setup.empty() ? kzg::ethereum_setup() : setup, *arena);
  tau.encoded = {};
  return under(tau, arena, preparing.curve.line_words * sizeof(Word));
}

// An opening adds no pair of its own: both of its pairs merge with those of the other openings.
Result<size_t> cost(const Parameters& /*parameters*/, Record /*job*/) { return size_t{0}; }

size_t working_bytes(Record /*job*/, size_t /*pairs*/) { return 4096; }

constexpr Protocol kRow{"kzg", kOnlyBls12381, kParameterFields, kJobFields, prepare, cost, working_bytes};

}  // namespace kzg_row
}  // namespace

std::optional<std::string> weakness_of_tau(const CurveSpec& curve, PointRef power, const std::string& name) {
  if (is_infinity(curve, power)) return "the setup's [" + name + "]G2 is infinity";
  // This catches taking the first G2 point of a trusted_setup.txt instead of the second.
  if (have_same_x(curve, power, generator(curve, Group::g2)))
    return "the setup's [" + name + "]G2 is the generator or its negative, so anyone can forge proofs";
  return std::nullopt;
}

std::vector<Result<bool>> verify_openings(const Context& context, std::span<const kzg::Opening> openings,
                                          const PointState& tau, Weights weights) {
  return context.answer_apart(openings, [&](const Context& own, std::span<const kzg::Opening> some) {
    return verify_together(own, some, tau, weights);
  });
}

// The versioned hash, z, y, the commitment and the proof.
Result<kzg::Opening> read_calldata(Bytes calldata) {
  if (calldata.size() != 192)
    return Error{ErrorCode::bad_length, "the calldata has " + counted(calldata.size(), "byte") + ", not 192"};
  const kzg::Opening opening{calldata.subspan(96, 48), calldata.subspan(32, 32), calldata.subspan(64, 32),
                             calldata.last(48)};
  Digest hash = sha256(std::array<Bytes, 1>{opening.commitment});
  hash[0] = 1;  // VERSIONED_HASH_VERSION_KZG
  if (!std::ranges::equal(hash, calldata.first(hash.size())))
    return Error{ErrorCode::bad_input, "the versioned hash is not that of the commitment"};
  return opening;
}

constexpr Protocol kKzg = kzg_row::kRow;

// Ethereum's setup is left out, so that these jobs fold with those of callers who name none.
Parameters parameters_of(G2View setup, Weights weights) {
  Parameters parameters{&kKzg, Curve::bls12_381, Encoding::standard, weights};
  const Bytes bytes = encode_point(state_of(setup, parameters.curve), parameters.curve, parameters.encoding,
                                   Form::compressed, parameters.fields);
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

}  // namespace detail

// The second point of G2 in trusted_setup.txt, which the Ethereum KZG ceremony made.
Bytes kzg::ethereum_setup() {
  static constexpr auto kSetup =
      core::Uint<12>::from_hex(
          "b5bfd7dd8cdeb128843bc287230af38926187075cbfbefa81009a2ce615ac53d2914e5870cb452d2afaaab24f3499f72"
          "185cbfee53492714734429b7b38608e23926c911cceceac9a36851477ba4c60b087041de621000edc98edada20c1def2")
          .big_endian<96>();
  return kSetup;
}

std::vector<Result<bool>> kzg::verify(const Engine& engine, std::span<const Opening> openings, G2View setup,
                                      Weights weights) {
  const detail::Context context = detail::Access::context(engine, detail::spec_of(Curve::bls12_381));
  detail::Arena arena;
  return detail::verify_openings(context, openings, detail::prepare_setup(context, setup, arena), weights);
}

}  // namespace pairlane
