// Groth16 proofs on bn254 and bls12-381, in batches, and the files of the tools that make them.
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

/// The same for gnark's commitments.
inline constexpr std::size_t kMaxCommitments = 64;

/// How gnark's prover hashed a commitment to a scalar. No file says which.
enum class Hash : std::uint8_t {
  rfc9380 = 0,    ///< gnark's default
  sha256 = 1,     ///< the digest, modulo r
  keccak256 = 2,  ///< the same, which gnark uses for Solidity
};

/// A key has one for each Pedersen commitment of a gnark circuit.
struct CommitmentKey {
  /// What is hashed after the commitment: public inputs, counted from 1, and then the earlier commitments.
  std::vector<std::uint32_t> committed;
  std::vector<std::uint8_t> g, g_sigma_neg;  ///< in G2. Every commitment has the same G
};

/// A verification key as encoded points. Nothing in it has been validated.
struct EncodedKey {
  Curve curve;
  Encoding encoding;
  std::vector<std::uint8_t> alpha;               ///< in G1
  std::vector<std::uint8_t> beta, gamma, delta;  ///< in G2
  std::vector<std::vector<std::uint8_t>>
      ic;  ///< in G1: a point for the constant, each input and each commitment
  /// Anyone can forge proofs for a key in which two of beta, gamma and delta are equal or opposite, as gamma
  /// and delta are in a snarkjs key with no contribution to phase 2. It is `bad_input` unless this is set.
  bool allow_forgeable = false;
  std::vector<CommitmentKey> commitment_keys = {};
  Hash hash = Hash::rfc9380;
};

/// A proof with its public inputs. The points are in its key's encoding.
struct Proof {
  std::vector<std::uint8_t> a, b, c;
  std::vector<std::vector<std::uint8_t>> inputs;            ///< 32 bytes each, big-endian, below r
  std::vector<std::vector<std::uint8_t>> commitments = {};  ///< in G1
  std::vector<std::uint8_t> commitment_pok =
      {};  ///< their proof of knowledge, in G1; empty if there are none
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

/// `snarkjs` stands for all text whose structure tells its tool: the JSON of snarkjs, ZoKrates or gnark, and
/// Solidity calldata, in UTF-8. The other two are those tools' own files. A binary one may be saved as hex.
enum class Format : std::uint8_t { snarkjs = 1, gnark = 2, arkworks = 3 };

// These take the contents of files apart. The points are validated later, by Key::prepare and by verify.
// They throw std::invalid_argument for another curve than the two.

/// Only a key that names its curve can do without `curve`.
Result<EncodedKey> read_key(Format format, Bytes key, std::optional<Curve> curve = {});
/// Any inputs that the proof's file holds are ignored.
Result<Proof> read_proof(Format format, Curve curve, Bytes proof, Bytes public_inputs);
/// From one file that holds a proof and its inputs. Whoever sent it chose those, so see that Proof::inputs is
/// the statement that you want proved.
Result<Proof> read_job(Format format, Curve curve, Bytes job);

}  // namespace groth16
}  // namespace pairlane
