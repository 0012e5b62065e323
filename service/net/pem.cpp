#include "service/net/pem.hpp"

#include <openssl/err.h>
#include <openssl/pem.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "batch/support/text.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

constexpr std::size_t kMaxFileBytes = 4 * kMiB;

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

// The first object of its kind in the text. It never asks for a password.
template <class T>
Owned<T> first_in(const std::string& text, T* (*read)(BIO*, T**, pem_password_cb*, void*),
                  void (*release)(T*), const std::string& complaint) {
  const Owned<BIO> source(BIO_new_mem_buf(text.c_str(), -1), BIO_free_all);
  Owned<T> object(read(
                      source.get(), nullptr, [](char*, int, int, void*) { return -1; }, nullptr),
                  release);
  ERR_clear_error();
  if (!object) throw std::runtime_error(complaint);
  return object;
}

Owned<X509> first_certificate(const std::string& text, const std::string& path) {
  return first_in(text, PEM_read_bio_X509, X509_free, quote(path) + " holds no certificate in PEM form");
}

}  // namespace

std::string read_certificates(const std::string& path) {
  std::string text = read_file(path);
  first_certificate(text, path);
  return text;
}

Identity read_identity(const std::string& certificate_path, const std::string& key_path) {
  Identity identity{.certificates = read_file(certificate_path), .key = read_file(key_path)};
  const Owned<X509> certificate = first_certificate(identity.certificates, certificate_path);
  const Owned<EVP_PKEY> key =
      first_in(identity.key, PEM_read_bio_PrivateKey, EVP_PKEY_free,
               quote(key_path) + " holds no private key in PEM form without a password");
  const bool matches = X509_check_private_key(certificate.get(), key.get()) == 1;
  ERR_clear_error();
  if (!matches)
    throw std::runtime_error(quote(key_path) + " is not the key of the certificate in " +
                             quote(certificate_path));
  return identity;
}

}  // namespace pairlane::service
