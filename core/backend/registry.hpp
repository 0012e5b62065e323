// The curves and their backends, with the templates erased.
#pragma once

#include <atomic>
#include <span>
#include <string_view>

#include "core/backend/cpu.hpp"
#include "core/backend/ops.hpp"
#include "core/base/modulus.hpp"

namespace pairlane::core {

enum class Health : std::uint8_t { untested, passed, failed };

// What a backend is best at: whole batches, one job, or one chain of dependent products.
enum class Shape : std::uint8_t { vertical, horizontal, scalar };

struct Backend {
  std::string_view name;
  Shape shape;
  Feature needs;
  const PairingOps& (*ops)();
  // Roughly the microseconds of one pass, whether of one pairing or of a full vector.
  unsigned cost;
  mutable std::atomic<Health> health = Health::untested;
};

inline constexpr Encoding kStandardOnly[] = {Encoding::standard};

constexpr Group other_group(Group group) { return group == Group::g1 ? Group::g2 : Group::g1; }

struct CurveSpec {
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

  // Arithmetic modulo r, on the curves that have protocols. Null on the others.
  const Modulus<4>* scalars = nullptr;

  // Best for batches first. Where several have one name, it means the first that this CPU can run.
  std::span<const Backend> backends = {};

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

// Those that were built.
std::span<const CurveSpec> curve_specs();

}  // namespace pairlane::core
