#include "batch/hashing.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <string>

namespace pairlane::detail {
namespace {

using Hasher = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;
using Digest = std::array<std::uint8_t, 32>;

void require(int status) {
  if (status != 1) throw std::runtime_error("OpenSSL could not compute a hash");
}

Hasher absorb(const EVP_MD* function, std::initializer_list<Bytes> parts) {
  Hasher hasher(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  require(hasher ? EVP_DigestInit_ex(hasher.get(), function, nullptr) : 0);
  for (const Bytes part : parts) require(EVP_DigestUpdate(hasher.get(), part.data(), part.size()));
  return hasher;
}

Digest sha256(std::initializer_list<Bytes> parts) {
  Digest digest{};
  require(EVP_DigestFinal_ex(absorb(EVP_sha256(), parts).get(), digest.data(), nullptr));
  return digest;
}

}  // namespace

void expand_message(Bytes message, std::string_view domain, std::span<std::uint8_t> out) {
  if (domain.empty() || domain.size() > 255)
    throw std::invalid_argument("a hash's domain has 1 to 255 bytes, not " + std::to_string(domain.size()));
  using Byte = std::array<std::uint8_t, 1>;
  const Byte domain_size{static_cast<std::uint8_t>(domain.size())};
  const std::array<std::uint8_t, 3> size{static_cast<std::uint8_t>(out.size() >> 8),
                                         static_cast<std::uint8_t>(out.size()), 0};
  const Digest seed = sha256({std::array<std::uint8_t, 64>{}, message, size, as_bytes(domain), domain_size});

  Digest block{};
  for (std::uint8_t number = 1; !out.empty(); ++number) {
    for (std::size_t i = 0; i < block.size(); ++i) block[i] ^= seed[i];
    block = sha256({block, Byte{number}, as_bytes(domain), domain_size});
    const std::size_t count = std::min(out.size(), block.size());
    std::copy_n(block.begin(), count, out.begin());
    out = out.subspan(count);
  }
}

void shake256(std::initializer_list<Bytes> parts, std::span<std::uint8_t> out) {
  if (!out.empty()) require(EVP_DigestFinalXOF(absorb(EVP_shake256(), parts).get(), out.data(), out.size()));
}

}  // namespace pairlane::detail
