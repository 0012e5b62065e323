// Groth16 proofs on bn254 and bls12-381, in batches, and the files that snarkjs, gnark and arkworks write.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "pairlane/engine.hpp"

namespace pairlane {

namespace detail {
struct PreparedKey;
}  // namespace detail

namespace groth16 {

/// A key with more public inputs than this is `too_large`.
inline constexpr std::size_t kMaxInputs = 131072;

/// A verification key as encoded points. Nothing in it has been validated.
struct EncodedKey {
  Curve curve;
  Encoding encoding;
  std::vector<std::uint8_t> alpha;               ///< in G1
  std::vector<std::uint8_t> beta, gamma, delta;  ///< in G2
  std::vector<std::vector<std::uint8_t>> ic;     ///< in G1: the constant's point, then one for each input
  /// Anyone can forge proofs for a key in which two of beta, gamma and delta are equal or opposite, as gamma
  /// and delta are in a snarkjs key with no contribution to phase 2. It is `bad_input` unless this is set.
  bool allow_forgeable = false;
};

/// A proof with its public inputs. The points are in its key's encoding.
struct Proof {
  std::vector<std::uint8_t> a, b, c;
  std::vector<std::vector<std::uint8_t>> inputs;  ///< 32 bytes each, big-endian, below r
};

/// A key that is validated and prepared. Copies share it, and any number of threads may use it.
class Key {
 public:
  /// Throws std::invalid_argument for another curve than the two, or an encoding that the curve lacks.
  static Result<Key> prepare(const Engine& engine, const EncodedKey& encoded);

 private:
  friend struct detail::Access;
  explicit Key(std::shared_ptr<const detail::PreparedKey> prepared) : prepared_(std::move(prepared)) {}

  std::shared_ptr<const detail::PreparedKey> prepared_;
};

/// One verdict for each proof, in order.
[[nodiscard]] std::vector<Result<bool>> verify(const Engine& engine, const Key& key,
                                               std::span<const Proof> proofs,
                                               Weights weights = Weights::bits64);

/// snarkjs's is JSON, in UTF-8. The others are binary, compressed or not.
enum class Format : std::uint8_t { snarkjs = 1, gnark = 2, arkworks = 3 };

// These take the contents of files apart. The points are validated later, by Key::prepare and by verify.
// They throw std::invalid_argument for another curve than the two.

/// Only a snarkjs key can do without `curve`. A gnark key that uses commitments is `bad_input`.
Result<EncodedKey> read_key(Format format, Bytes key, std::optional<Curve> curve = {});
Result<Proof> read_proof(Format format, Curve curve, Bytes proof, Bytes public_inputs);

}  // namespace groth16
}  // namespace pairlane
