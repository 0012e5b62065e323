// What the files of this folder share.
#pragma once

#include <string>

#include "pairlane/bls.hpp"

namespace pairlane::detail {

// Throws std::invalid_argument if the suite has a number that is no scheme or group.
bls::Scheme scheme_of(const bls::Suite& suite);
bls::Scheme scheme_named_by(std::string_view dst);

// The tag of the draft's suite for that scheme, with signatures in that group.
std::string standard_dst(bls::Scheme scheme, Group signatures);
// The suite's own tag, or else that one.
std::string dst_of(const bls::Suite& suite, Group signatures);

constexpr std::string_view possession_dst(Group keys) {
  return keys == Group::g1 ? "BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"
                           : "BLS_POP_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_";
}

struct PointState;
PointState state_of_signature(const bls::SignatureView& signature);
// Returns nothing for bytes that have the compressed length of neither group.
std::optional<Group> group_of(const PointState& point);

class Context;
// bls::verify over a Context, which is all that an Engine and a daemon's worker differ in.
std::vector<Result<bool>> verify_signatures(const Context& context, const bls::Suite& suite,
                                            std::span<const bls::Item> items, Weights weights);

}  // namespace pairlane::detail
