#include "batch/support/hashing.hpp"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>
#include <variant>

#include "batch/support/keccak.hpp"

namespace pairlane::detail {
namespace {

void require(int status) {
  if (status != 1) throw std::runtime_error("OpenSSL could not compute a hash");
}

// Looking a function up takes several times as long as hashing a block, so it is done once for many hashes.
class OpenSslHash {
 public:
  explicit OpenSslHash(const EVP_MD* function) {
    require(state_ ? EVP_DigestInit_ex(state_.get(), function, nullptr) : 0);
  }

  void update(Bytes bytes) { require(EVP_DigestUpdate(state_.get(), bytes.data(), bytes.size())); }

  // Resets the state for the next message.
  Digest finish() {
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

class Hasher {
 public:
  explicit Hasher(HashFunction function) {
    if (function == HashFunction::sha256) state_.emplace<OpenSslHash>(EVP_sha256());
  }

  [[nodiscard]] std::size_t block_bytes() const {
    return std::holds_alternative<Keccak256>(state_) ? Keccak256::kBlockBytes : 64;
  }

  Digest digest(std::span<const Bytes> parts, const Pause& pause = {}) {
    constexpr std::size_t kPiece = 16 * 1024;
    return std::visit(
        [&](auto& state) {
          for (Bytes part : parts) {
            for (; pause && part.size() > kPiece; part = part.subspan(kPiece)) {
              state.update(part.first(kPiece));
              pause();
            }
            state.update(part);
          }
          return state.finish();
        },
        state_);
  }

 private:
  std::variant<Keccak256, OpenSslHash> state_;
};

}  // namespace

std::string shorten_domain(std::string_view domain, HashFunction function, const Pause& pause) {
  if (domain.size() <= 255) return std::string(domain);
  return std::string(
      as_text(digest_by(function, std::array{as_bytes("H2C-OVERSIZE-DST-"), as_bytes(domain)}, pause)));
}

Expander::Expander(std::string_view domain, HashFunction function)
    : function_(function), suffix_(shorten_domain(domain, function)) {
  if (domain.empty()) throw std::invalid_argument("a hash's domain may not be empty");
  suffix_ += static_cast<char>(suffix_.size());
}

void Expander::expand(Bytes message, std::span<std::uint8_t> out, Bytes prefix, const Pause& pause) const {
  static constexpr std::uint8_t kZeros[Keccak256::kBlockBytes]{};
  Hasher hasher(function_);
  const std::array<std::uint8_t, 3> size{static_cast<std::uint8_t>(out.size() >> 8),
                                         static_cast<std::uint8_t>(out.size()), 0};
  const Bytes padding = Bytes(kZeros).first(hasher.block_bytes());
  const Digest seed =
      hasher.digest(std::array{padding, prefix, message, Bytes(size), as_bytes(suffix_)}, pause);

  Digest block{};
  for (std::uint8_t number = 1; !out.empty(); ++number) {
    for (std::size_t i = 0; i < block.size(); ++i) block[i] ^= seed[i];
    block = hasher.digest(std::array{Bytes(block), Bytes(&number, 1), as_bytes(suffix_)});
    const std::size_t count = std::min(out.size(), block.size());
    std::copy_n(block.begin(), count, out.begin());
    out = out.subspan(count);
  }
}

Digest digest_by(HashFunction function, std::span<const Bytes> parts, const Pause& pause) {
  return Hasher(function).digest(parts, pause);
}

void shake256(std::initializer_list<Bytes> parts, std::span<std::uint8_t> out) {
  if (out.empty()) return;
  OpenSslHash state(EVP_shake256());
  for (const Bytes part : parts) state.update(part);
  state.squeeze(out);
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
