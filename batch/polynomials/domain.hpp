// The roots of unity of bls12-381's scalars, in bit-reversed order, as far as Ethereum's cells reach.
#pragma once

#include "batch/runtime/context.hpp"
#include "core/poly/domain.hpp"

namespace pairlane::detail {

using core::kRowLength;
using core::Scalar256;

inline constexpr size_t kMostRoots = kRowLength * core::kMaxTransformSize;

// The first n are those of order n, and each row of them is a coset of the first row.
std::span<const Scalar256, kMostRoots> roots_of_unity();

inline const Scalar256& inverse_of_root(size_t place) { return roots_of_unity()[core::inverse_root(place)]; }

// A generator of the roots of that order, to a power below it.
inline const Scalar256& power_of_root(size_t order, size_t exponent) {
  return roots_of_unity()[core::bit_reversed(exponent, order)];
}

}  // namespace pairlane::detail
