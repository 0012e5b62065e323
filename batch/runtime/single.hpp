// One operation of a backend, on the caller's thread.
#pragma once

#include "batch/runtime/context.hpp"

namespace pairlane::detail {

inline const PairingOps& single_ops(Curve curve) { return *Context::single(curve).route.narrow; }

// The multiple of a point, or the power of a value, by a big-endian scalar.
template <class Words = std::vector<Word>>
Words multiplied(decltype(PairingOps::gt_power) operation, std::span<const Word> base, Bytes scalar) {
  Words result(base.size());
  const core::ScalarMultiplication multiple{base.data(), scalar.data(), result.data()};
  operation({&multiple, 1}, scalar.size());
  return result;
}

}  // namespace pairlane::detail
