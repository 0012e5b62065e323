// Scalars from bytes, and multiples by scalars that may be secret.
#pragma once

#include <optional>
#include <string>

#include "batch/runtime/context.hpp"

namespace pairlane::detail {

using core::Scalar256;

inline constexpr size_t kScalarBytes = sizeof(Scalar256);

// Throws std::invalid_argument for a curve that has no CurveSpec::scalars.
const core::ScalarField& scalar_field(Curve curve);

// Returns nothing unless the bytes are a 32-byte big-endian number below r.
std::optional<Scalar256> read_scalar(const core::ScalarField& field, Bytes bytes);
// Explains why read_scalar() rejected the bytes. `subject` names them, as in "public input 2".
Error diagnose_scalar(Bytes bytes, const std::string& subject);

// These take a big-endian integer of any length, and their time depends only on that length.
Scalar256 reduce_scalar(const core::ScalarField& field, Bytes bytes);
std::vector<Word> multiple_of(const Context& context, PointRef point, Bytes scalar);

}  // namespace pairlane::detail
