// Polynomials of 4,096 coefficients, as rows of 64 scalars.
//
// Write f(X) as the sum of X^i f_i(X^64), for i below 64. Row k of its values lies on a coset where X^64 is
// root k. There f agrees with its remainder, whose coefficient i is f_i(root k). So a transform along a row
// takes values to a remainder, and each column of the remainders holds the values of one short polynomial,
// f_i.
#pragma once

#include <bitset>

#include "batch/polynomials/domain.hpp"

namespace pairlane::detail {

inline constexpr size_t kRows = 64;
inline constexpr size_t kExtendedRows = 2 * kRows;

using Scalars = std::span<Scalar256>;
using ConstScalars = std::span<const Scalar256>;

// A row's scalars, and the place of its coset among all. `out` may be `in`.
struct RowOnCoset {
  const Scalar256* in;
  Scalar256* out;
  size_t coset;
};

// The rows of `in` and `out`, on the cosets from `first` on.
std::vector<RowOnCoset> rows_on_cosets(ConstScalars in, Scalars out, size_t first = 0);

void values_to_remainders(const Context& context, std::span<const RowOnCoset> rows);
void remainders_to_values(const Context& context, std::span<const RowOnCoset> rows);
void combine_rows(const Context& context, std::span<const core::RowSum> sums);
// Multiplies each row by its factor. `out` may be `in`.
void scale_rows(const Context& context, ConstScalars in, ConstScalars factors, Scalars out);

// From kRows of remainders. `out` may be the same.
void remainders_to_coefficients(const Context& context, ConstScalars remainders, Scalars out);
// Of kExtendedRows, fills the second half from the first.
void extend_remainders(const Context& context, Scalars remainders);
// Fills those that are not known from those that are, which must be at least half. Returns false if no
// polynomial has them all.
[[nodiscard]] bool recover_remainders(const Context& context, Scalars remainders,
                                      const std::bitset<kExtendedRows>& known);

// These take kRows of values. z may be one of the roots.
Scalar256 evaluate(const Context& context, ConstScalars values, const Scalar256& z);
// Replaces them by those of (f(X) - y)/(X - z), where y is f(z).
void divide_by_linear(const Context& context, Scalars values, const Scalar256& z, const Scalar256& y);

}  // namespace pairlane::detail
