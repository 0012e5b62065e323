// Certificates and keys from files. They are checked here because gRPC would only say that TLS failed.
#pragma once

#include <chrono>
#include <string>

namespace pairlane::service {

struct Identity {
  std::string certificates;
  std::string key;
  std::chrono::sys_seconds expiry;  ///< of the first certificate
};

// These give PEM text. They throw std::runtime_error, with the file's name and the cause.
[[nodiscard]] std::string read_certificates(const std::string& path);
/// The first certificate must be valid now, and the key must be its own and have no password. All of the
/// chain must give 112 bits of security, or more if the system's OpenSSL asks for more.
[[nodiscard]] Identity read_identity(const std::string& certificate_path, const std::string& key_path);

}  // namespace pairlane::service
