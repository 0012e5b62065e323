// RFC 9380's hashes to the groups of a curve, across lanes and cores.
#pragma once

#include "batch/runtime/context.hpp"
#include "batch/support/hashing.hpp"

namespace pairlane::detail {

// The number of field elements that a message becomes: encode_to_curve takes one, and hash_to_curve two.
enum class Uniformity : std::uint8_t { nonuniform = 1, random_oracle = 2 };

// Gives a point for each message. If there are prefixes, each goes before its message.
// Throws std::invalid_argument for a group that has no hash suite.
std::vector<PointRef> hash_to_curve(const Context& context, Group group, std::span<const Bytes> messages,
                                    const Expander& expander, Arena& arena,
                                    Uniformity uniformity = Uniformity::random_oracle,
                                    std::span<const Bytes> prefixes = {});

}  // namespace pairlane::detail
