// An authority, with certificates for a daemon on loopback and for two clients, and one that it never signed.
#pragma once

#include <grpcpp/security/credentials.h>

#include <stdexcept>

#include "tests/service/process.hpp"

namespace pairlane::test {

class Certificates {
 public:
  Certificates() {
    const Arguments by_authority = {"-CA", cert("authority"), "-CAkey", key("authority")};
    make("authority", {});
    make("stranger", {});
    make("daemon", by_authority + Arguments{"-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"});
    make("alpha", by_authority);
    make("beta", by_authority);
  }

  [[nodiscard]] std::string cert(const std::string& name) const { return folder_ / (name + ".crt"); }
  [[nodiscard]] std::string key(const std::string& name) const { return folder_ / (name + ".key"); }

  [[nodiscard]] Arguments identity_flags(const std::string& name) const {
    return {"--tls-cert", cert(name), "--tls-key", key(name)};
  }
  [[nodiscard]] Arguments daemon_flags(bool is_mutual) const {
    return identity_flags("daemon") +
           (is_mutual ? Arguments{"--tls-client-ca", cert("authority")} : Arguments{});
  }
  [[nodiscard]] std::shared_ptr<grpc::ChannelCredentials> credentials(const std::string& name) const {
    return grpc::SslCredentials({read_file(cert("authority")), read_file(key(name)), read_file(cert(name))});
  }

 private:
  void make(const std::string& name, const Arguments& more) const {
    const Finished finished =
        run(Arguments{"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                      "-noenc", "-subj", "/CN=" + name, "-keyout", key(name), "-out", cert(name)} +
            more);
    if (finished.status != 0) throw std::runtime_error(finished.err);
  }

  TemporaryFolder folder_;
};

}  // namespace pairlane::test
