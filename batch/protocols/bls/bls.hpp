// What the files of this folder share.
#pragma once

#include <string>

#include "batch/support/hashing.hpp"
#include "pairlane/bls.hpp"

namespace pairlane::detail {

// Throws std::invalid_argument for a number that names nothing, or for rules that the suite's curve lacks.
void require_valid(const bls::Suite& suite);

// These give what the suite says, or else the default.
bls::Scheme scheme_of(const bls::Suite& suite);
bls::Hash hash_of(const bls::Suite& suite);
HashFunction function_of(const bls::Suite& suite);
Expander expander_of(const bls::Suite& suite, Group signatures);

constexpr std::string_view possession_dst(Group keys) {
  return keys == Group::g1 ? "BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"
                           : "BLS_POP_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_";
}

// The form that every suite on the curve takes.
constexpr Form form_on(Curve curve) { return curve == Curve::bn254 ? Form::uncompressed : Form::compressed; }

struct PointState;
PointState state_of_signature(const bls::SignatureView& signature, Curve curve);
// On bls12-381. Returns nothing for bytes that have the compressed length of neither group.
std::optional<Group> group_of(const PointState& point);

class Context;
// bls::verify over a Context, which is all that an Engine and a daemon's worker differ in. The suite
// must be valid, and on the context's curve.
std::vector<Result<bool>> verify_signatures(const Context& context, const bls::Suite& suite,
                                            std::span<const bls::Item> items, Weights weights);

}  // namespace pairlane::detail
