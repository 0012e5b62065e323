// The C++ examples of the manual of 0.1, each with its inputs and a check of what it does not print.
// Usage: PROGRAM "PAGE N" [ADDRESS]
#include <algorithm>
#include <iostream>
#include <map>
#include <pairlane/client.hpp>
#include <pairlane/pairlane.hpp>
#include <stdexcept>

#include "tests/support/vectors.hpp"

#define REQUIRE(condition) \
  if (!(condition)) throw std::runtime_error("this does not hold: " #condition)

namespace {

using Blob = pairlane::test::Blob;
using Verdicts = std::vector<pairlane::Result<bool>>;

std::string test_daemon;  // in place of each address in an example

Blob snarkjs_file(const std::string& kind) {
  return pairlane::test::read_bytes(pairlane::test::vector_path("groth16/snarkjs-bn254." + kind + ".json"));
}

void readme() {
#include <pairlane/pairlane.hpp>

  const pairlane::Engine engine;  // every core; make one and share it

  std::vector<std::uint8_t> good(192), bad(192);  // the calldata of one pair, both points at infinity
  bad[63] = 1;
  const std::vector jobs{pairlane::Job::packed(good), pairlane::Job::packed(bad)};

  for (const auto& verdict : engine.check(pairlane::Curve::bn254, jobs)) {
    if (!verdict.ok())
      std::cout << verdict.error().message << '\n';
    else
      std::cout << (verdict.value() ? "true" : "false") << '\n';
  }
}

void library() {
  using namespace pairlane;
  const Engine engine({.threads = 4});

  // e(7P, Q) e(-P, 7Q) = 1
  const G1 p = G1::generator(Curve::bls12_381), ap = p.multiply(7), minus_p = -p;
  const G2 q = G2::generator(Curve::bls12_381), aq = q.multiply(7);
  const std::vector<Pair> pairs = {{ap, q}, {minus_p, aq}};
  const std::vector<Job> jobs = {pairs};
  const bool holds = engine.check(Curve::bls12_381, jobs)[0].value_or(false);  // true
  REQUIRE(holds);
}

void signatures() {
  using namespace pairlane;
  const Engine engine;
  const Blob message{1, 2, 3};
  const G2 hash =
      bls::hash_to_g2(engine, std::vector<Bytes>{message}, "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_")[0];
  const auto times = [](const auto& point, std::uint64_t secret) {
    return point.multiply(secret).encode(Encoding::standard, Form::compressed);
  };
  const G1 generator = G1::generator(Curve::bls12_381);
  const Blob key = times(generator, 2), first_key = times(generator, 3), second_key = times(generator, 4);
  const Blob signature = times(hash, 2), summed_signature = times(hash, 3 + 4);
  std::vector<bls::Item> items;
  items.emplace_back(key, message, signature);
  items.push_back({{{.keys = {first_key, second_key}, .message = message}}, summed_signature});
  const std::vector<Result<bool>> verdicts = bls::verify(engine, items);
  REQUIRE(verdicts == Verdicts(2, true));
}

void proofs_of_snarkjs() {
  using namespace pairlane;
  const Engine engine;
  const Blob key_json = snarkjs_file("key"), proof_json = snarkjs_file("proof"),
             public_json = snarkjs_file("public");
  const auto encoded = groth16::read_key(groth16::Format::snarkjs, key_json).value();
  const groth16::Key key = groth16::Key::prepare(engine, encoded).value();  // keep it

  const std::vector proofs{
      groth16::read_proof(groth16::Format::snarkjs, encoded.curve, proof_json, public_json).value()};
  const std::vector<Result<bool>> verdicts = groth16::verify(engine, key, proofs);
  REQUIRE(verdicts == Verdicts(1, true));
}

void openings_of_ethereum() {
  using namespace pairlane;
  const Engine engine;
  const auto tokens = test::read_answers("kzg/openings.txt").at(12).points;  // a true one, with no infinity
  const Blob &commitment = tokens.at(0), &z = tokens.at(1), &y = tokens.at(2), &proof = tokens.at(3);
  const std::vector<kzg::Opening> openings{{.commitment = commitment, .z = z, .y = y, .proof = proof}};
  const std::vector<Result<bool>> verdicts = kzg::verify(engine, openings);
  REQUIRE(verdicts == Verdicts(1, true));
}

void encryption() {
  const Blob message{0x00, 0xc0, 0xff, 0xee};
  const auto master = pairlane::ibe::MasterKey::generate();
  const auto ciphertext = master.parameters().encrypt("alice", message);
  const auto opened = master.extract("alice").decrypt(ciphertext);  // or decrypt(engine, ciphertexts)
  REQUIRE(std::ranges::equal(opened.value(), message));
}

void remote_check() {
  const auto p = pairlane::G1::generator(pairlane::Curve::bn254);
  const auto q = pairlane::G2::generator(pairlane::Curve::bn254);
  const std::vector<pairlane::Pair> pairs{{p, q}};
  const std::vector<pairlane::Job> jobs{{}, pairs};
#include <pairlane/client.hpp>

  const pairlane::Client client(
      {.servers = {test_daemon, test_daemon},
       .tls = pairlane::TlsOptions{.ca_file = "authority.crt", .server_name = "pairlane.example"},
       .timeout = std::chrono::seconds(2)});
  const auto verdicts = client.check(pairlane::Curve::bn254, jobs);  // or throws pairlane::CallError
  REQUIRE((verdicts == Verdicts{true, false}));
}

}  // namespace

int main(int argc, char** argv) try {
  const std::map<std::string, void (*)()> examples{
      {"README.md 1", readme},
      {"library.md 1", library},
      {"verify.md 1", signatures},
      {"verify.md 2", proofs_of_snarkjs},
      {"verify.md 3", openings_of_ethereum},
      {"ibe.md 1", encryption},
      {"grpc.md 1", remote_check},
  };
  if (argc < 2 || !examples.contains(argv[1]))
    throw std::runtime_error("nothing runs this block: give it a place in tests/docs/examples.cpp.in");
  if (argc > 2) test_daemon = argv[2];
  examples.at(argv[1])();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
