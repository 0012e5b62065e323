// KZG point openings on bls12-381, in batches: verify_kzg_proof of EIP-4844.
#pragma once

#include <span>
#include <vector>

#include "pairlane/engine.hpp"

namespace pairlane::kzg {

/// The claim that the committed polynomial has the value y at z. As in job.hpp, it owns no bytes.
struct Opening {
  BytesView commitment;  ///< a compressed point of G1, which may be infinity
  BytesView z, y;        ///< 32 bytes each, big-endian, below r
  BytesView proof;       ///< as the commitment
};

/// [tau]G2 of Ethereum's ceremony, compressed.
[[nodiscard]] Bytes ethereum_setup();

/// One verdict for each opening, in order. `setup` is [tau]G2; a PreparedG2 spares each call preparing it.
/// Throws std::invalid_argument if it is not a point of G2, or if it shows tau to be 0, 1 or -1.
[[nodiscard]] std::vector<Result<bool>> verify(const Engine& engine, std::span<const Opening> openings,
                                               G2View setup = ethereum_setup(),
                                               Weights weights = Weights::bits64);

}  // namespace pairlane::kzg
