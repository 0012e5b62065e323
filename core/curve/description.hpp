// A curve with its templates erased: its sizes, its generators, and the little arithmetic that needs no
// backend.
#pragma once

#include <span>
#include <string_view>

#include "core/base/modulus.hpp"
#include "core/base/operands.hpp"
#include "pairlane/types.hpp"

namespace pairlane::core {

inline constexpr Encoding kStandardOnly[] = {Encoding::standard};

constexpr Group other_group(Group group) { return group == Group::g1 ? Group::g2 : Group::g1; }

// The curve's part in RFC 9380's hash_to_field. It is empty if the backends have no map to the curve.
struct HashSuite {
  size_t element_bytes = 0;  // the RFC's L
  void (*reduce)(Bytes uniform, Word* element) = nullptr;
};

// The scalars of a curve that has protocols, and what goes with them.
struct ScalarField : Modulus<4> {
  struct OfGroup {
    // For any scalar. The parts get the most bits that they can need, and nothing branches on them.
    SplitScalar (*split)(const Scalar256&);
    unsigned least_cofactor_prime;  // 1 if there is no cofactor
  };

  Scalar256 cube_root_of_one;  // by which an endomorphism multiplies in both groups
  OfGroup g1, g2;

  [[nodiscard]] const OfGroup& of(Group group) const { return group == Group::g1 ? g1 : g2; }
};

struct CurveDescription {
  Curve id;
  std::string_view name;
  unsigned security_bits;
  std::string_view security;
  std::span<const Encoding> encodings;
  bool zcash_flags;  // in the top three bits of a standard point

  // G1 is G2. No loop tests a point, and there are no lines worth preparing.
  bool symmetric;
  // The group whose point walks through the Miller loop, is tested by it, and has lines to prepare.
  Group walker;
  unsigned loop_parts;  // the most that a Miller loop can be cut into

  size_t element_bytes;
  size_t element_words;
  size_t gt_parts;  // field elements in a value
  size_t line_words;
  Bytes order;
  std::span<const Word> g1_generator, g2_generator;
  Word generator_pairing_digest;

  // These two are on `parts` field elements in a row. For the second see core/field/sign.hpp.
  bool (*are_canonical)(const Word* elements, size_t parts);
  bool (*is_larger)(const Word* elements, size_t parts);
  std::string_view not_canonical;  // what an element that fails the first test is, in words
  void (*negate_point)(Group group, Word* point);
  void (*invert_gt)(Word* value);  // GT is unitary, so the inverse is the conjugate

  // What only some curves can do.
  // Arithmetic modulo r, which folding needs. It is null on a curve that has no protocols.
  const ScalarField* scalars = nullptr;
  bool has_square_roots = false;  // and so compressed points
  HashSuite hash_suite = {};

  [[nodiscard]] std::span<const Word> generator(Group group) const {
    return group == Group::g1 ? g1_generator : g2_generator;
  }
  [[nodiscard]] Group evaluated() const { return other_group(walker); }
  [[nodiscard]] size_t point_words(Group group) const { return generator(group).size(); }
  [[nodiscard]] size_t coordinate_parts(Group group) const {
    return point_words(group) / (2 * element_words);
  }
  [[nodiscard]] size_t gt_words() const { return gt_parts * element_words; }
};

}  // namespace pairlane::core
