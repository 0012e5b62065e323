// The CurveSpec of a BN or BLS12 curve.
#pragma once

#include "core/backend/registry.hpp"
#include "core/curve/parameters.hpp"
#include "core/field/sign.hpp"
#include "core/pairing/schedule.hpp"

namespace pairlane::core {

// Microseconds for a pass on Zen 5, with four words in an element and with more.
template <class C>
constexpr unsigned cost(unsigned small, unsigned large) {
  return C::kWords <= 4 ? small : large;
}

template <class C>
constinit const Backend kAteBackends[] = {
#ifdef __x86_64__
    {"ifma-vertical", Shape::vertical, Feature::avx512ifma, ifma_vertical_ops<C>, cost<C>(350, 680)},
    {"ifma-horizontal", Shape::horizontal, Feature::avx512ifma, ifma_horizontal_ops<C>, cost<C>(130, 200)},
    {"avx2-vertical", Shape::vertical, Feature::avx2, avx2_vertical_ops<C>, cost<C>(590, 1200)},
    {"avx2-horizontal", Shape::horizontal, Feature::avx2, avx2_horizontal_ops<C>, cost<C>(240, 470)},
    {"sse2-vertical", Shape::vertical, Feature::sse2, sse2_vertical_ops<C>, cost<C>(600, 1220)},
    {"adx", Shape::scalar, Feature::adx, adx_ops<C>, cost<C>(380, 620)},
    {"sse2-horizontal", Shape::horizontal, Feature::sse2, sse2_horizontal_ops<C>, cost<C>(410, 790)},
#endif
    {"portable", Shape::scalar, Feature::none, portable_ops<C>, cost<C>(500, 850)},
};

template <class C>
struct AteSpec {
  static constexpr auto kG1 = flatten(C::kG1);
  static constexpr auto kG2 = flatten(C::kG2);

  static bool are_canonical(const Word* elements, size_t parts) {
    Word all_below = 1;
    for (size_t k = 0; k < parts; ++k)
      all_below &= C::Int::read(elements + k * C::kWords).subtract(C::kP.value);
    return all_below != 0;
  }

  static void negate_point(Group group, Word* point) {
    const size_t parts = group == Group::g1 ? 1 : 2;
    negate_if(1, C::kP, point + parts * C::kWords, parts);
  }

  static constexpr CurveSpec make(Curve id, std::string_view name, unsigned security_bits,
                                  std::string_view security, std::span<const Encoding> encodings) {
    return {
        .id = id,
        .name = name,
        .security_bits = security_bits,
        .security = security,
        .encodings = encodings,
        .zcash_flags = C::kFamily == Family::bls12,
        .symmetric = false,
        .loop_parts = 1,
        .element_bytes = (C::kP.value.bit_length() + 7) / 8,
        .element_words = C::kWords,
        .gt_parts = 12,
        .line_words = Schedule<C>::kLineWords,
        .order = kOrderBytes<C>,
        .g1_generator = kG1,
        .g2_generator = kG2,
        .generator_pairing_digest = C::kGeneratorPairingDigest,
        .are_canonical = are_canonical,
        .is_larger = [](const Word* elements, size_t parts) { return is_larger(C::kP, elements, parts); },
        .not_canonical = "is not below the modulus p",
        .negate_point = negate_point,
        .invert_gt = [](Word* value) { negate_if(1, C::kP, value + 6 * C::kWords, 6); },
        .backends = kAteBackends<C>,
    };
  }
};

}  // namespace pairlane::core
