// Scalars from bytes, and multiples by scalars that may be secret.
#pragma once

#include <endian.h>

#include <cstring>
#include <optional>
#include <string>

#include "batch/runtime/context.hpp"

namespace pairlane::detail {

using core::Scalar256;

inline constexpr size_t kScalarBytes = sizeof(Scalar256);

// As Scalar256's own functions, but a word at a time, for the thousands in a blob.
inline Scalar256 from_big_endian(const std::uint8_t* bytes) {
  std::array<Word, 4> words{};
  std::memcpy(words.data(), bytes, kScalarBytes);
  return {be64toh(words[3]), be64toh(words[2]), be64toh(words[1]), be64toh(words[0])};
}

inline void to_big_endian(const Scalar256& scalar, std::uint8_t* bytes) {
  const std::array words{htobe64(scalar.word[3]), htobe64(scalar.word[2]), htobe64(scalar.word[1]),
                         htobe64(scalar.word[0])};
  std::memcpy(bytes, words.data(), kScalarBytes);
}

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
