#include "batch/points/scalars.hpp"

#include "batch/points/points.hpp"
#include "batch/runtime/scratch.hpp"
#include "batch/support/text.hpp"

namespace pairlane::detail {

const core::ScalarField& scalar_field(Curve curve) {
  const CurveSpec& spec = spec_of(curve);
  if (spec.scalars != nullptr) return *spec.scalars;
  throw std::invalid_argument("scalars and their sums are on bn254 and bls12-381, not on " +
                              std::string(spec.name));
}

std::optional<Scalar256> read_scalar(const core::ScalarField& field, Bytes bytes) {
  if (bytes.size() != kScalarBytes) return {};
  const Scalar256 scalar = from_big_endian(bytes.data());
  return scalar < field.value ? std::optional(scalar) : std::nullopt;
}

Error diagnose_scalar(Bytes bytes, const std::string& subject) {
  if (bytes.size() == kScalarBytes)
    return {ErrorCode::bad_encoding, subject + " is not below the group order r"};
  return {ErrorCode::bad_length,
          subject + " has " + counted(bytes.size(), "byte") + ", not " + std::to_string(kScalarBytes)};
}

// Horner's rule, in digits that are too short to reach r.
Scalar256 reduce_scalar(const core::ScalarField& field, Bytes bytes) {
  constexpr size_t kDigitBytes = kScalarBytes - 1;
  constexpr Scalar256 kBase = Scalar256::power(256, kDigitBytes);
  Scalar256 residue = Scalar256::from_big_endian(bytes.first(bytes.size() % kDigitBytes));
  for (size_t at = bytes.size() % kDigitBytes; at < bytes.size(); at += kDigitBytes) {
    residue =
        field.add(field.multiply(residue, kBase), Scalar256::from_big_endian(bytes.subspan(at, kDigitBytes)));
  }
  return residue;
}

std::vector<Word> multiple_of(const Context& context, PointRef point, Bytes scalar) {
  const PairingOps& ops = *context.route.single(effort_in(point.group)).ops;
  const std::span<const Word> base = words_of(context.curve, point);
  const core::ScalarField* const field = context.curve.scalars;
  if (field == nullptr) return multiplied(ops.of(point.group).multiply, base, scalar);

  core::WeightedPoint term{point.words, {}};
  if (scalar.size() < sizeof(term.scalar.part[0])) {
    for (const std::uint8_t byte : scalar) term.scalar.part[0] = term.scalar.part[0] << 8 | byte;
    term.scalar.bits[0] = static_cast<std::uint8_t>(8 * scalar.size() + 1);
  } else {
    term.scalar = field->of(point.group).split(reduce_scalar(*field, scalar));
  }
  std::vector<Word> result(base.size());
  const core::WeightedSum sum{{&term, 1}, result.data()};
  ops.of(point.group).multi_scalar->sum_multiples({&sum, 1}, scratch_for(ops));
  return result;
}

}  // namespace pairlane::detail
