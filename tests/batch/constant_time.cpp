// constant_time [--leak] CURVE:BACKEND... runs the calls that take secrets, with those marked as undefined.
// Under Valgrind's memcheck, a branch or an address that depends on one is then an error (Langley, 2010).
#include <valgrind/memcheck.h>

#include <algorithm>
#include <iostream>

#include "batch/api/names.hpp"
#include "batch/points/points.hpp"
#include "batch/points/sums.hpp"
#include "batch/runtime/route.hpp"
#include "pairlane/pairlane.hpp"

// This takes the place of the library's own, since Valgrind runs ADX but hides it from CPUID.
bool pairlane::core::cpu_has(Feature /*feature*/) { return true; }

namespace pairlane::test {
namespace {

using detail::Access;

template <class Range>
const Range& secret(const Range& range) {
  VALGRIND_MAKE_MEM_UNDEFINED(range.data(), std::span(range).size_bytes());
  return range;  // NOLINT(bugprone-return-const-ref-from-parameter): callers use it within the expression
}

// Shows that the secret went all the way through.
void expect_secret(const char* what, const auto& result) {
  std::vector<std::uint8_t> undefined(result.size());
  if (VALGRIND_GET_VBITS(result.data(), undefined.data(), undefined.size()) != 1)
    throw std::runtime_error("this must run under Valgrind");
  if (std::ranges::count(undefined, 0) > std::ssize(undefined) / 2)
    throw std::logic_error(std::string("no secret reached ") + what);
}

void expect_secret_verdict(const char* what, bool verdict) { expect_secret(what, std::array{verdict}); }

// "auto" passes over a backend that has failed its self-test, which leaves it no other.
void force_backend(Curve curve, std::string_view name) {
  for (const core::Backend& backend : detail::spec_of(curve).backends)
    backend.health = backend.name == name ? core::Health::untested : core::Health::failed;
}

void run_groups(Curve curve) {
  const std::vector<std::uint8_t> scalar{0x12, 0x0f};
  const G1 p = G1::generator(curve).multiply(secret(scalar));
  const G2 q = G2::generator(curve).multiply(secret(scalar));
  expect_secret("a multiple in G1", p.encode());
  expect_secret("a multiple in G2", q.encode());
  secret(Access::words(p));
  secret(Access::words(q));
  for (const Encoding encoding : encodings(curve)) {
    const bool compresses = encoding == Encoding::gnark || encoding == Encoding::arkworks;
    const Form form = compresses ? Form::compressed : Form::uncompressed;
    expect_secret("a sum in G1", (p - p.multiply(scalar)).encode(encoding, form));
    expect_secret("a sum in G2", (q + q).encode(encoding, form));
  }

  const Gt value = pair(p, q);
  expect_secret("a pairing", value.encode());
  const PreparedG1 prepared_p(p);
  const PreparedG2 prepared_q(q);
  const Pair pairs[] = {{p, q}, {prepared_p, prepared_q}};
  expect_secret("a product", product(curve, pairs).value().encode());
  expect_secret("a power in GT", (value.power(scalar) * value.inverse()).encode());
  expect_secret_verdict("check", check(curve, pairs).value());
  expect_secret_verdict("is_one", value.is_one());
  expect_secret_verdict("== in GT", value == value.inverse());
  expect_secret_verdict("is_infinity", p.is_infinity());
  expect_secret_verdict("== of points", q == q + q);
  expect_secret("a sum of many", G1::sum(curve, std::vector(20, p)).encode());
  if (curve != Curve::tate512_scott) return;
  expect_secret("a compressed power", tate::Compressed(value).power(scalar).encode());
  expect_secret("a blinded pairing", tate::pair(p, q, {.points = true, .miller_variable = true}).encode());
}

void run_scalars(Curve curve) {
  const std::vector<std::uint8_t> bytes(48, 0x5a);
  const Scalar a = Scalar::reduce(curve, secret(bytes));
  expect_secret("scalar arithmetic", (a * a + a.inverse() - a).encode());
  expect_secret_verdict("is_zero", a.is_zero());
  expect_secret_verdict("== of scalars", a == -a);
  expect_secret("a split multiple in G1", G1::generator(curve).multiply(a).encode());
  expect_secret("a split multiple in G2", G2::generator(curve).multiply(a).encode());
}

void run_signing(Group keys) {
  const std::vector<std::uint8_t> seed(32, 0x5a);
  const std::vector<std::uint8_t> message{1, 2, 3};
  const bls::SecretKey key = bls::SecretKey::derive(secret(seed), keys).value();
  expect_secret("a secret key", key.encode());
  expect_secret("a public key", key.public_key());
  expect_secret("a signature", key.sign(message));
  expect_secret("a signature under aug", key.sign(message, {.scheme = bls::Scheme::aug}, Form::uncompressed));
  expect_secret("a proof of possession", key.prove_possession());
}

template <Group kGroup>
void run_aggregation() {
  const auto point = Point<kGroup>::generator(Curve::bls12_381);
  secret(Access::words(point));
  expect_secret("an aggregate",
                bls::aggregate(Engine({.threads = 1}), std::vector<bls::SignatureView>(300, point)).value());
}

void run_bls() {
  run_signing(Group::g1);
  run_signing(Group::g2);
  run_aggregation<Group::g1>();
  run_aggregation<Group::g2>();
}

void run_decryption() {
  const ibe::MasterKey master = ibe::MasterKey::generate();
  const ibe::PrivateKey key = master.extract("alice");
  const std::vector<std::uint8_t> ciphertext =
      master.parameters().encrypt("alice", std::vector<std::uint8_t>(16));
  secret(Access::lines(key));
  expect_secret("a message", key.decrypt(ciphertext).value());
  expect_secret("a message in a batch",
                key.decrypt(Engine({.threads = 1}), std::vector<Bytes>(4, ciphertext)).back().value());
}

// The verifiers' multiplication branches on the length of the scalar.
void run_leak(Curve curve) {
  const detail::Context context = detail::Context::single(curve);
  core::Scalar256 scalar{0x120f};
  secret(std::span(scalar.word, 1));
  detail::Arena arena;
  detail::WeightedSums sums(context, Group::g1, arena);
  sums.add(detail::generator(context.curve, Group::g1), scalar);
  sums.close();
  sums.compute_var();
}

}  // namespace
}  // namespace pairlane::test

int main(int argc, char** argv) try {
  bool leaks = false;
  for (const std::string_view argument : std::span(argv + 1, argv + argc)) {
    if (argument == "--leak") {
      leaks = true;
      continue;
    }
    std::cerr << argument << '\n';
    const pairlane::Curve curve = pairlane::parse_curve(argument.substr(0, argument.find(':')));
    pairlane::test::force_backend(curve, argument.substr(argument.find(':') + 1));
    pairlane::test::run_groups(curve);
    if (pairlane::detail::spec_of(curve).scalars != nullptr) pairlane::test::run_scalars(curve);
    if (curve == pairlane::Curve::tate512_scott) pairlane::test::run_decryption();
    if (curve == pairlane::Curve::bls12_381) pairlane::test::run_bls();
    if (leaks) pairlane::test::run_leak(curve);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
