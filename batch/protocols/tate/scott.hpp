// Scalars, traces and single operations on the Tate curve, on words that are wiped.
#pragma once

#include <array>

#include "batch/runtime/context.hpp"
#include "core/curve/params/tate512_scott.hpp"
#include "pairlane/secret.hpp"
#include "pairlane/tate.hpp"

namespace pairlane::detail::scott {

inline constexpr Curve kCurve = Curve::tate512_scott;
using Parameters = core::Tate512Scott;
using Element = Parameters::Int;
inline constexpr size_t kElementBytes = 64;

// With 128 bits to spare, the residue modulo p is as good as uniform.
using WideElement = std::array<std::uint8_t, kElementBytes + 16>;

using Scalar = core::Uint<3>;
inline constexpr size_t kScalarBytes = 20;
inline constexpr core::Modulus<3> kR{Parameters::kOrder};

// Reduces a big-endian integer of any length.
template <size_t N>
core::Uint<N> residue(Bytes bytes, const core::Modulus<N>& modulus) {
  core::Uint<N> x{};
  for (; !bytes.empty(); bytes = bytes.subspan(std::min<size_t>(bytes.size(), 7))) {
    const Bytes digit = bytes.first(std::min<size_t>(bytes.size(), 7));
    x = modulus.add(modulus.multiply(x, {Word{1} << 8 * digit.size()}),
                    core::Uint<N>::from_big_endian(digit));
  }
  return x;
}

// Draws uniformly from 1 to r - 1.
Scalar random_scalar();
Scalar invert(const Scalar& x);

// The backend for single calls.
const PairingOps& ops();
// The multiple of a point, or with gt_power or trace->power the power of a value.
SecretWords times(decltype(PairingOps::gt_power) operation, std::span<const Word> base, const Scalar& scalar);
// Both points must be valid.
SecretWords pairing(const PairingOps& backend, std::span<const Word> p, std::span<const Word> q,
                    tate::Blinding blinding = {});

Element trace_of(const Word* gt);
// Checks the length, the range and the subgroup.
Result<Element> decode_trace(Bytes bytes);

}  // namespace pairlane::detail::scott
