// Validates a verification key, and prepares its lines.
#include "batch/protocols/groth16/groth16.hpp"

#include <array>
#include <stdexcept>

#include "batch/points/recurring.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/support/text.hpp"

namespace pairlane {
namespace detail {
namespace {

constexpr std::array kG2Names{"beta", "gamma", "delta"};

std::string name_in_g2(size_t place) {
  if (place < kG2Names.size()) return kG2Names.at(place);
  place -= kG2Names.size();
  return (place % 2 == 0 ? "G of commitment " : "GSigmaNeg of commitment ") + std::to_string(place / 2 + 1);
}

MaybeError check_counts(const groth16::EncodedKey& key) {
  const size_t commitments = key.commitment_keys.size();
  if (key.ic.empty()) return Error{ErrorCode::bad_input, "the key has no IC point"};
  if (commitments > groth16::kMaxCommitments) return too_many_commitments(commitments);
  if (key.ic.size() <= commitments) {
    return Error{ErrorCode::bad_input, "the key has " + counted(key.ic.size(), "IC point") +
                                           ", too few for " + counted(commitments, "commitment")};
  }
  const size_t inputs = key.ic.size() - 1 - commitments;
  if (inputs > groth16::kMaxInputs) return too_many_inputs(inputs);
  for (size_t k = 0; k < commitments; ++k) {
    const std::vector<std::uint32_t>& committed = key.commitment_keys[k].committed;
    const auto is_known = [&](std::uint32_t input) { return input >= 1 && input <= inputs + k; };
    if (committed.size() <= inputs + k && std::ranges::all_of(committed, is_known)) continue;
    return Error{ErrorCode::bad_input, "the key's commitment " + std::to_string(k + 1) +
                                           " covers other values than the " + std::to_string(inputs + k) +
                                           " public inputs and commitments before it"};
  }
  return {};
}

// With gamma at infinity, any inputs would pass. An IC point may be infinity: that of an unused input is.
MaybeError check_points(const Context& context, PreparedKey& key) {
  const auto check = [&](Group group, PointState& point, const std::string& name,
                         bool may_be_infinity) -> MaybeError {
    context.tick();
    if (point.error() != DecodeError::none)
      return diagnose(context, group, key.encoding, point, "the key's " + name);
    point.encoded = {};
    if (may_be_infinity || !is_infinity(context.curve, point.point)) return {};
    return Error{ErrorCode::bad_input, "the key's " + name + " is infinity", {}, group};
  };
  if (MaybeError error = check(Group::g1, key.g1[0], "alpha", false)) return error;
  for (size_t k = 0; k < key.g2.size(); ++k) {
    if (MaybeError error = check(Group::g2, key.g2[k], name_in_g2(k), false)) return error;
  }
  for (size_t k = 1; k < key.g1.size(); ++k) {
    if (MaybeError error = check(Group::g1, key.g1[k], "IC[" + std::to_string(k - 1) + ']', true))
      return error;
  }
  for (size_t k = 5; k < key.g2.size(); k += 2) {
    if (!std::ranges::equal(words_of(context.curve, key.g2[k].point),
                            words_of(context.curve, key.g2[3].point)))
      return Error{
          ErrorCode::bad_input, "the key's " + name_in_g2(k) + " is not its " + name_in_g2(3), {}, Group::g2};
  }
  return {};
}

// If two of beta, gamma and delta are equal or opposite, their pairs merge into one that a proof's A and B
// can copy, and C cancels what is left. With delta = gamma, say, A = alpha, B = beta and C = -(IC[0] + ...)
// pass. If a sigma is 1 or -1, any point is a commitment that proves its own knowledge. If two commitments
// share one, each may hold the other's wires.
MaybeError find_forgery(const CurveSpec& curve, std::span<const PointState> g2) {
  std::vector<std::pair<size_t, size_t>> pairs{{1, 2}, {0, 1}, {0, 2}};
  for (size_t second = 4; second < g2.size(); second += 2) {
    pairs.emplace_back(second - 1, second);
    for (size_t first = 4; first < second; first += 2) pairs.emplace_back(first, second);
  }
  for (const auto& [first, second] : pairs) {
    if (!have_same_x(curve, g2[first].point, g2[second].point)) continue;
    return Error{
        ErrorCode::bad_input,
        "the key's " + name_in_g2(second) + " is its " + name_in_g2(first) +
            " or the negative of it, so anyone can forge proofs; its setup needs a contribution to phase " +
            (second == 1 ? '1' : '2'),
        {},
        Group::g2};
  }
  return {};
}

}  // namespace

const CurveSpec& groth16_curve(Curve curve) {
  const CurveSpec& spec = spec_of(curve);
  if (spec.scalars == nullptr)
    throw std::invalid_argument("Groth16 is on bn254 and bls12-381, not on " + std::string(spec.name));
  return spec;
}

void require_valid(groth16::Hash hash) {
  if (hash > groth16::Hash::keccak256)
    throw std::invalid_argument("there is no Groth16 hash " + std::to_string(static_cast<int>(hash)));
}

Error too_many_inputs(std::uint64_t count) {
  return {ErrorCode::too_large, "there are " + std::to_string(count) + " public inputs, and the limit is " +
                                    std::to_string(groth16::kMaxInputs)};
}

Error too_many_commitments(std::uint64_t count) {
  return {ErrorCode::too_large, "there are " + std::to_string(count) + " commitments, and the limit is " +
                                    std::to_string(groth16::kMaxCommitments)};
}

Result<PreparedKey> prepare_key(const Context& context, const groth16::EncodedKey& encoded) {
  require_encoding(groth16_curve(encoded.curve), encoded.encoding);
  require_valid(encoded.hash);
  if (MaybeError error = check_counts(encoded)) return *error;

  PreparedKey key{encoded.curve, encoded.encoding, encoded.hash};
  key.g1.push_back(PointState::from_bytes(encoded.alpha));
  for (const Bytes point : encoded.ic) key.g1.push_back(PointState::from_bytes(point));
  for (const Bytes point : {Bytes(encoded.beta), Bytes(encoded.gamma), Bytes(encoded.delta)})
    key.g2.push_back(PointState::from_bytes(point));
  for (const auto& [committed, g, g_sigma_neg] : encoded.commitment_keys) {
    key.committed.push_back(committed);
    key.g2.insert(key.g2.end(), {PointState::from_bytes(g), PointState::from_bytes(g_sigma_neg)});
  }
  validate_keys(context, Group::g1, key.encoding, Keep::point, key.g1, key.arena);
  validate_keys(context, Group::g2, key.encoding, Keep::lines, key.g2, key.arena);
  if (MaybeError error = check_points(context, key)) return *error;
  if (MaybeError error = find_forgery(context.curve, key.g2); error && !encoded.allow_forgeable)
    return *error;
  return key;
}

}  // namespace detail

Result<groth16::Key> groth16::Key::prepare(const Engine& engine, const EncodedKey& encoded) {
  Result<detail::PreparedKey> key =
      prepare_key(detail::Access::context(engine, detail::groth16_curve(encoded.curve)), encoded);
  if (!key.ok()) return key.error();
  return Key(std::make_shared<const detail::PreparedKey>(std::move(key).value()));
}

}  // namespace pairlane
