// BLS signatures on bls12-381, in batches: Verify, AggregateVerify and FastAggregateVerify of
// draft-irtf-cfrg-bls-signature, with the keys in G1 or in G2. As in job.hpp, these types own no bytes.
#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "pairlane/engine.hpp"

namespace pairlane::bls {

/// A compressed point, which the call validates: 48 bytes for G1, or 96 for G2. Or a point that was validated
/// before, as by Engine::decode_g1.
class KeyView {
 public:
  KeyView(const std::convertible_to<Bytes> auto& compressed) : point_(Bytes(compressed)) {}
  KeyView(const G1& point) : point_(&point) {}
  KeyView(const G2& point) : point_(&point) {}
  KeyView(const detail::OwnerOf<Bytes> auto&&) = delete;
  KeyView(const G1&&) = delete;
  KeyView(const G2&&) = delete;

 private:
  friend struct detail::Access;
  std::variant<Bytes, const G1*, const G2*> point_;
};

/// A message and the keys that signed it. Several keys are summed, which is safe only if each has a proof of
/// possession; so is a message that recurs in an item.
struct Signed {
  std::vector<KeyView> keys;
  BytesView message;
};

/// A compressed signature, in the other group than the keys, and what it covers: up to kMaxPairsPerJob keys.
struct Item {
  Item(KeyView key, BytesView message, BytesView compressed) : parts{{{key}, message}}, signature(compressed) {}
  Item(std::vector<Signed> aggregated, BytesView compressed)
      : parts(std::move(aggregated)), signature(compressed) {}

  std::vector<Signed> parts;
  BytesView signature;
};

/// One verdict for each item, in order. An empty `dst` means that of the proof-of-possession suite.
/// A key that is infinity, or keys that sum to it, are `bad_input`. A signature that is infinity is no error:
/// it is false unless the parts cancel.
[[nodiscard]] std::vector<Result<bool>> verify(const Engine& engine, std::span<const Item> items,
                                               std::string_view dst = {}, Weights weights = Weights::bits64);

/// RFC 9380's suites BLS12381G1_XMD:SHA-256_SSWU_RO_ and BLS12381G2_XMD:SHA-256_SSWU_RO_, for public
/// messages. They throw std::invalid_argument for an empty `dst`.
[[nodiscard]] std::vector<G1> hash_to_g1(const Engine& engine, std::span<const Bytes> messages,
                                         std::string_view dst);
[[nodiscard]] std::vector<G2> hash_to_g2(const Engine& engine, std::span<const Bytes> messages,
                                         std::string_view dst);

}  // namespace pairlane::bls
