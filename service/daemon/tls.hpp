// The daemon's TLS files, which may be read again while it serves.
#pragma once

#include <grpc/grpc_security.h>
#include <grpcpp/security/server_credentials.h>

#include <memory>
#include <mutex>
#include <optional>

#include "service/daemon/metrics.hpp"
#include "service/net/pem.hpp"

namespace pairlane::service {

/// It must outlive the server that has its credentials.
class Tls {
 public:
  /// Throws std::runtime_error, with the file and the cause.
  Tls(const Settings& settings, Metrics& metrics);

  /// Those of plain text, if the settings name no certificate. For one server only.
  [[nodiscard]] std::shared_ptr<grpc::ServerCredentials> credentials();
  /// New connections get what the files hold now, unless one is bad. It logs the outcome.
  void reload();

 private:
  struct Files {
    Identity identity;
    std::string client_authorities;
  };

  [[nodiscard]] bool is_on() const { return !settings_.tls_cert.empty(); }
  void read();
  static grpc_ssl_certificate_config_reload_status fetch(void* self,
                                                         grpc_ssl_server_certificate_config** config);

  const Settings& settings_;
  Metrics& metrics_;
  std::mutex mutex_;
  std::optional<Files> fresh_;  // until gRPC has taken them
};

}  // namespace pairlane::service
