// The rows of Scott's Table 1: IBE decryption, and the private operation of OpenSSL's RSA-1024.
#include <openssl/evp.h>
#include <openssl/rsa.h>

#include <memory>
#include <stdexcept>

#include "bench/micro/timing.hpp"
#include "pairlane/pairlane.hpp"

namespace pairlane::bench {
namespace {

using ByteVector = std::vector<std::uint8_t>;
constexpr Curve kCurve = Curve::tate512_scott;
constexpr std::size_t kBatch = 64;

// As in the paper, these two are the pairing alone, on a point that is trusted.
void time_pairing(benchmark::State& state, G1View key) {
  const G2 point = G2::generator(kCurve);
  const Pair pairs[] = {{key, point}};
  time_items(state, [&] { return product(kCurve, pairs).ok() ? 1 : 0; });
}

void plain_pairing(benchmark::State& state) {
  const G1 key = G1::generator(kCurve);
  time_pairing(state, key);
}

void precomputed_pairing(benchmark::State& state) {
  const PreparedG1 key(G1::generator(kCurve));
  time_pairing(state, key);
}

void decrypt(benchmark::State& state, std::size_t count) {
  const ibe::MasterKey master = ibe::MasterKey::generate();
  const ibe::PrivateKey key = master.extract("alice");
  const ByteVector message(16, 1);
  const ByteVector ciphertext = master.parameters().encrypt("alice", message);
  const std::vector<Bytes> batch(count, ciphertext);
  const Engine engine({.threads = 1});
  time_items(state, [&] {
    if (!std::ranges::equal(key.decrypt(engine, batch).back().value(), message))
      throw std::logic_error("a wrong plaintext");
    return count;
  });
}

// With the Chinese remainder theorem, OpenSSL's own blinding, and no padding.
void rsa(benchmark::State& state) {
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(EVP_RSA_gen(1024), EVP_PKEY_free);
  const std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)> context(
      EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free);
  const auto require = [](int status) {
    if (status <= 0) throw std::runtime_error("OpenSSL's RSA failed");
  };
  require(EVP_PKEY_decrypt_init(context.get()));
  require(EVP_PKEY_CTX_set_rsa_padding(context.get(), RSA_NO_PADDING));
  const ByteVector ciphertext(128, 0x5a);
  ByteVector message(128);
  time_items(state, [&] {
    std::size_t size = message.size();
    require(EVP_PKEY_decrypt(context.get(), message.data(), &size, ciphertext.data(), ciphertext.size()));
    return 1;
  });
}

BENCHMARK(plain_pairing)->Name("decryption/pairing");
BENCHMARK(precomputed_pairing)->Name("decryption/precomputed");
BENCHMARK_CAPTURE(decrypt, one, 1)->Name("decryption/one");
BENCHMARK_CAPTURE(decrypt, batch, kBatch)->Name("decryption/batch");
BENCHMARK(rsa)->Name("decryption/rsa");

}  // namespace
}  // namespace pairlane::bench
