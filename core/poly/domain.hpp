// The scalars of a curve as a field of their own, and the roots of unity that its transforms use.
#pragma once

#include "core/base/modulus.hpp"
#include "core/base/operands.hpp"

namespace pairlane::core {

// Stands in for a curve wherever a field asks for one, so the same kernels and proofs serve modulo r.
template <class Curve>
struct ScalarsOf {
  static constexpr size_t kWords = 4;
  using Int = Scalar256;
  static constexpr Modulus<kWords> kP{Curve::kOrder.template resized<kWords>()};
  static constexpr int kISquared = -1;  // there is no Fp2, so this only sets the margins of the limbs

  // The order is a power of two that divides r - 1.
  static constexpr Int root_of_unity(Word order) {
    return kP.power_var({Curve::kPrimitiveRoot}, kP.value / order);
  }
};

// Gives the roots of unity of an order in bit-reversed order, from one that generates them. Then root 2j + 1
// is minus root 2j, both square to root j, and the first n are those of order n.
constexpr void fill_bit_reversed(std::span<Scalar256> roots, const Modulus<4>& r,
                                 const Scalar256& generator) {
  roots[0] = {1};
  for (size_t half = 1; half < roots.size(); half *= 2) {
    const Scalar256 step = r.power_var(generator, Uint<1>{roots.size() / 2 / half});
    for (size_t j = 0; j < half; ++j) roots[half + j] = r.multiply(roots[j], step);
  }
}

// The place of the inverse of root j: they mirror each other between two powers of two.
constexpr size_t inverse_root(size_t j) { return j == 0 ? 0 : 3 * std::bit_floor(j) - 1 - j; }

// For `count` a power of two.
constexpr size_t bit_reversed(size_t index, size_t count) {
  size_t reversed = 0;
  for (; count > 1; count /= 2, index /= 2) reversed = 2 * reversed + index % 2;
  return reversed;
}

}  // namespace pairlane::core
