// BLS keys, signatures and proofs of possession on bls12-381, by draft-irtf-cfrg-bls-signature-07.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pairlane/bls.hpp"
#include "pairlane/scalar.hpp"
#include "pairlane/secret.hpp"

namespace pairlane::bls {

/// Its calls run on the calling thread, and are written not to branch on, or index by, the key. They wipe the
/// memory that they used, and the key is wiped when it is destroyed. `keys` is the group of its public key.
class SecretKey {
 public:
  /// From the operating system's randomness. Throws std::system_error if it has none to give.
  [[nodiscard]] static SecretKey generate(Group keys = Group::g1);
  /// The draft's KeyGen, with the salt of its version 4, as in EIP-2333 and blst. The seed has at least 32
  /// secret and random bytes, and `info` at most 1,022.
  static Result<SecretKey> derive(Bytes seed, Group keys = Group::g1, Bytes info = {});
  /// From 32 big-endian bytes, which must be from 1 to r - 1.
  static Result<SecretKey> decode(Bytes bytes, Group keys = Group::g1);

  [[nodiscard]] SecretBytes encode() const;
  [[nodiscard]] Group group() const { return group_; }

  [[nodiscard]] std::vector<std::uint8_t> public_key(Form form = Form::compressed) const;
  /// Throws std::invalid_argument if the suite is on bn254, or has its keys in the other group.
  [[nodiscard]] std::vector<std::uint8_t> sign(Bytes message, const Suite& suite = {},
                                               Form form = Form::compressed) const;
  [[nodiscard]] std::vector<std::uint8_t> prove_possession() const {
    return sign({}, Suite::possession(group_));
  }

 private:
  SecretKey(const Scalar& scalar, Group keys);

  Scalar scalar_;
  Group group_;
};

struct Possession {
  KeyView key;
  SignatureView proof;
};

/// The draft's PopVerify, for each key. A key that passes is safe to use under Scheme::pop.
[[nodiscard]] std::vector<Result<bool>> verify_possession(const Engine& engine,
                                                          std::span<const Possession> proofs,
                                                          Group keys = Group::g1,
                                                          Weights weights = Weights::bits64);

/// The compressed sum of one or more signatures of one group. Those given as bytes are
/// compressed, and are validated. Error::pair counts them.
Result<std::vector<std::uint8_t>> aggregate(const Engine& engine, std::span<const SignatureView> signatures);

}  // namespace pairlane::bls
