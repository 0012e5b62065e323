#include "service/daemon/tls.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "service/daemon/log.hpp"
#include "service/net/grpc_versions.hpp"

namespace pairlane::service {

Tls::Tls(const Settings& settings, Metrics& metrics) : settings_(settings), metrics_(metrics) {
  if (is_on()) read();
}

std::shared_ptr<grpc::ServerCredentials> Tls::credentials() {
  if (!is_on()) return grpc::InsecureServerCredentials();
  const auto demand = settings_.tls_client_ca.empty()
                          ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                          : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY;
  return adopt(grpc_ssl_server_credentials_create_with_options(
      grpc_ssl_server_credentials_create_options_using_config_fetcher(demand, fetch, this)));
}

void Tls::reload() try {
  if (!is_on()) return log(Level::info, "no TLS files to reload");
  read();
  log(Level::info, "reloaded the TLS files");
} catch (const std::runtime_error& error) {
  log(Level::error, "keeping the old TLS files", {{"cause", error.what()}});
}

void Tls::read() {
  Files files{read_identity(settings_.tls_cert, settings_.tls_key),
              settings_.tls_client_ca.empty() ? "" : read_certificates(settings_.tls_client_ca)};
  // The clock ends in 2262, and a certificate that never expires says 9999 (RFC 5280, 4.1.2.5).
  constexpr auto kLast =
      std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::time_point::max());
  metrics_.set_certificate_expiry(std::min(files.identity.expiry, kLast));
  const std::lock_guard lock(mutex_);
  fresh_ = std::move(files);
}

// gRPC calls this as the server starts, and before each handshake.
grpc_ssl_certificate_config_reload_status Tls::fetch(void* self,
                                                     grpc_ssl_server_certificate_config** config) {
  Tls& tls = *static_cast<Tls*>(self);
  const std::lock_guard lock(tls.mutex_);
  const std::optional<Files> files = std::exchange(tls.fresh_, std::nullopt);
  if (!files) return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
  const grpc_ssl_pem_key_cert_pair pair{files->identity.key.c_str(), files->identity.certificates.c_str()};
  // gRPC 1.51 asserts that there are authorities, even if no client is asked for a certificate.
  const char* const roots =
      files->client_authorities.empty() ? pair.cert_chain : files->client_authorities.c_str();
  *config = grpc_ssl_server_certificate_config_create(roots, &pair, 1);
  return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
}

}  // namespace pairlane::service
