// What a backend's operations take. Values have one form on each curve, so that a job can pass from one
// backend to another: field elements are canonical little-endian words, lowest coefficient first. A point is
// x then y, and infinity is all zeros.
#pragma once

#include <cstddef>
#include <span>

#include "core/base/uint.hpp"

namespace pairlane::core {

enum class Validity : std::uint8_t { valid, not_on_curve, not_in_subgroup };

struct PointCheck {
  const Word* point;
  Validity* result;
};

// A point that has its x, and gets the larger or the smaller y. If it has none it will fail the curve check.
struct Decompression {
  Word* point;
  bool larger;
};

// A point of the group that walks (CurveSpec::walker), which is on its curve. If it is outside the subgroup,
// `result` says so and the lines are junk.
struct Preparation {
  const Word* point;
  Word* lines;
  Validity* result;
};

// p is valid, and the lines are evaluated at it; q is of the other group, CurveSpec::walker. For a walked
// pair q is a point of its curve, and `result` gets the verdict of its subgroup test; a bad point spoils its
// own strand's value and no other. For a prepared pair q is the lines. On a symmetric curve every pair is
// walked, q is known to be in G2, and `result` is left alone.
struct MillerPair {
  const Word* p;
  const Word* q;
  Validity* result;
};

// Pairs that share one lane and one accumulator. `value` gets the product of their Miller functions.
struct Strand {
  std::span<const MillerPair> walked;
  std::span<const MillerPair> prepared;
  Word* value;
  // On the Tate curve, an element of Fp that the accumulator starts from, in place of 1. It is not zero.
  const Word* blind = nullptr;
};

// One of `count` ranges of a Miller loop's steps, whose values multiply to that of the whole loop.
// The count is at most CurveSpec::loop_parts.
struct LoopPart {
  unsigned index = 0;
  unsigned count = 1;
};

// The most walked pairs in a strand, and the most prepared ones.
inline constexpr size_t kMaxStrandPairs = 64;

// The sum of one or more points. `out` may be one of them.
struct Sum {
  std::span<const Word* const> terms;
  Word* out;
};

// The same for a group that is written multiplicatively.
using Product = Sum;

// The scalars of one call are big-endian and of one length.
struct ScalarMultiplication {
  const Word* base;
  const std::uint8_t* scalar;
  Word* out;
};

using Scalar256 = Uint<4>;

// The sum of part[k] lambda^k, where the group's endomorphism multiplies by lambda. A part fits its number of
// bits as a signed integer, and is zero if that number is.
struct SplitScalar {
  SignedDoubleWord part[4];
  std::uint8_t bits[4];
};

// Booth's recoding. A window borrows its top bit from the next, so its digit is within +-2^(width - 1).
constexpr int booth_digit(SignedDoubleWord k, size_t first_bit, size_t width) {
  const Word low = first_bit == 0 ? static_cast<Word>(k) << 1 : static_cast<Word>(k >> (first_bit - 1));
  const std::int64_t with_borrow = static_cast<std::int64_t>(low << (63 - width)) >> (63 - width);
  return static_cast<int>((with_borrow + 1) >> 1);
}

struct WeightedPoint {
  const Word* point;
  SplitScalar scalar;
};

inline constexpr size_t kMaxStrausTerms = 6;

// The sum of up to that many multiples. Neighbouring sums should have their longest scalars in one place.
struct WeightedSum {
  std::span<const WeightedPoint> terms;
  Word* out;
};

// a + b or a - b, of packed points. The sum has memory of its own. If it is infinity, `cancels` is set
// instead.
struct Addition {
  const Word* a;
  const Word* b;
  Word* sum;
  bool subtracts;
  bool cancels = false;
};

// Of a packed point of G1, by a scalar that is not zero. `out` may be the point.
struct PackedMultiplication {
  const Word* point;
  const SplitScalar* scalar;
  Word* out;
};

// Polynomials cross the seam as scalars below r, in rows of this many: the length of Ethereum's cells.
inline constexpr size_t kRowLength = 64;
inline constexpr size_t kMaxTransformSize = 2 * kRowLength;

// Between a polynomial's coefficients and its values on a coset of the roots of unity. `out` may be `in`.
struct Transform {
  const Scalar256* in;
  Scalar256* out;
  Scalar256 shift;  // of the coset; for the inverse transform, its inverse
};

struct TransformShape {
  size_t size;    // a power of two, from 4 to kMaxTransformSize
  size_t stride;  // from one scalar to the next, in and out
};

// Of the polynomial that has a row of values at the roots of unity.
struct Evaluation {
  const Scalar256* values;
  Scalar256 point;
  Scalar256* out;
};

struct WeightedRow {
  const Scalar256* row;
  Scalar256 weight;
};

// `out` may be one of the rows.
struct RowSum {
  std::span<const WeightedRow> terms;
  Scalar256* out;
};

// Only the eta curves have `subtract` and the two Frobenius maps. Only Fp2 has `square`, and `scale`, which
// multiplies by the real part.
enum class FieldOperation : std::uint8_t {
  add,
  subtract,
  multiply,
  frobenius,
  inverse_frobenius,
  invert,
  square,
  scale
};

struct FieldOperands {
  Word* a;
  const Word* b;
};

// Memory for one operation at a time: PairingOps::scratch_bytes of it, aligned to kScratchAlignment.
using Scratch = std::byte*;
inline constexpr size_t kScratchAlignment = 64;

}  // namespace pairlane::core
