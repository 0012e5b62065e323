// Hashes of any length. They throw std::runtime_error if OpenSSL fails.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "batch/support/bytes.hpp"

namespace pairlane::detail {

using Digest = std::array<std::uint8_t, 32>;

// If it is set, a long hash calls it after every 16 KiB.
using Pause = std::function<void()>;

enum class HashFunction : std::uint8_t { sha256, keccak256 };

// Gives the tag that RFC 9380 (section 5.3.3) uses in place of one of over 255 bytes, or else the same.
std::string shorten_domain(std::string_view domain, HashFunction function, const Pause& pause = {});

// RFC 9380's expand_message_xmd, for up to 8,160 bytes.
class Expander {
 public:
  // Throws std::invalid_argument if the domain is empty.
  explicit Expander(std::string_view domain, HashFunction function = HashFunction::sha256);

  // Fills `out` with the expansion of `prefix` followed by `message`.
  void expand(Bytes message, std::span<std::uint8_t> out, Bytes prefix = {}, const Pause& pause = {}) const;

 private:
  HashFunction function_;
  std::string suffix_;  // the RFC's DST_prime
};

// These hash the concatenation of `parts`.
Digest digest_by(HashFunction function, std::span<const Bytes> parts, const Pause& pause = {});
inline Digest sha256(std::span<const Bytes> parts) { return digest_by(HashFunction::sha256, parts); }
void shake256(std::initializer_list<Bytes> parts, std::span<std::uint8_t> out);

// For threads that may still hash while the process exits. If OpenSSL is in use already, it does nothing,
// but then OpenSSL's cleanup comes after the destructor of any static object that is made later.
void keep_hashes_at_exit();

// RFC 5869's HKDF with SHA-256.
inline constexpr std::size_t kMaxHkdfInfo = 1024;  // OpenSSL's limit
void hkdf(Bytes salt, Bytes key, Bytes info, std::span<std::uint8_t> out);

}  // namespace pairlane::detail
