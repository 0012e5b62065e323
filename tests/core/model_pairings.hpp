// The library's own pairing code, over fields that only tests have.
#pragma once

#include <vector>

#include "core/backend/ops.hpp"

namespace pairlane::core {

// bn256-naehrig on doubles that also carry their worst case. An operation that could overflow throws
// std::overflow_error.
const PairingOps& check_double_ops();
// The largest worst case since the last call.
double take_check_double_peak();
// Multiplies two elements, and does so with their coefficients taken to be so many times larger.
void check_double_product(double inflation);

// bn256-naehrig on doubles, compiled so that products and sums fuse. It needs FMA.
const PairingOps& fused_doubles_ops();

// bn254-nogami on the sixteen 33-bit moduli of Cheung and others, section 5.1.
const PairingOps& paper_rns_ops();

struct OperationCounts {
  // In Fp2. A scaling is a product with an element of Fp. A sum of products is reduced once.
  size_t products, squares, scalings, reductions, combinations, additions;
  size_t products_in_fp, inversions;
};

// bn254-beuchat on a field that counts, and computes nothing.
const PairingOps& counting_ops();
// Since the last call.
OperationCounts take_counts();

}  // namespace pairlane::core
