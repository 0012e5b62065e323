#include "batch/polynomials/domain.hpp"

#include "core/curve/params/bls12_381.hpp"

namespace pairlane::detail {

std::span<const Scalar256, kMostRoots> roots_of_unity() {
  using Scalars = core::ScalarsOf<core::Bls12381>;
  static std::array<Scalar256, kMostRoots> roots;
  [[maybe_unused]] static const bool is_filled = [] {
    core::fill_bit_reversed(roots, Scalars::kP, Scalars::root_of_unity(kMostRoots));
    return true;
  }();
  return roots;
}

}  // namespace pairlane::detail
