// Signatures, proofs, openings and checks of any number, made from known logarithms, with chosen ones false.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>

#include "batch/protocols/bls/bls.hpp"
#include "batch/protocols/groth16/groth16.hpp"
#include "batch/protocols/table.hpp"

namespace pairlane::test {

// `check` has two pairs that share nothing. In `check-shared`, all jobs have one G2 point in common.
// `groth16-commitment` is on bn254, with one commitment that covers the first of two inputs.
inline constexpr std::array kWorkloads = {"bls",
                                          "bls-same-message",
                                          "bls-same-key",
                                          "bls-keys-in-g2",
                                          "groth16-bn254",
                                          "groth16-bls12-381",
                                          "kzg",
                                          "check",
                                          "check-shared",
                                          "bls-bn254",
                                          "bls-bn254-same-key",
                                          "groth16-commitment"};

struct Samples {
  using Token = std::vector<std::uint8_t>;
  using Row = std::vector<Token>;

  // Item k is off by offset(k) times a generator. So it is true for 0, and +1 and -1 cancel in a plain sum.
  Samples(std::string name, std::size_t count, const std::function<int(std::size_t)>& offset);

  [[nodiscard]] bls::Suite suite() const { return {.curve = curve}; }
  [[nodiscard]] groth16::EncodedKey key() const;
  [[nodiscard]] static std::vector<bls::Item> signatures(std::span<const Row> some);
  [[nodiscard]] static std::vector<groth16::Proof> proofs(std::span<const Row> some);
  [[nodiscard]] static std::vector<kzg::Opening> openings(std::span<const Row> some);
  // Under a key or a setup that was prepared before.
  [[nodiscard]] std::vector<Result<bool>> verify(const detail::Context& context, std::span<const Row> some,
                                                 Weights weights) const;

  std::string workload;
  Curve curve;
  Row head;  // alpha, beta, gamma, delta, IC, and any G and GSigmaNeg; or [tau]G2
  // KEY MESSAGE SIGNATURE; A B C X1 X2 [COMMITMENT POK]; COMMITMENT Z Y PROOF; or G1 G2 G1 G2.
  std::vector<Row> rows;

 private:
  std::optional<groth16::Key> prepared_key_;
  std::optional<detail::PreparedProtocol> prepared_setup_;
};

}  // namespace pairlane::test
