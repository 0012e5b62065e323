// Hashes of any length, from OpenSSL's. They throw std::runtime_error if it fails.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "pairlane/types.hpp"

namespace pairlane::detail {

inline Bytes as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

// RFC 9380's expand_message_xmd with SHA-256, for up to 8,160 bytes. Throws std::invalid_argument unless the
// domain has 1 to 255 bytes.
void expand_message(Bytes message, std::string_view domain, std::span<std::uint8_t> out);

// Of the parts, one after another.
void shake256(std::initializer_list<Bytes> parts, std::span<std::uint8_t> out);

}  // namespace pairlane::detail
