// e(-A, B) e(alpha, beta) e(IC[0] + x[1] IC[1] + ..., gamma) e(C, delta) = 1 (Groth, 2016).
//
// In gnark's extension (Belling, Soleimanian and Begassat, 2022), each commitment D[i] is added to the sum
// that gamma meets, and its hash is one more input. A second equation is then the proof of knowledge:
// e(D[0], GSigmaNeg[0]) e(c D[1], GSigmaNeg[1]) ... e(pok, G) = 1, where c is a hash of those hashes.
#include "pairlane/groth16.hpp"

#include <array>

#include "batch/points/subgroup.hpp"
#include "batch/protocols/fields.hpp"
#include "batch/protocols/groth16/groth16.hpp"
#include "batch/support/hashing.hpp"
#include "batch/support/text.hpp"

namespace pairlane {
namespace detail {
namespace {

// RFC 9380's hash_to_field, for one scalar.
Scalar256 hash_to_scalar(const Context& context, std::string_view domain, Bytes message) {
  std::array<std::uint8_t, 48> uniform{};
  Expander(domain).expand(message, uniform, {}, context.pause());
  return reduce_scalar(*context.curve.scalars, uniform);
}

Scalar256 hash_commitment(const Context& context, groth16::Hash hash, Bytes message) {
  if (hash == groth16::Hash::rfc9380) return hash_to_scalar(context, "bsb22-commitment", message);
  const HashFunction function =
      hash == groth16::Hash::sha256 ? HashFunction::sha256 : HashFunction::keccak256;
  return reduce_scalar(*context.curve.scalars, digest_by(function, {&message, 1}, context.pause()));
}

void append_scalar(ByteVector& bytes, const Scalar256& scalar) {
  bytes.resize(bytes.size() + kScalarBytes);
  to_big_endian(scalar, std::span(bytes).last(kScalarBytes).data());
}

class Proofs {
 public:
  Proofs(const Context& context, const PreparedKey& key, std::span<const groth16::Proof> proofs)
      : context_(context),
        key_(key),
        commitments_(key.committed.size()),
        proofs_(proofs),
        key_g1_(key.g1),
        key_g2_(key.g2),
        minus_a_(proofs.size()) {
    for (const groth16::Proof& proof : proofs) {
      first_in_g1_.push_back(g1_.size());
      g1_.insert(g1_.end(), {PointState::from_bytes(proof.a), PointState::from_bytes(proof.c)});
      b_.push_back(PointState::from_bytes(proof.b));
      if (commitments_ == 0 || check_counts(proof)) continue;
      for (const Bytes commitment : proof.commitments) g1_.push_back(PointState::from_bytes(commitment));
      g1_.push_back(PointState::from_bytes(proof.commitment_pok));
    }
    first_in_g1_.push_back(g1_.size());
  }

  std::vector<Result<bool>> verify(Weights weights) {
    validate(context_, Group::g1, key_.encoding, g1_, arena_, bits_of(weights));
    check_curve(context_, Group::g2, key_.encoding, b_, arena_);
    // The Miller loop tests B. A malformed proof runs none, so test its B here, to find the leftmost error.
    const size_t equations_each = commitments_ > 0 ? 2 : 1;
    std::vector<PointState*> idle;
    for (size_t k = 0; k < proofs_.size(); ++k) {
      if (add_equations(k)) continue;
      for (size_t n = 0; n < equations_each; ++n) equations_.add_invalid();
      idle.push_back(&b_[k]);
    }
    check_subgroup(context_, Group::g2, idle);

    const std::vector<Verdict> all = decide(context_, equations_, weights, arena_);
    std::vector<Verdict> verdicts(proofs_.size());
    for (size_t k = 0; k < verdicts.size(); ++k)
      verdicts[k] = std::ranges::min(std::span(all).subspan(k * equations_each, equations_each));
    return to_results(context_, verdicts, [this](size_t k) { return explain(k); });
  }

 private:
  // A, C, and then any commitments and their proof of knowledge.
  std::span<PointState> in_g1(size_t k) {
    return std::span(g1_).first(first_in_g1_[k + 1]).subspan(first_in_g1_[k]);
  }

  [[nodiscard]] MaybeError check_counts(const groth16::Proof& proof) const {
    const auto differ = [](size_t given, const std::string& noun, size_t wanted) {
      return Error{ErrorCode::bad_input,
                   "the proof has " + counted(given, noun) + ", and the key takes " + std::to_string(wanted)};
    };
    if (proof.commitments.size() != commitments_)
      return differ(proof.commitments.size(), "commitment", commitments_);
    if (proof.inputs.size() != key_.inputs())
      return differ(proof.inputs.size(), "public input", key_.inputs());
    if (commitments_ == 0 && !proof.commitment_pok.empty())
      return Error{ErrorCode::bad_input, "the proof has a proof of knowledge, but no commitment"};
    return {};
  }

  // False, with nothing added, if the proof is malformed.
  bool add_equations(size_t k) {
    const std::span<PointState> points = in_g1(k);
    if (check_counts(proofs_[k]) || !b_[k].is_on_curve() ||
        !std::ranges::all_of(points, &PointState::is_in_subgroup))
      return false;
    std::vector<Scalar256> inputs;
    inputs.reserve(key_.inputs() + commitments_);
    for (const Bytes given : proofs_[k].inputs) {
      const std::optional<Scalar256> input = read_scalar(*context_.curve.scalars, given);
      if (!input) return false;
      context_.tick();
      inputs.push_back(*input);
    }

    minus_a_[k] = negated(context_.curve, points[0].point, arena_);
    PointState* const gamma = &key_g2_[1];
    std::vector<Term> terms{{&minus_a_[k], &b_[k]},
                            {key_g1_.data(), key_g2_.data()},
                            {&points[1], &key_g2_[2]},
                            {&key_g1_[1], gamma}};
    for (size_t i = 0; i < commitments_; ++i) {
      ByteVector message = encode(context_.curve, points[2 + i].point, Encoding::gnark, Form::uncompressed);
      for (const std::uint32_t input : key_.committed[i]) append_scalar(message, inputs[input - 1]);
      inputs.push_back(hash_commitment(context_, key_.hash, message));
      terms.push_back({&points[2 + i], gamma});
    }
    for (size_t i = 0; i < inputs.size(); ++i) terms.push_back({&key_g1_[2 + i], gamma, inputs[i]});
    equations_.add(terms);
    if (commitments_ > 0) add_knowledge(points.subspan(2), std::span(inputs).last(commitments_));
    return true;
  }

  // The points are the commitments, and then their proof of knowledge.
  void add_knowledge(std::span<PointState> points, std::span<const Scalar256> hashes) {
    std::vector<Term> terms{{&points.back(), &key_g2_[3]}, {points.data(), &key_g2_[4]}};
    if (commitments_ > 1) {
      ByteVector message;
      for (const Scalar256& hash : hashes) append_scalar(message, hash);
      const Scalar256 challenge = hash_to_scalar(context_, "G16-BSB22", message);
      for (size_t i = 1; i < commitments_; ++i)
        terms.push_back({&points[i], &key_g2_[4 + 2 * i],
                         context_.curve.scalars->multiply(terms.back().factor, challenge)});
    }
    equations_.add(terms);
  }

  Error explain(size_t k) {
    if (MaybeError error = check_counts(proofs_[k])) return *error;
    const std::span<const PointState> points = in_g1(k);
    std::vector<std::pair<const PointState*, std::string>> named{
        {points.data(), "point A"}, {&b_[k], "point B"}, {&points[1], "point C"}};
    for (size_t i = 0; i < commitments_; ++i)
      named.emplace_back(&points[2 + i], "commitment " + std::to_string(i + 1));
    if (commitments_ > 0) named.emplace_back(&points.back(), "proof of knowledge");
    for (const auto& [point, name] : named) {
      if (point->error() != DecodeError::none)
        return diagnose(context_, point == &b_[k] ? Group::g2 : Group::g1, key_.encoding, *point,
                        "the proof's " + name);
    }
    const auto& given = proofs_[k].inputs;
    size_t bad = 0;
    while (read_scalar(*context_.curve.scalars, given.at(bad))) ++bad;
    return diagnose_scalar(given[bad], "public input " + std::to_string(bad + 1));
  }

  const Context& context_;
  const PreparedKey& key_;
  const size_t commitments_;
  const std::span<const groth16::Proof> proofs_;
  Arena arena_;
  std::vector<PointState> key_g1_, key_g2_, g1_, b_, minus_a_;
  std::vector<size_t> first_in_g1_;  // for each proof, and then the end
  Equations equations_;
};

}  // namespace

std::vector<Result<bool>> verify_proofs(const Context& context, const PreparedKey& key,
                                        std::span<const groth16::Proof> proofs, Weights weights) {
  return context.answer_apart(proofs, [&](const Context& own, std::span<const groth16::Proof> some) {
    return Proofs(own, key, some).verify(weights);
  });
}

}  // namespace detail

std::vector<Result<bool>> groth16::verify(const Engine& engine, const Key& key, std::span<const Proof> proofs,
                                          Weights weights) {
  const detail::PreparedKey& prepared = detail::Access::prepared(key);
  return verify_proofs(detail::Access::context(engine, detail::spec_of(prepared.curve)), prepared, proofs,
                       weights);
}

}  // namespace pairlane
