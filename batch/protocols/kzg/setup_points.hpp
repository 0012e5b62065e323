// The points of a trusted setup, as bytes that nothing has validated.
#pragma once

#include "batch/support/bytes.hpp"
#include "pairlane/result.hpp"

namespace pairlane::detail {

inline constexpr std::size_t kSetupG1Points = 4096;
inline constexpr std::size_t kSetupG2Points = 65;
inline constexpr std::size_t kG1Bytes = 48;
inline constexpr std::size_t kG2Bytes = 96;

// Each list is compressed points, one after another, in the order of the files.
struct SetupPoints {
  ByteVector g1_lagrange, g2_monomial;
  ByteVector g1_monomial;  // empty in files from before EIP-7594

  static const SetupPoints& ethereum();
  // From a trusted_setup.txt, or the specification's JSON.
  static Result<SetupPoints> parse(Bytes content);
  // Whether it starts with a brace or with two counts, or has the right counts further on.
  static bool looks_like_one(Bytes content);

  [[nodiscard]] bool is_ethereum() const;
};

}  // namespace pairlane::detail
