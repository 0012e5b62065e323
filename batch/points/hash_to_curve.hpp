// RFC 9380's hashes to the groups of a curve, across lanes and cores.
#pragma once

#include <string_view>

#include "batch/runtime/context.hpp"

namespace pairlane::detail {

// The number of field elements that a message becomes: encode_to_curve takes one, and hash_to_curve two.
enum class Uniformity : std::uint8_t { nonuniform = 1, random_oracle = 2 };

// Gives a point for each message. If there are prefixes, each goes before its message.
// Throws std::invalid_argument for an empty domain, or a curve that has no hash suite.
std::vector<PointRef> hash_to_curve(const Context& context, Group group, std::span<const Bytes> messages,
                                    std::string_view domain, Arena& arena,
                                    Uniformity uniformity = Uniformity::random_oracle,
                                    std::span<const Bytes> prefixes = {});

}  // namespace pairlane::detail
