// Groth16's keys, in each form: every tool's JSON, binary with and without commitments, and hex.
#include <algorithm>
#include <tuple>

#include "batch/support/hex.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace pairlane::test {
namespace {

bool are_equal(const groth16::EncodedKey& a, const groth16::EncodedKey& b) {
  const auto points = [](const auto& key) {
    return std::tie(key.curve, key.alpha, key.beta, key.gamma, key.delta, key.ic);
  };
  const auto fields = [](const auto& key) { return std::tie(key.committed, key.g, key.g_sigma_neg); };
  return points(a) == points(b) &&
         std::ranges::equal(a.commitment_keys, b.commitment_keys, {}, fields, fields);
}

}  // namespace

void fuzz(Choices input) {
  using groth16::Format;
  static const Engine engine({.threads = 1});
  const Format format = input.one_of(std::array{Format::snarkjs, Format::gnark, Format::arkworks});
  const Curve curve = input.one_of(std::array{Curve::bn254, Curve::bls12_381});
  const Result<groth16::EncodedKey> key = groth16::read_key(format, input.rest(), curve);
  if (!key.ok()) return;
  require(key.value().curve == curve, "a key is on the curve that was asked for");
  if (format != Format::snarkjs && std::ranges::count(input.rest(), 0) > 0) {
    std::string hex;
    append_hex(hex, input.rest());
    const Result<groth16::EncodedKey> again = groth16::read_key(format, as_bytes(hex), curve);
    require(again.ok() && are_equal(again.value(), key.value()), "a binary key is the same in hex");
  }
  if (groth16::Key::prepare(engine, key.value()).ok())
    require(key.value().ic.size() > key.value().commitment_keys.size(), "each commitment has an IC point");
}

}  // namespace pairlane::test
