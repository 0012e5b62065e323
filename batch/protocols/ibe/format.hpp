// How keys and parameters are stored: "PLIBE", a letter for the kind, a version, and a body of fixed size.
// docs/ibe.md has the layouts.
#pragma once

#include <initializer_list>

#include "pairlane/result.hpp"
#include "pairlane/secret.hpp"

namespace pairlane::detail {

struct IbeFormat {
  char letter;
  const char* name;
  std::size_t body_bytes;

  [[nodiscard]] SecretBytes wrap(std::initializer_list<Bytes> body) const;
  // Checks the header and the length, and returns the body.
  Result<Bytes> unwrap(Bytes stored) const;
};

inline constexpr std::uint8_t kIbeVersion = 1;
inline constexpr IbeFormat kMasterKeyFormat{'M', "a master key", 3 * 20};
inline constexpr IbeFormat kParametersFormat{'P', "public parameters", 2 * 128 + 64};
inline constexpr IbeFormat kPrivateKeyFormat{'K', "a private key", 128};

}  // namespace pairlane::detail
