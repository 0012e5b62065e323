// Certificates and keys from files. They are checked here because gRPC would only say that TLS failed.
#pragma once

#include <string>

namespace pairlane::service {

struct Identity {
  std::string certificates;
  std::string key;
};

// These give PEM text. They throw std::runtime_error, with the file's name and the cause.
[[nodiscard]] std::string read_certificates(const std::string& path);
/// The key must be that of the first certificate, and have no password.
[[nodiscard]] Identity read_identity(const std::string& certificate_path, const std::string& key_path);

}  // namespace pairlane::service
