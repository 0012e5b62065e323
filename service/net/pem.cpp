#include "service/net/pem.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <ctime>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "batch/support/text.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

constexpr std::size_t kMaxFileBytes = 4 * kMiB;
// No RSA key under 2048 bits, and no SHA-1. Peers refuse less.
constexpr int kMinSecurityLevel = 2;
constexpr int kMinSecurityBits = 112;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

std::string read_file(const std::string& path) {
  const Owned<std::FILE> file(std::fopen(path.c_str(), "rbe"), [](std::FILE* open) { std::fclose(open); });
  std::string text(kMaxFileBytes + 1, '\0');
  if (file) text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot read " + quote(path));
  if (text.size() > kMaxFileBytes) throw std::runtime_error(quote(path) + " is over 4 MiB, too long for PEM");
  text.shrink_to_fit();
  return text;
}

// Throws the complaint, with the reason that OpenSSL gave first.
[[noreturn]] void fail(const std::string& complaint) {
  const char* const reason = ERR_reason_error_string(ERR_peek_error());
  ERR_clear_error();
  throw std::runtime_error(reason != nullptr ? complaint + ": " + reason : complaint);
}

Owned<BIO> open(const std::string& text) {
  ERR_clear_error();
  return {BIO_new_mem_buf(text.c_str(), -1), BIO_free_all};
}

int no_password(char* /*buffer*/, int /*size*/, int /*is_writing*/, void* /*data*/) { return -1; }

// gRPC would stop at a damaged certificate, and silently use only those before it.
std::vector<Owned<X509>> parse_certificates(const std::string& text, const std::string& path) {
  const Owned<BIO> source = open(text);
  std::vector<Owned<X509>> certificates;
  while (X509* const next = PEM_read_bio_X509_AUX(source.get(), nullptr, no_password, nullptr))
    certificates.emplace_back(next, X509_free);
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE)
    fail("certificate " + std::to_string(certificates.size() + 1) + " in " + quote(path) + " is damaged");
  ERR_clear_error();
  if (certificates.empty()) fail(quote(path) + " holds no certificate in PEM form");
  return certificates;
}

Owned<EVP_PKEY> parse_key(const std::string& text, const std::string& path) {
  Owned<EVP_PKEY> key(PEM_read_bio_PrivateKey(open(text).get(), nullptr, no_password, nullptr),
                      EVP_PKEY_free);
  ERR_clear_error();
  if (!key) fail(quote(path) + " holds no private key in PEM form without a password");
  return key;
}

struct Date {
  Date(const ASN1_TIME* time, const std::string& path) {
    std::tm fields{};
    if (ASN1_TIME_to_tm(time, &fields) != 1) fail("the certificate in " + quote(path) + " has a bad date");
    std::strftime(text.data(), text.size(), "%FT%TZ", &fields);
    value = std::chrono::sys_seconds(std::chrono::seconds(timegm(&fields)));
  }

  std::chrono::sys_seconds value;
  std::array<char, 32> text{};
};

// Returns the expiry. It counts in seconds, since the year 9999 would overflow the clock's nanoseconds.
std::chrono::sys_seconds require_current(const X509& certificate, std::size_t place,
                                         const std::string& path) {
  const std::string name =
      (place == 0 ? "the certificate" : "certificate " + std::to_string(place + 1)) + " in " + quote(path);
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  const Date start(X509_get0_notBefore(&certificate), path);
  const Date end(X509_get0_notAfter(&certificate), path);
  if (now < start.value) fail(name + " is not valid before " + start.text.data());
  if (now > end.value) fail(name + " expired at " + end.text.data());
  return end.value;
}

// OpenSSL 3.6 leaves this to the peer. Nobody checks the signature of a root.
bool is_weakly_signed(X509& certificate) {
  int bits = 0;
  return (X509_get_extension_flags(&certificate) & EXFLAG_SS) == 0 &&
         X509_get_signature_info(&certificate, nullptr, nullptr, &bits, nullptr) == 1 &&
         bits < kMinSecurityBits;
}

// A key may be strong and yet of a kind that TLS does not sign with, such as one on secp256k1.
bool shakes_hands_with_itself(SSL_CTX& context) {
  const Owned<SSL> client(SSL_new(&context), SSL_free);
  const Owned<SSL> server(SSL_new(&context), SSL_free);
  BIO* client_end = nullptr;
  BIO* server_end = nullptr;
  if (!client || !server || BIO_new_bio_pair(&client_end, 0, &server_end, kMaxFileBytes) != 1) return false;
  SSL_set_bio(client.get(), client_end, client_end);
  SSL_set_bio(server.get(), server_end, server_end);
  for (int round_trip = 0; round_trip < 3; ++round_trip) {
    SSL_connect(client.get());
    if (SSL_accept(server.get()) == 1) return true;
  }
  return false;
}

void require_usable(const std::vector<Owned<X509>>& chain, EVP_PKEY& key, const std::string& path) {
  const Owned<SSL_CTX> context(SSL_CTX_new(TLS_method()), SSL_CTX_free);
  if (!context) fail("cannot set up TLS");
  SSL_CTX* const tls = context.get();
  SSL_CTX_set_security_level(tls, std::max(SSL_CTX_get_security_level(tls), kMinSecurityLevel));
  for (std::size_t k = 0; k < chain.size(); ++k) {
    X509* const certificate = chain[k].get();
    const std::string complaint = "TLS refuses certificate " + std::to_string(k + 1) + " in " + quote(path);
    if (is_weakly_signed(*certificate)) fail(complaint + ": its signature is too weak");
    if ((k == 0 ? SSL_CTX_use_certificate(tls, certificate) : SSL_CTX_add1_chain_cert(tls, certificate)) != 1)
      fail(complaint);
  }
  if (SSL_CTX_use_PrivateKey(tls, &key) != 1 || !shakes_hands_with_itself(*tls))
    fail("TLS cannot sign with the kind of key in " + quote(path));
}

}  // namespace

std::string read_certificates(const std::string& path) {
  std::string text = read_file(path);
  const std::vector<Owned<X509>> all = parse_certificates(text, path);
  const auto is_current = [](const Owned<X509>& one) {
    return X509_cmp_current_time(X509_get0_notBefore(one.get())) < 0 &&
           X509_cmp_current_time(X509_get0_notAfter(one.get())) > 0;
  };
  if (std::ranges::none_of(all, is_current)) require_current(*all.front(), 0, path);
  return text;
}

Identity read_identity(const std::string& certificate_path, const std::string& key_path) {
  Identity identity{.certificates = read_file(certificate_path),
                    .key = read_file(key_path),
                    .expiry = std::chrono::sys_seconds::max()};
  const std::vector<Owned<X509>> chain = parse_certificates(identity.certificates, certificate_path);
  const Owned<EVP_PKEY> key = parse_key(identity.key, key_path);
  if (X509_check_private_key(chain.front().get(), key.get()) != 1)
    fail(quote(key_path) + " is not the key of the certificate in " + quote(certificate_path));
  for (std::size_t k = 0; k < chain.size(); ++k)
    identity.expiry = std::min(identity.expiry, require_current(*chain[k], k, certificate_path));
  require_usable(chain, *key, certificate_path);
  return identity;
}

}  // namespace pairlane::service
