// e(-A, B) e(alpha, beta) e(IC[0] + x[1] IC[1] + ..., gamma) e(C, delta) = 1 (Groth, 2016).
#include "pairlane/groth16.hpp"

#include <array>
#include <stdexcept>

#include "batch/points/recurring.hpp"
#include "batch/points/subgroup.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/protocols/groth16/groth16.hpp"
#include "batch/support/text.hpp"

namespace pairlane {
namespace detail {
namespace {

constexpr std::array kG2Names{"beta", "gamma", "delta"};

// If two of the three are equal or opposite, their pairs merge into one that a proof's A and B can copy, and
// C cancels what is left. With delta = gamma, say, A = alpha, B = beta and C = -(IC[0] + ...) pass.
MaybeError find_forgery(const CurveSpec& curve, std::span<const PointState> g2) {
  for (const auto& [first, second] : {std::pair(1, 2), std::pair(0, 1), std::pair(0, 2)}) {
    if (!have_same_x(curve, g2[first].point, g2[second].point)) continue;
    return Error{
        ErrorCode::bad_input,
        std::string("the key's ") + kG2Names.at(second) + " is its " + kG2Names.at(first) +
            " or the negative of it, so anyone can forge proofs; its setup needs a contribution to phase " +
            (second == 2 ? '2' : '1'),
        {},
        Group::g2};
  }
  return {};
}

class Proofs {
 public:
  Proofs(const Context& context, const PreparedKey& key, std::span<const groth16::Proof> proofs)
      : context_(context),
        encoding_(key.encoding),
        proofs_(proofs),
        key_g1_(key.g1),
        key_g2_(key.g2),
        minus_a_(proofs.size()) {
    for (const groth16::Proof& proof : proofs) {
      a_and_c_.push_back(PointState::from_bytes(proof.a));
      a_and_c_.push_back(PointState::from_bytes(proof.c));
      b_.push_back(PointState::from_bytes(proof.b));
    }
  }

  std::vector<Result<bool>> verify(Weights weights) {
    validate(context_, Group::g1, encoding_, a_and_c_, arena_, bits_of(weights));
    check_curve(context_, Group::g2, encoding_, b_, arena_);
    // The Miller loop tests B. A malformed proof runs none, so test its B here, to find the leftmost error.
    std::vector<PointState*> idle;
    for (size_t k = 0; k < proofs_.size(); ++k) {
      if (add_equation(k)) continue;
      equations_.add_invalid();
      idle.push_back(&b_[k]);
    }
    check_subgroup(context_, Group::g2, idle);
    return to_results(context_, decide(context_, equations_, weights, arena_),
                      [this](size_t k) { return explain(k); });
  }

 private:
  [[nodiscard]] size_t inputs() const { return key_g1_.size() - 2; }

  // False, with nothing added, if the proof is malformed.
  bool add_equation(size_t k) {
    PointState& a = a_and_c_[2 * k];
    PointState& c = a_and_c_[2 * k + 1];
    if (proofs_[k].inputs.size() != inputs()) return false;
    if (a.error() != DecodeError::none || b_[k].error() != DecodeError::none ||
        c.error() != DecodeError::none)
      return false;
    minus_a_[k] = negated(context_.curve, a.point, arena_);
    PointState* const gamma = &key_g2_[1];
    std::vector<Term> terms{
        {&minus_a_[k], &b_[k]}, {key_g1_.data(), key_g2_.data()}, {&c, &key_g2_[2]}, {&key_g1_[1], gamma}};
    for (size_t i = 0; i < inputs(); ++i) {
      const std::optional<Scalar256> factor = read_scalar(*context_.curve.scalars, proofs_[k].inputs[i]);
      if (!factor) return false;
      context_.tick();
      terms.push_back({&key_g1_[2 + i], gamma, *factor});
    }
    equations_.add(terms);
    return true;
  }

  [[nodiscard]] Error explain(size_t k) const {
    const auto& given = proofs_[k].inputs;
    if (given.size() != inputs()) {
      return Error{ErrorCode::bad_input, "the proof has " + counted(given.size(), "public input") +
                                             ", and the key takes " + std::to_string(inputs())};
    }
    for (const auto& [name, group, point] :
         {std::tuple('A', Group::g1, a_and_c_[2 * k]), std::tuple('B', Group::g2, b_[k]),
          std::tuple('C', Group::g1, a_and_c_[2 * k + 1])}) {
      if (point.error() != DecodeError::none)
        return diagnose(context_, group, encoding_, point, std::string("the proof's point ") + name);
    }
    size_t bad = 0;
    while (read_scalar(*context_.curve.scalars, given.at(bad))) ++bad;
    return diagnose_scalar(given[bad], "public input " + std::to_string(bad + 1));
  }

  const Context& context_;
  const Encoding encoding_;
  const std::span<const groth16::Proof> proofs_;
  Arena arena_;
  std::vector<PointState> key_g1_, key_g2_, a_and_c_, b_, minus_a_;
  Equations equations_;
};

}  // namespace

const CurveSpec& groth16_curve(Curve curve) {
  const CurveSpec& spec = spec_of(curve);
  if (spec.scalars == nullptr)
    throw std::invalid_argument("Groth16 is on bn254 and bls12-381, not on " + std::string(spec.name));
  return spec;
}

Result<PreparedKey> prepare_key(const Context& context, const groth16::EncodedKey& encoded) {
  require_encoding(groth16_curve(encoded.curve), encoded.encoding);
  if (encoded.ic.empty()) return Error{ErrorCode::bad_input, "the key has no IC point"};
  if (encoded.ic.size() - 1 > groth16::kMaxInputs) return too_many_inputs(encoded.ic.size() - 1);

  PreparedKey key{encoded.curve, encoded.encoding};
  key.g1.push_back(PointState::from_bytes(encoded.alpha));
  for (const Bytes point : encoded.ic) key.g1.push_back(PointState::from_bytes(point));
  for (const Bytes point : {Bytes(encoded.beta), Bytes(encoded.gamma), Bytes(encoded.delta)})
    key.g2.push_back(PointState::from_bytes(point));
  validate_keys(context, Group::g1, key.encoding, Keep::point, key.g1, key.arena);
  validate_keys(context, Group::g2, key.encoding, Keep::lines, key.g2, key.arena);

  // With gamma at infinity, any inputs would pass. An IC point may be infinity: that of an unused input is.
  const auto check = [&](Group group, PointState& point, const std::string& name,
                         bool may_be_infinity) -> MaybeError {
    context.tick();
    if (point.error() != DecodeError::none)
      return diagnose(context, group, key.encoding, point, "the key's " + name);
    point.encoded = {};
    if (may_be_infinity || !is_infinity(context.curve, point.point)) return {};
    return Error{ErrorCode::bad_input, "the key's " + name + " is infinity", {}, group};
  };
  if (MaybeError error = check(Group::g1, key.g1[0], "alpha", false)) return *error;
  for (size_t k = 0; k < key.g2.size(); ++k) {
    if (MaybeError error = check(Group::g2, key.g2[k], kG2Names.at(k), false)) return *error;
  }
  for (size_t k = 1; k < key.g1.size(); ++k) {
    if (MaybeError error = check(Group::g1, key.g1[k], "IC[" + std::to_string(k - 1) + ']', true))
      return *error;
  }
  if (MaybeError error = find_forgery(context.curve, key.g2); error && !encoded.allow_forgeable)
    return *error;
  return key;
}

Error too_many_inputs(std::uint64_t count) {
  return {ErrorCode::too_large, "there are " + std::to_string(count) + " public inputs, and the limit is " +
                                    std::to_string(groth16::kMaxInputs)};
}

std::vector<Result<bool>> verify_proofs(const Context& context, const PreparedKey& key,
                                        std::span<const groth16::Proof> proofs, Weights weights) {
  return context.answer_apart(proofs, [&](const Context& own, std::span<const groth16::Proof> some) {
    return Proofs(own, key, some).verify(weights);
  });
}

}  // namespace detail

using detail::Access;

Result<groth16::Key> groth16::Key::prepare(const Engine& engine, const EncodedKey& encoded) {
  Result<detail::PreparedKey> key =
      prepare_key(Access::context(engine, detail::groth16_curve(encoded.curve)), encoded);
  if (!key.ok()) return key.error();
  return Key(std::make_shared<const detail::PreparedKey>(std::move(key).value()));
}

std::vector<Result<bool>> groth16::verify(const Engine& engine, const Key& key, std::span<const Proof> proofs,
                                          Weights weights) {
  const detail::PreparedKey& prepared = Access::prepared(key);
  return verify_proofs(Access::context(engine, detail::spec_of(prepared.curve)), prepared, proofs, weights);
}

}  // namespace pairlane
