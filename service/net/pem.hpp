// Certificates and keys from files. They are checked here because gRPC would only say that TLS failed.
#pragma once

#include <chrono>
#include <string>

namespace pairlane::service {

struct Identity {
  std::string certificates;
  std::string key;
  std::chrono::sys_seconds expiry;  ///< the earliest in the chain
};

// These give PEM text. They throw std::runtime_error, with the file's name and the cause.
/// At least one must be valid now.
[[nodiscard]] std::string read_certificates(const std::string& path);
/// The key must be the first certificate's, and have no password. All of the chain must be valid now, and
/// give 112 bits of security, or more if the system's OpenSSL asks for more.
[[nodiscard]] Identity read_identity(const std::string& certificate_path, const std::string& key_path);

}  // namespace pairlane::service
