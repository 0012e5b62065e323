// The CurveDescription of a curve over a prime field.
#pragma once

#include "core/curve/decomposition.hpp"
#include "core/curve/description.hpp"
#include "core/curve/params/parameters.hpp"
#include "core/field/sign.hpp"
#include "core/pairing/schedule.hpp"
#include "core/papers/tate/schedule.hpp"

namespace pairlane::core {

template <class C>
inline constexpr ScalarField kScalarField{Modulus<4>(Scalar256::read(C::kOrder.word)),
                                          Decomposition<C, 2>::kLambda,
                                          {Decomposition<C, 2>::split, C::kLeastCofactorPrimes[0]},
                                          {Decomposition<C, 4>::split, C::kLeastCofactorPrimes[1]}};

template <class C>
concept HasProtocols = C::kHasProtocols;

template <class C>
concept HasZcashFlags = C::kHasZcashFlags;

// The Tate curve has no family, and its twist is over Fp.
template <class C>
struct PrimeSpec {
  static constexpr bool kAte = requires { C::kFamily; };
  static constexpr size_t kG2Parts = C::kG2.size() / 2;
  static constexpr size_t kGtParts = kAte ? 12 : 2;
  static constexpr auto kG1 = flatten(C::kG1);
  static constexpr auto kG2 = flatten(C::kG2);

  static constexpr const ScalarField* scalars() {
    if constexpr (HasProtocols<C>) return &kScalarField<C>;
    return nullptr;
  }

  // The bytes are big-endian, and longer than an element but not twice as long.
  static void reduce(Bytes bytes, Word* element) {
    using Int = typename C::Int;
    static constexpr Int kShift = C::kP.power_of_two(8 * sizeof(Int));
    const Int high = Int::from_big_endian(bytes.first(bytes.size() - sizeof(Int)));
    const Int low = Int::from_big_endian(bytes.last(sizeof(Int)));
    C::kP.add(C::kP.multiply(kShift, high), C::kP.multiply({1}, low)).write(element);
  }

  static constexpr HashSuite hash_suite() {
    if constexpr (requires { C::kHashedElementBytes; }) return {C::kHashedElementBytes, reduce};
    return {};
  }

  static bool are_canonical(const Word* elements, size_t parts) {
    Word all_below = 1;
    for (size_t k = 0; k < parts; ++k)
      all_below &= C::Int::read(elements + k * C::kWords).subtract(C::kP.value);
    return all_below != 0;
  }

  static void negate_point(Group group, Word* point) {
    const size_t parts = group == Group::g1 ? 1 : kG2Parts;
    negate_if(1, C::kP, point + parts * C::kWords, parts);
  }

  static void conjugate(Word* value) { negate_if(1, C::kP, value + kGtParts / 2 * C::kWords, kGtParts / 2); }

  static constexpr CurveDescription make(Curve id, std::string_view name, unsigned security_bits,
                                         std::string_view security,
                                         std::span<const Encoding> encodings = kStandardOnly) {
    return {.id = id,
            .name = name,
            .security_bits = security_bits,
            .security = security,
            .encodings = encodings,
            .zcash_flags = HasZcashFlags<C>,
            .symmetric = false,
            .walker = kAte ? Group::g2 : Group::g1,
            .loop_parts = 1,
            .element_bytes = (C::kP.value.bit_length() + 7) / 8,
            .element_words = C::kWords,
            .gt_parts = kGtParts,
            .line_words = std::conditional_t<kAte, Schedule<C>, TateSchedule<C>>::kLineWords,
            .order = kOrderBytes<C>,
            .g1_generator = kG1,
            .g2_generator = kG2,
            .generator_pairing_digest = C::kGeneratorPairingDigest,
            .are_canonical = are_canonical,
            .is_larger = [](const Word* elements, size_t parts) { return is_larger(C::kP, elements, parts); },
            .not_canonical = "is not below the modulus p",
            .negate_point = negate_point,
            .invert_gt = conjugate,
            .scalars = scalars(),
            .has_square_roots = HasProtocols<C>,
            .hash_suite = hash_suite()};
  }
};

}  // namespace pairlane::core
