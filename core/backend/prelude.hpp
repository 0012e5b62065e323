// Included first by every source file that opens a target region.
//
// The linker keeps one copy of each inline function. If it kept a copy compiled for AVX2, an old CPU would
// fault in code that never asked for AVX2. So whatever backends share is read here, before the region, and
// is compiled for the baseline. What is read inside a region must depend on that region's lane type.
// tests/core/instruction_sets.sh checks the result.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstring>
#include <functional>
#include <iterator>
#include <memory>
#include <span>
#include <utility>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "core/backend/ops.hpp"
#include "core/base/compiler.hpp"
#include "core/base/inverse.hpp"
#include "core/curve/eisenstein.hpp"
#include "core/curve/params/all.hpp"
#include "core/curve/params/bls12_381_isogenies.hpp"
#include "core/field/radix.hpp"
#include "core/field/sign.hpp"
#include "core/pairing/schedule.hpp"
#include "core/papers/tate/schedule.hpp"
#include "core/poly/domain.hpp"

// Each of those files is compiled once for each PAIRLANE_CURVE that has it, and ends by naming its
// operations.
#define PAIRLANE_DEFINE_BACKEND(curve, unit, ...)                                    \
  template <>                                                                        \
  const pairlane::core::PairingOps&                                                  \
  pairlane::core::backend_ops<pairlane::core::curve, pairlane::core::Unit::unit>() { \
    return __VA_ARGS__::kOps;                                                        \
  }
