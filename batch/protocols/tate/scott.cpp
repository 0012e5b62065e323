#include "batch/protocols/tate/scott.hpp"

#include <string>
#include <utility>

#include "batch/runtime/context.hpp"
#include "batch/runtime/random.hpp"
#include "batch/runtime/scratch.hpp"
#include "batch/runtime/secrets.hpp"
#include "core/base/inverse.hpp"

namespace pairlane::detail::scott {

// Rejection sampling: half of the draws are too large, which reveals nothing about the one that is kept.
Scalar random_scalar() {
  while (true) {
    std::array<std::uint8_t, kScalarBytes> bytes{};
    fill_random(bytes);
    if (const auto x = Scalar::from_big_endian(bytes); !x.is_zero() && x < kR.value) return x;
  }
}

Scalar invert(const Scalar& x) { return core::Inverter<3>::invert(kR, x); }

const PairingOps& ops() { return single_ops(kCurve); }

SecretWords times(decltype(PairingOps::gt_power) operation, std::span<const Word> base,
                  const Scalar& scalar) {
  return multiplied<SecretWords>(operation, base, scalar.big_endian<kScalarBytes>());
}

SecretWords pairing(const PairingOps& backend, std::span<const Word> p, std::span<const Word> q,
                    tate::Blinding blinding) {
  if (std::exchange(blinding.points, false)) {
    const Scalar s = random_scalar();
    const Scalar t = random_scalar();
    const SecretWords value =
        pairing(backend, times(backend.g1.multiply, p, s), times(backend.g2.multiply, q, t), blinding);
    return times(backend.gt_power, value, invert(kR.multiply(s, t)));
  }
  Element blind{1};
  if (blinding.miller_variable) {
    WideElement bytes{};
    fill_random(bytes);
    blind = residue(bytes, Parameters::kP);
    blind.word[0] |= Word{blind.is_zero()};
  }
  SecretWords value(2 * Parameters::kWords);
  core::Validity unused{};
  const core::MillerPair pair{q.data(), p.data(), &unused};
  const core::Strand strand{{&pair, 1}, {}, value.data(), blind.word};
  backend.miller({&strand, 1}, {}, scratch_for(backend));
  backend.final_exponentiation({&strand.value, 1});
  return value;
}

Element trace_of(const Word* gt) { return Parameters::kP.add(Element::read(gt), Element::read(gt)); }

// A value with V_r = 2 is the trace of an r-th root of unity. As r divides p + 1, that root is in GT.
Result<Element> decode_trace(Bytes bytes) {
  if (bytes.size() != kElementBytes) {
    return Error{ErrorCode::bad_length, "the compressed value has " + std::to_string(bytes.size()) +
                                            " bytes, not " + std::to_string(kElementBytes)};
  }
  const auto trace = Element::from_big_endian(bytes);
  if (!(trace < Parameters::kP.value))
    return Error{ErrorCode::bad_encoding, "the compressed value is not below the modulus p"};
  if (Element::read(times(ops().trace->power, trace.word, kR.value).data()) != Element{2})
    return Error{ErrorCode::not_in_subgroup, "the compressed value is not in the order-r subgroup"};
  return trace;
}

}  // namespace pairlane::detail::scott
