// Sakai and Kasahara's identity-based encryption, as in section 5 of Scott's "Computing the Tate pairing".
//
// FOR STUDY. It gives about 80 bits of security, and none against chosen ciphertexts: a ciphertext that was
// changed, or is for another key, decrypts to other bytes with no error.
//
// Randomness comes from the operating system; without it a call throws std::system_error. Keys, and what was
// computed from them, are wiped from memory. Encodings have a version, and later releases read them all.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "pairlane/engine.hpp"
#include "pairlane/secret.hpp"

namespace pairlane::ibe {

/// What the authority publishes.
class Parameters {
 public:
  static Result<Parameters> decode(Bytes bytes);
  [[nodiscard]] std::vector<std::uint8_t> encode() const;

  /// An identity is compared byte for byte. The ciphertext is 129 bytes longer than the message.
  [[nodiscard]] std::vector<std::uint8_t> encrypt(std::string_view identity, Bytes message) const;

 private:
  friend class MasterKey;
  Parameters(G2 q, G2 s_q, std::vector<std::uint64_t> g)
      : q_(std::move(q)), s_q_(std::move(s_q)), g_(std::move(g)) {}

  G2 q_, s_q_;
  std::vector<std::uint64_t> g_;
};

/// The key of one identity, with the lines of its Miller loop worked out.
class PrivateKey {
 public:
  static Result<PrivateKey> decode(Bytes bytes);
  [[nodiscard]] SecretBytes encode() const;

  /// The ciphertext's point is validated.
  Result<SecretBytes> decrypt(Bytes ciphertext) const;
  /// One ciphertext in each lane, on the engine's threads and backend. The engine's cache is not used, and no
  /// secret is compared.
  [[nodiscard]] std::vector<Result<SecretBytes>> decrypt(const Engine& engine,
                                                         std::span<const Bytes> ciphertexts) const;

 private:
  friend class MasterKey;
  friend struct detail::Access;
  PrivateKey(detail::SecretWords point, detail::SecretWords lines)
      : point_(std::move(point)), lines_(std::move(lines)) {}

  detail::SecretWords point_, lines_;
};

/// The authority's secret.
class MasterKey {
 public:
  /// The scheme's Setup.
  [[nodiscard]] static MasterKey generate();
  static Result<MasterKey> decode(Bytes bytes);
  [[nodiscard]] SecretBytes encode() const { return encoded_; }

  [[nodiscard]] Parameters parameters() const;
  /// The same identity always gets the same key.
  [[nodiscard]] PrivateKey extract(std::string_view identity) const;

 private:
  explicit MasterKey(SecretBytes encoded) : encoded_(std::move(encoded)) {}

  SecretBytes encoded_;
};

}  // namespace pairlane::ibe
