// The templates of the AVX-512 backends over a plain-integer model of the instructions.
#include "tests/batch/model_backends.hpp"

#include "core/backend/ate_ops.hpp"
#include "core/backend/prelude.hpp"
#include "core/field/horizontal.hpp"
#include "core/field/vertical.hpp"
#include "tests/support/ifma_model.hpp"

namespace pairlane::core {
namespace {

template <class F>
const PairingOps& ops() {
  return AteOps<F>::kOps;
}

template <class C>
constinit const Backend kModels[3] = {
    {"avx512-vertical-model", Shape::vertical, Feature::none, ops<Vertical<C, Avx512Model>>, 1},
    {"ifma-vertical-model", Shape::vertical, Feature::none, ops<Vertical<C, IfmaModel>>, 1},
    {"ifma-horizontal-model", Shape::horizontal, Feature::none, ops<Horizontal<C, IfmaModel>>, 1},
};

}  // namespace

std::span<const Backend> model_backends([[maybe_unused]] Curve curve) {
#ifndef PAIRLANE_SANITIZED  // they are slow enough without
  if (curve == Curve::bn254) return kModels<Bn254>;
  if (curve == Curve::bls12_381) return kModels<Bls12381>;
#endif
  return {};
}

}  // namespace pairlane::core
