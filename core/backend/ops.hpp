// The seam between the planner and the arithmetic: a table of whole-array operations for each backend.
//
// Values cross it in one neutral form per curve, so that a job can pass from one backend to another: field
// elements as canonical little-endian words, lowest coefficient first. A point is x then y, and infinity is
// all zeros. Every operation takes any number of items; none allocates, and none branches on a value
// unless its name ends in _var. On the eta curves, the comb indexes a table by one.
#pragma once

#include <cstddef>
#include <span>

#include "core/base/uint.hpp"
#include "pairlane/types.hpp"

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

// The sum, or the product, of one or more terms. `out` may be one of them.
struct Total {
  std::span<const Word* const> terms;
  Word* out;
};

// The scalars of one call are big-endian and of one length.
struct Multiple {
  const Word* base;
  const std::uint8_t* scalar;
  Word* out;
};

using Scalar256 = Uint<4>;

struct WeightedPoint {
  const Word* point;
  Scalar256 scalar;
};

// The sum of any number of multiples. Those with scalars of one length should be neighbours.
struct WeightedSum {
  std::span<const WeightedPoint> terms;
  Word* out;
};

// Only the eta curves have `subtract`, `raise`, which is the power p, and its inverse `lower`. Only Fp2 has
// `square`, and `scale`, which multiplies by the real part.
enum class FieldOperation : std::uint8_t { add, subtract, multiply, raise, lower, invert, square, scale };

struct FieldOperands {
  Word* a;
  const Word* b;
};

// Memory for one operation at a time: PairingOps::scratch_bytes of it, aligned to kScratchAlignment.
using Scratch = std::byte*;
inline constexpr size_t kScratchAlignment = 64;

struct GroupOps {
  void (*check_curve)(std::span<const PointCheck>);
  // For points of the curve. It writes only failures. Null where every point of the curve is in the group.
  void (*check_subgroup)(std::span<const PointCheck>) = nullptr;
  void (*decompress)(std::span<const Decompression>) = nullptr;  // null where no encoding is compressed
  void (*sum)(std::span<const Total>);
  void (*multiply)(std::span<const Multiple>, size_t scalar_bytes);

  // On the curves that have a CurveSpec::scalars. Neighbouring sums run side by side: sort them by length.
  void (*sum_multiples_var)(std::span<const WeightedSum>, Scratch) = nullptr;
  // RFC 9380's steps, on bls12-381. Each point has an element u for its x, and becomes a point of the curve.
  void (*map_to_curve)(std::span<Word* const>) = nullptr;
  // `sum`, and then the multiple that clears the cofactor.
  void (*sum_into_subgroup)(std::span<const Total>) = nullptr;
};

// What only the Tate curve has.
struct TraceOps {
  // From the trace of a value of GT, which is twice its real part, to that of its power.
  void (*power)(std::span<const Multiple>, size_t scalar_bytes);
  // Each point has an element of Fp for its x, and becomes a point of the twist, of any order.
  void (*map_to_twist)(std::span<Word* const>);
};

struct PairingOps {
  size_t lanes;
  size_t scratch_bytes;
  GroupOps g1, g2;

  void (*prepare)(std::span<const Preparation>, Scratch);  // null on a symmetric curve
  // Neighbouring strands run side by side, each for as long as the longest: sort them by length.
  void (*miller)(std::span<const Strand>, LoopPart, Scratch);
  // On Miller values and on GT alike.
  void (*multiply)(std::span<const Total>);
  void (*final_exponentiation)(std::span<Word* const>);

  void (*gt_power)(std::span<const Multiple>, size_t scalar_bytes);
  bool (*is_in_gt)(const Word*);

  // Replaces a by the result, `count` times over. It lets tests and benchmarks reach the field's own kernels:
  // those of Fq on the eta curves, and of Fp2 on the ate curves. It is null on the Tate curve.
  void (*iterate)(FieldOperation, std::span<const FieldOperands>, size_t count);
  const TraceOps* trace = nullptr;

  [[nodiscard]] const GroupOps& of(Group group) const { return group == Group::g1 ? g1 : g2; }
};

// The source files of the backends.
enum class Unit : std::uint8_t {
  portable,
  adx,
  sse2_vertical,
  sse2_horizontal,
  avx2_vertical,
  avx2_horizontal,
  ifma_vertical,
  ifma_horizontal,
  doubles,
  rns,
  clmul_horizontal,
  clmul128_vertical,
  clmul256_vertical,
  clmul512_vertical
};

// Defined by that file, for each curve that has it.
template <class Curve, Unit kUnit>
const PairingOps& backend_ops();

}  // namespace pairlane::core
