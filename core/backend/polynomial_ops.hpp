// The table of what polynomial commitments need, on a curve whose scalars have roots of unity.
#pragma once

#include "core/backend/ops.hpp"
#include "core/backend/packed_multiples.hpp"
#include "core/poly/transforms.hpp"
#include "core/poly/vectors.hpp"

namespace pairlane::core {

template <class F>
struct Polynomials {
  static constexpr size_t kScratchBytes = 0;
  static constexpr const PolynomialOps* kOps = nullptr;
};

template <class F>
requires(F::Curve::kPrimitiveRoot != 0) struct Polynomials<F> {
  using Scalars = typename F::template LanesModulo<ScalarsOf<typename F::Curve>>;

  static constexpr size_t kScratchBytes =
      std::max({sizeof(Transforms<Scalars>), sizeof(ScalarVectors<Scalars>), sizeof(PackedMultiples<F>)});
  static constexpr PolynomialOps kTable{
      .ntt = Transforms<Scalars>::ntt,
      .inverse_ntt = Transforms<Scalars>::inverse_ntt,
      .evaluate = Transforms<Scalars>::evaluate,
      .combine_rows = ScalarVectors<Scalars>::combine_rows,
      .divide = ScalarVectors<Scalars>::divide,
      .multiply_var = PackedMultiples<F>::run_var,
  };
  static constexpr const PolynomialOps* kOps = &kTable;
};

}  // namespace pairlane::core
