// The vocabulary that every layer shares. Enumerators keep their numbers for good; releases add more.
#pragma once

#include <cstdint>
#include <span>

namespace pairlane {

/// Bytes that the caller owns.
using Bytes = std::span<const std::uint8_t>;

enum class Curve : std::uint8_t {
  bn254 = 1,          ///< Ethereum's alt_bn128 (EIP-197)
  bls12_381 = 2,      ///< ZCash, Ethereum consensus, EIP-2537
  eta2_1223 = 3,      ///< BROKEN, for study only: the eta pairing over F(2^1223)
  eta3_509 = 4,       ///< BROKEN, for study only: the eta pairing over F(3^509)
  bn256_naehrig = 5,  ///< Go's x/crypto/bn256
  bn254_beuchat = 6,
  bn254_nogami = 7,  ///< not Ethereum's curve
  bn258_cheung = 8,
  bn646_cheung = 9,
  tate512_scott = 10,  ///< OBSOLETE, at most 80 bits: the Tate pairing of embedding degree 2
};

enum class Group : std::uint8_t { g1 = 1, g2 = 2 };

/// How points are written. GT values have one form, whatever the encoding.
enum class Encoding : std::uint8_t {
  standard = 1,  ///< EIP-197 on bn254; ZCash on bls12-381, where the length says if a point is compressed
  eip2537 = 2,   ///< bls12-381 only
  gnark = 3,     ///< bn254 and bls12-381, compressed or not, as gnark-crypto writes them
  arkworks = 4,  ///< the same, as arkworks does from version 0.4 on
};

enum class Form : std::uint8_t { uncompressed = 1, compressed = 2 };

/// The random weights that fold a batch's equations into one. A false item is called true with a probability
/// below 2^-60 with 64 bits, and 2^-124 with 128; a true item is never called false.
enum class Weights : std::uint8_t {
  bits64 = 1,
  bits128 = 2,
  none = 3,  ///< each item is checked by itself
};

/// Why a job has no answer. A point is tested in this order, from bad_length to not_in_subgroup.
enum class ErrorCode : std::uint8_t {
  bad_length = 1,
  bad_encoding = 2,  ///< a coordinate or a scalar past its modulus, or invalid flag or padding bits
  not_on_curve = 3,
  not_in_subgroup = 4,
  bad_input = 5,  ///< a fault of the job and not of a point's bytes, such as a wrong count
  too_large = 6,  ///< past a documented limit
};

}  // namespace pairlane
