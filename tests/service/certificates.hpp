// An authority, with certificates for a daemon on loopback and for two clients, and one that it never signed.
#pragma once

#include <grpcpp/security/credentials.h>

#include <fstream>
#include <stdexcept>

#include "tests/service/process.hpp"

namespace pairlane::test {

class Certificates {
 public:
  Certificates() {
    make("authority", {});
    make("stranger", {});
    make_for_loopback("daemon");
    make("alpha", by_authority());
    make("beta", by_authority());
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

  static Arguments on_curve(const std::string& curve) {
    return {"-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:" + curve};
  }
  // These replace the files of that name.
  void make(const std::string& name, const Arguments& more, const Arguments& kind = on_curve("P-256")) const {
    openssl(Arguments{"req", "-x509", "-noenc", "-subj", "/CN=" + name, "-keyout", key(name), "-out",
                      cert(name)} +
            kind + more);
  }
  void make_for_loopback(const std::string& name, const Arguments& more = {},
                         const Arguments& kind = on_curve("P-256")) const {
    make(name,
         by_authority() + Arguments{"-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1,IP:::1"} + more,
         kind);
  }
  // Only `openssl ca` takes dates, which are as 20200131000000Z.
  void make_dated(const std::string& name, const std::string& start, const std::string& end) const {
    const TemporaryFolder records;
    const std::ofstream index(records / "index");
    const TemporaryFile config("[own]\ndatabase=" + records / "index" + "\nserial=" + records / "serial" +
                               "\npolicy=any\n[any]\nCN=supplied\n");
    openssl(Arguments{"req", "-noenc", "-subj", "/CN=" + name, "-keyout", key(name), "-out",
                      records / "request"} +
            on_curve("P-256"));
    openssl({"ca",
             "-batch",
             "-config",
             config.path(),
             "-name",
             "own",
             "-rand_serial",
             "-md",
             "sha256",
             "-outdir",
             records / "",
             "-cert",
             cert("authority"),
             "-keyfile",
             key("authority"),
             "-startdate",
             start,
             "-enddate",
             end,
             "-in",
             records / "request",
             "-out",
             cert(name)});
  }

 private:
  [[nodiscard]] Arguments by_authority() const {
    return {"-CA", cert("authority"), "-CAkey", key("authority")};
  }

  static void openssl(const Arguments& arguments) {
    const Finished finished = run(Arguments{"openssl"} + arguments);
    if (finished.status != 0) throw std::runtime_error(finished.err);
  }

  TemporaryFolder folder_;
};

}  // namespace pairlane::test
