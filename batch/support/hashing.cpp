#include "batch/support/hashing.hpp"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

namespace pairlane::detail {
namespace {

void require(int status) {
  if (status != 1) throw std::runtime_error("OpenSSL could not compute a hash");
}

// Looking a function up takes several times as long as hashing a block, so it is done once for many hashes.
class Hasher {
 public:
  explicit Hasher(const EVP_MD* function) {
    require(state_ ? EVP_DigestInit_ex(state_.get(), function, nullptr) : 0);
  }

  void absorb(std::span<const Bytes> parts, const Pause& pause = {}) {
    constexpr std::size_t kPiece = 16 * 1024;
    for (Bytes part : parts) {
      for (; pause && part.size() > kPiece; part = part.subspan(kPiece)) {
        require(EVP_DigestUpdate(state_.get(), part.data(), kPiece));
        pause();
      }
      require(EVP_DigestUpdate(state_.get(), part.data(), part.size()));
    }
  }

  // Finishes the hash, and resets the state for the next message.
  Digest digest(std::initializer_list<Bytes> last_parts = {}, const Pause& pause = {}) {
    absorb(last_parts, pause);
    Digest result{};
    require(EVP_DigestFinal_ex(state_.get(), result.data(), nullptr));
    require(EVP_DigestInit_ex(state_.get(), nullptr, nullptr));
    return result;
  }

  void squeeze(std::span<std::uint8_t> out) {
    require(EVP_DigestFinalXOF(state_.get(), out.data(), out.size()));
  }

 private:
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

}  // namespace

std::string shorten_domain(std::string_view domain, const Pause& pause) {
  if (domain.size() <= 255) return std::string(domain);
  return std::string(
      as_text(Hasher(EVP_sha256()).digest({as_bytes("H2C-OVERSIZE-DST-"), as_bytes(domain)}, pause)));
}

Expander::Expander(std::string_view domain) : suffix_(shorten_domain(domain)) {
  if (domain.empty()) throw std::invalid_argument("a hash's domain may not be empty");
  suffix_ += static_cast<char>(suffix_.size());
}

void Expander::expand(Bytes message, std::span<std::uint8_t> out, Bytes prefix, const Pause& pause) const {
  Hasher hasher(EVP_sha256());
  const std::array<std::uint8_t, 3> size{static_cast<std::uint8_t>(out.size() >> 8),
                                         static_cast<std::uint8_t>(out.size()), 0};
  const Digest seed =
      hasher.digest({std::array<std::uint8_t, 64>{}, prefix, message, size, as_bytes(suffix_)}, pause);

  Digest block{};
  for (std::uint8_t number = 1; !out.empty(); ++number) {
    for (std::size_t i = 0; i < block.size(); ++i) block[i] ^= seed[i];
    block = hasher.digest({block, {&number, 1}, as_bytes(suffix_)});
    const std::size_t count = std::min(out.size(), block.size());
    std::copy_n(block.begin(), count, out.begin());
    out = out.subspan(count);
  }
}

Digest sha256(std::span<const Bytes> parts) {
  Hasher hasher(EVP_sha256());
  hasher.absorb(parts);
  return hasher.digest();
}

void shake256(std::initializer_list<Bytes> parts, std::span<std::uint8_t> out) {
  if (out.empty()) return;
  Hasher hasher(EVP_shake256());
  hasher.absorb(parts);
  hasher.squeeze(out);
}

void keep_hashes_at_exit() { require(OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr)); }

void hkdf(Bytes salt, Bytes key, Bytes info, std::span<std::uint8_t> out) {
  const std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)> state(
      EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr), EVP_PKEY_CTX_free);
  require(state && std::in_range<int>(key.size()) ? EVP_PKEY_derive_init(state.get()) : 0);
  require(EVP_PKEY_CTX_set_hkdf_md(state.get(), EVP_sha256()));
  require(EVP_PKEY_CTX_set1_hkdf_salt(state.get(), salt.data(), static_cast<int>(salt.size())));
  require(EVP_PKEY_CTX_set1_hkdf_key(state.get(), key.data(), static_cast<int>(key.size())));
  require(EVP_PKEY_CTX_add1_hkdf_info(state.get(), info.data(), static_cast<int>(info.size())));
  std::size_t size = out.size();
  require(EVP_PKEY_derive(state.get(), out.data(), &size));
}

}  // namespace pairlane::detail
