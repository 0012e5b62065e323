// The CurveDescription of an eta curve.
#pragma once

#include "core/curve/description.hpp"

namespace pairlane::core {

template <class C>
struct EtaSpec {
  static constexpr bool kBinary = C::kCharacteristic == 2;
  static constexpr size_t kBits = kBinary ? C::kDegree : 2 * C::kDegree;
  static constexpr Word kLowBits = 0x5555555555555555;  // of each ternary digit
  static constexpr auto kGenerator = flatten(C::kG1);

  static bool are_canonical(const Word* elements, size_t parts) {
    Word stray = 0;
    for (size_t i = 0; i < parts * C::kWords; ++i) {
      if (!kBinary) stray |= elements[i] & elements[i] >> 1 & kLowBits;
      if ((i + 1) % C::kWords == 0) stray |= elements[i] >> kBits % 64;
    }
    return stray == 0;
  }

  static void negate_ternary(Word* elements, size_t parts) {
    for (Word& word : std::span(elements, parts * C::kWords))
      word = (word & kLowBits) << 1 | (word >> 1 & kLowBits);
  }

  static void negate_point(Group /*group*/, Word* point) {
    if (!kBinary) return negate_ternary(point + C::kWords, 1);
    point[C::kWords] ^= Word{!all_zero(point, 2 * C::kWords)};
  }

  static void conjugate(Word* value) {
    if (!kBinary) return negate_ternary(value + 3 * C::kWords, 3);
    for (size_t i = 0; i < 2 * C::kWords; ++i) value[i] ^= value[2 * C::kWords + i];
  }

  static constexpr CurveDescription make(Curve id, std::string_view name, std::string_view security) {
    return {
        .id = id,
        .name = name,
        .security_bits = 0,
        .security = security,
        .encodings = kStandardOnly,
        .zcash_flags = false,
        .symmetric = true,
        .walker = Group::g2,
        .loop_parts = 8,  // each part walks to its first step, and the final exponentiation stays whole
        .element_bytes = (kBits + 7) / 8,
        .element_words = C::kWords,
        .gt_parts = kBinary ? 4 : 6,
        .line_words = 0,
        .order = kOrderBytes<C>,
        .g1_generator = kGenerator,
        .g2_generator = kGenerator,
        .generator_pairing_digest = C::kGeneratorPairingDigest,
        .are_canonical = are_canonical,
        .is_larger = nullptr,
        .not_canonical = kBinary ? "has a bit set above the field's degree"
                                 : "has the bits 11 for a digit, or a digit above the field's degree",
        .negate_point = negate_point,
        .invert_gt = conjugate,
    };
  }
};

}  // namespace pairlane::core
