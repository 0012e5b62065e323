// BLS signatures in batches: Verify, AggregateVerify and FastAggregateVerify of
// draft-irtf-cfrg-bls-signature-07, on bls12-381 and bn254. As in job.hpp, items own no bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "pairlane/engine.hpp"

namespace pairlane::detail {
class KeyStore;
struct StoredKey {
  const KeyStore* store;
  std::size_t index;
};
}  // namespace pairlane::detail

namespace pairlane::bls {
class SignatureView;
}  // namespace pairlane::bls

template <>  // NOLINTNEXTLINE(readability-identifier-naming): the name is the standard's
inline constexpr bool std::ranges::enable_borrowed_range<pairlane::bls::SignatureView> = true;

namespace pairlane::bls {

/// The draft's defences against a rogue key, which is one chosen to cancel the keys of others.
enum class Scheme : std::uint8_t {
  basic = 1,  ///< the messages of an item must differ
  aug = 2,    ///< each message is hashed with its key before it
  pop = 3,    ///< the caller has verified a proof of possession for each key; only this scheme sums keys
};

/// How a message becomes a point. bls12-381 has only the first.
enum class Hash : std::uint8_t {
  sha256 = 1,     ///< by RFC 9380, with SHA-256
  keccak256 = 2,  ///< by RFC 9380, with Ethereum's Keccak-256
  none = 3,       ///< it is an encoded point of G1, which the caller has hashed it to
};

/// The rules that a batch is verified by. The default is the proof-of-possession suite, as in Ethereum.
struct Suite {
  /// The domain separation tag. Empty means the scheme's standard one.
  std::string dst = {};
  /// By default the one that the tag's end names: basic for _NUL_, aug for _AUG_, and otherwise pop.
  std::optional<Scheme> scheme = {};
  /// The group of every key. By default that of each item's first.
  std::optional<Group> keys = {};
  /// Takes signatures in either form. The draft's are compressed, so that each has only one encoding.
  bool uncompressed_signatures = false;
  /// On bn254 the keys are in G2, points may have either form, and there is no scheme aug.
  Curve curve = Curve::bls12_381;
  /// Of the points. Only on bn254 does it matter.
  Encoding encoding = Encoding::standard;
  /// By default SHA-256, or on bn254 Keccak-256 if the tag has XMD:KECCAK-256 in it.
  std::optional<Hash> hash = {};

  /// The suite in which a key's proof of possession is its signature of the empty message.
  [[nodiscard]] static Suite possession(Group keys = Group::g1);
};

/// Bytes, which the call validates. On bls12-381 they are compressed: 48 for G1, or 96 for G2. Or a point
/// that was validated before, as by Engine::decode_g1 or a KeyTable.
class KeyView {
 public:
  KeyView(const std::convertible_to<Bytes> auto& encoded) : point_(Bytes(encoded)) {}
  KeyView(const G1& point) : point_(&point) {}
  KeyView(const G2& point) : point_(&point) {}
  KeyView(const detail::OwnerOf<Bytes> auto&&) = delete;
  KeyView(const G1&&) = delete;
  KeyView(const G2&&) = delete;

 private:
  friend struct detail::Access;
  friend class KeyTable;
  friend class SignatureView;
  explicit KeyView(detail::StoredKey key) : point_(key) {}
  explicit KeyView(detail::ValidPoint point) : point_(point) {}

  std::variant<Bytes, const G1*, const G2*, detail::StoredKey, detail::ValidPoint> point_;
};

/// Bytes, which the call validates, or a point that was validated before. A point has no bytes.
class SignatureView : public BytesView {
 public:
  using BytesView::BytesView;
  SignatureView(BytesView encoded) : BytesView(encoded) {}
  SignatureView(const G1& point) : point_(point) {}
  SignatureView(const G2& point) : point_(point) {}
  SignatureView(const G1&&) = delete;
  SignatureView(const G2&&) = delete;

 private:
  friend struct detail::Access;
  explicit SignatureView(detail::ValidPoint point) : point_(KeyView(point)) {}

  std::optional<KeyView> point_;
};

/// A message and the keys that signed it. Several keys are summed under pop, and are `bad_input` otherwise.
struct Signed {
  std::vector<KeyView> keys;
  BytesView message;
};

/// A signature, in the other group than the keys, and what it covers: up to kMaxPairsPerJob keys.
struct Item {
  Item(KeyView key, BytesView message, SignatureView single) : parts{{{key}, message}}, signature(single) {}
  Item(std::vector<Signed> aggregated, SignatureView aggregate)
      : parts(std::move(aggregated)), signature(aggregate) {}

  std::vector<Signed> parts;
  SignatureView signature;
};

/// One verdict for each item, in order. A key that is infinity is `bad_input`, as are the keys of one message
/// if they sum to it. A signature that is infinity is false.
[[nodiscard]] std::vector<Result<bool>> verify(const Engine& engine, const Suite& suite,
                                               std::span<const Item> items,
                                               Weights weights = Weights::bits64);
/// The same, in the suite that the tag names.
[[nodiscard]] std::vector<Result<bool>> verify(const Engine& engine, std::span<const Item> items,
                                               std::string_view dst = {}, Weights weights = Weights::bits64);

/// RFC 9380's suites BLS12381G1_XMD:SHA-256_SSWU_RO_ and BLS12381G2_XMD:SHA-256_SSWU_RO_, for public
/// messages. They throw std::invalid_argument for an empty `dst`.
[[nodiscard]] std::vector<G1> hash_to_g1(const Engine& engine, std::span<const Bytes> messages,
                                         std::string_view dst);
[[nodiscard]] std::vector<G2> hash_to_g2(const Engine& engine, std::span<const Bytes> messages,
                                         std::string_view dst);

}  // namespace pairlane::bls
