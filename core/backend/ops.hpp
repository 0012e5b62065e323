// The seam between the planner and the arithmetic: a table of whole-array operations for each backend.
//
// Every operation takes any number of operands. None allocates, and none branches on a value unless its name
// ends in _var. On the eta curves, the comb indexes a table by a value.
#pragma once

#include <cstddef>
#include <span>

#include "core/base/operands.hpp"
#include "pairlane/types.hpp"

namespace pairlane::core {

// What a group does with many points. A packed point is finite, and in a form that only its backend knows.
struct MultiScalarOps {
  // For points of the subgroup. Neighbouring sums run side by side: sort them by length.
  void (*sum_multiples)(std::span<const WeightedSum>, Scratch);

  size_t packed_words;
  // Writes, point by point, its image under each power of the endomorphism whose bit is set in `images`.
  void (*pack)(std::span<const Word* const> points, unsigned images, Word* packed);
  // Writes the points one after another.
  void (*unpack)(std::span<const Word* const> packed, Word* points);
  // Writes the points times w^turns, for 1 or 2 turns, in place or not. On G1 w is lambda, and on G2 it is
  // minus its square.
  void (*turn)(std::span<const Word* const> packed, unsigned turns, std::span<Word* const> turned);
  size_t max_additions;  // in one call of add_var
  void (*add_var)(std::span<Addition>, Scratch);
  // As GroupOps::sum, but term k counts 2^k times. There may be none, and a null term is infinity.
  void (*join_bits_var)(std::span<const Sum>);
};

struct GroupOps {
  void (*check_curve)(std::span<const PointCheck>);
  // For points of the curve. It writes only failures. Null where every point of the curve is in the group.
  void (*check_subgroup)(std::span<const PointCheck>) = nullptr;
  void (*decompress)(std::span<const Decompression>) = nullptr;  // null where no encoding is compressed
  void (*sum)(std::span<const Sum>);
  void (*multiply)(std::span<const ScalarMultiplication>, size_t scalar_bytes);

  const MultiScalarOps* multi_scalar = nullptr;  // on the curves that have a CurveSpec::scalars
  // RFC 9380's steps, in a group that has a hash suite. Each point has an element u for its x, and becomes a
  // point of the curve.
  void (*map_to_curve)(std::span<Word* const>) = nullptr;
  // `sum`, and then the multiple that clears the cofactor.
  void (*sum_into_subgroup)(std::span<const Sum>) = nullptr;
};

// What only the Tate curve has.
struct TraceOps {
  // From the trace of a value of GT, which is twice its real part, to that of its power.
  void (*power)(std::span<const ScalarMultiplication>, size_t scalar_bytes);
  // Each point has an element of Fp for its x, and becomes a point of the twist, of any order.
  void (*map_to_twist)(std::span<Word* const>);
};

// What polynomial commitments need. Roots of unity, and values at them, are in bit-reversed order.
struct PolynomialOps {
  void (*ntt)(std::span<const Transform>, TransformShape, Scratch);
  void (*inverse_ntt)(std::span<const Transform>, TransformShape, Scratch);
  void (*evaluate)(std::span<const Evaluation>, Scratch);
  void (*combine_rows)(std::span<const RowSum>);
  // Over shared inversions. A divisor of zero gives zero.
  void (*divide)(std::span<Scalar256> values, std::span<const Scalar256> divisors, Scratch);
  // For points of the subgroup.
  void (*multiply_var)(std::span<const PackedMultiplication>, Scratch);
};

struct PairingOps {
  size_t lanes;
  size_t scratch_bytes;
  GroupOps g1, g2;

  void (*prepare)(std::span<const Preparation>, Scratch);  // null on a symmetric curve
  // Neighbouring strands run side by side, each for as long as the longest: sort them by length.
  void (*miller)(std::span<const Strand>, LoopPart, Scratch);
  // On Miller values and on GT alike.
  void (*multiply)(std::span<const Product>);
  void (*final_exponentiation)(std::span<Word* const>);

  void (*gt_power)(std::span<const ScalarMultiplication>, size_t scalar_bytes);
  bool (*is_in_gt)(const Word*);

  // Replaces a by the result, `count` times over. It lets tests and benchmarks reach the field's own kernels:
  // those of Fq on the eta curves, and of Fp2 on the ate curves. It is null on the Tate curve.
  void (*iterate)(FieldOperation, std::span<const FieldOperands>, size_t count);
  const TraceOps* trace = nullptr;
  const PolynomialOps* polynomial = nullptr;  // on bls12-381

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
  avx512_vertical,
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
