// What Scott's "Computing the Tate pairing" adds on Curve::tate512_scott, which gives at most 80 bits of
// security. A point or a value of another curve throws std::invalid_argument.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "pairlane/engine.hpp"

namespace pairlane::tate {

/// A value of GT in half the space: twice its real part. A value and its inverse have the same, so these have
/// powers but no product.
class Compressed {
 public:
  explicit Compressed(const Gt& value);
  /// Checks the length, the range and the subgroup.
  static Result<Compressed> decode(Bytes bytes);

  [[nodiscard]] std::vector<std::uint8_t> encode() const;
  /// By the Lucas ladder. The exponent is a big-endian integer; the time taken depends on its length.
  [[nodiscard]] Compressed power(Bytes exponent) const;
  [[nodiscard]] bool operator==(const Compressed& other) const;

 private:
  explicit Compressed(std::vector<std::uint64_t> words) : words_(std::move(words)) {}

  std::vector<std::uint64_t> words_;
};

/// The countermeasures against power analysis of section 3.1. Neither changes the value.
struct Blinding {
  /// Computes e(sP, tQ)^(1/st) for random s and t.
  bool points = false;
  /// Starts the Miller variable from a random element of Fp.
  bool miller_variable = false;
};

/// A single call. Throws std::system_error if the operating system gives no randomness.
[[nodiscard]] Gt pair(const G1& p, const G2& q, Blinding blinding);

/// Maps the message to a point S of the twist, and multiplies it by the cofactor c. `domain`, of one or more
/// bytes, keeps one protocol's hashes apart from another's.
[[nodiscard]] G2 hash_to_g2(Bytes message, std::string_view domain);

/// e(p, hash_to_g2(message, domain)) for each message. It computes e(cP, S), so that one multiplication by
/// the cofactor serves them all (section 4.4). As with any call of an engine, `p` is taken to be public.
[[nodiscard]] std::vector<Gt> pair_with_hashes(const Engine& engine, const G1& p,
                                               std::span<const Bytes> messages, std::string_view domain);

}  // namespace pairlane::tate
