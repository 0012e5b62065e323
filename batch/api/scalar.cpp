#include "pairlane/scalar.hpp"

#include "batch/points/scalars.hpp"
#include "batch/runtime/random.hpp"
#include "core/base/inverse.hpp"
#include "pairlane/secret.hpp"

namespace pairlane {

using detail::Access;
using detail::scalar_field;

Scalar::Scalar(Curve curve, std::uint64_t value) : curve_(curve), words_{value} { scalar_field(curve); }

Scalar::~Scalar() { detail::wipe(words_.data(), sizeof words_); }

Result<Scalar> Scalar::decode(Curve curve, Bytes bytes) {
  const std::optional<core::Scalar256> value = detail::read_scalar(scalar_field(curve), bytes);
  if (!value) return detail::diagnose_scalar(bytes, "the scalar");
  return Access::scalar(curve, *value);
}

Scalar Scalar::reduce(Curve curve, Bytes bytes) {
  return Access::scalar(curve, detail::reduce_scalar(scalar_field(curve), bytes));
}

// The residue of 384 bits is within 2^-128 of uniform.
Scalar Scalar::random(Curve curve) {
  SecretBytes bytes(48);
  detail::fill_random(bytes);
  return reduce(curve, bytes);
}

std::array<std::uint8_t, 32> Scalar::encode() const { return Access::value(*this).big_endian(); }

bool Scalar::is_zero() const { return Access::value(*this).is_zero(); }

Scalar Scalar::operator+(const Scalar& other) const {
  detail::require_same_curve(curve_, other.curve_);
  return Access::scalar(curve_, scalar_field(curve_).add(Access::value(*this), Access::value(other)));
}

Scalar Scalar::operator-() const {
  return Access::scalar(curve_, scalar_field(curve_).negate(Access::value(*this)));
}

Scalar Scalar::operator*(const Scalar& other) const {
  detail::require_same_curve(curve_, other.curve_);
  return Access::scalar(curve_, scalar_field(curve_).multiply(Access::value(*this), Access::value(other)));
}

Scalar Scalar::inverse() const {
  return Access::scalar(curve_, core::Inverter<4>::invert(scalar_field(curve_), Access::value(*this)));
}

bool Scalar::operator==(const Scalar& other) const {
  return curve_ == other.curve_ && Access::value(*this) == Access::value(other);
}

}  // namespace pairlane
