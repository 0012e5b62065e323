// TLS and mutual TLS, between a real daemon and the command or the client.
#include <gmock/gmock.h>

#include <csignal>

#include "pairlane/client.hpp"
#include "tests/service/certificates.hpp"
#include "tests/service/programs.hpp"
#include "tests/service/socket.hpp"

namespace pairlane::test {
namespace {

class Tls : public testing::Test {
 protected:
  [[nodiscard]] Arguments trusting(const std::string& name) const { return {"--tls-ca", files.cert(name)}; }

  static Finished check(const std::string& servers, const Arguments& flags) {
    return run(command({"check", "--curve", "bn254", "--server", servers}) + flags, "0x\n");
  }

  const Certificates files;
};

TEST_F(Tls, CarriesTheSameAnswers) {
  const Daemon daemon(files.daemon_flags(false));
  const std::string by_name = "localhost:" + std::to_string(port_of(daemon.address()));
  for (const std::string& server : {daemon.address(), by_name})
    expect_known_answers("bn254", "product", Arguments{"--server", server} + trusting("authority"));
}

TEST_F(Tls, TheCommandChecksTheAuthority) {
  const Daemon daemon(files.daemon_flags(false));
  expect_failure(check(daemon.address(), trusting("stranger")), "cannot reach");
  expect_failure(check(daemon.address(), {"--tls"}), "cannot reach");
}

TEST_F(Tls, TheCommandChecksTheName) {
  const Daemon daemon(files.daemon_flags(false));
  expect_failure(check(daemon.address(), trusting("authority") + Arguments{"--tls-name", "other.test"}),
                 "other.test");
  const Daemon misnamed(files.identity_flags("alpha"));
  expect_failure(check(misnamed.address(), trusting("authority")), "is not in peer certificate");
  EXPECT_EQ(check(misnamed.address(), trusting("authority") + Arguments{"--tls-name", "alpha"}).out,
            "true\n");
}

TEST_F(Tls, NeitherEndFallsBackToPlainText) {
  expect_failure(check(Daemon(files.daemon_flags(false)).address(), {}), "cannot reach");
  expect_failure(check(Daemon().address(), trusting("authority")), "cannot reach");
}

TEST_F(Tls, MutualTlsAdmitsOnlyCertifiedClients) {
  Daemon daemon(files.daemon_flags(true));
  EXPECT_EQ(check(daemon.address(), trusting("authority") + files.identity_flags("alpha")).out, "true\n");
  expect_failure(check(daemon.address(), trusting("authority")), "cannot reach");
  expect_failure(check(daemon.address(), trusting("authority") + files.identity_flags("stranger")),
                 "cannot reach");
  EXPECT_LE(split_lines(daemon.stop(SIGTERM).err).size(), 5U) << "failed handshakes must not flood the log";
}

TEST_F(Tls, TheClientReachesAListOfDaemons) {
  const Daemon first(files.daemon_flags(true));
  const Daemon second(metered(files.daemon_flags(true)));
  const Client client({.servers = {first.address(), second.address()},
                       .tls = TlsOptions{files.cert("authority"), files.cert("beta"), files.key("beta")}});
  const std::vector<Job> jobs(1);
  await([&] { return client.check(Curve::bn254, jobs)[0].value() && second.metric({"jobs_total"}) > 0; });
  EXPECT_THROW(Client({.servers = {first.address()}, .tls = TlsOptions{.cert_file = files.cert("beta")}}),
               std::invalid_argument);
}

TEST_F(Tls, BadFilesAreNamedWithTheirFault) {
  const TemporaryFile locked(
      run({"openssl", "pkey", "-in", files.key("daemon"), "-aes128", "-passout", "pass:word"}).out);
  const auto expect_fault = [&](const std::string& cert, const std::string& key, const std::string& cause) {
    const Arguments flags = {"--tls-cert", cert, "--tls-key", key};
    expect_failure(run(daemon_command({"--listen", "127.0.0.1:0"}) + flags), cause);
    expect_failure(check(LoopbackSocket().address(), flags), cause);
  };
  expect_fault(files.cert("none"), files.key("daemon"), "none.crt': No such file");
  expect_fault(files.key("daemon"), files.key("daemon"), "daemon.key' holds no certificate");
  expect_fault(files.cert("daemon"), files.cert("daemon"), "daemon.crt' holds no private key");
  expect_fault(files.cert("daemon"), locked.path(), "without a password");
  expect_fault(files.cert("daemon"), files.key("alpha"), "alpha.key' is not the key of");
  expect_fault("/dev/zero", files.key("daemon"), "too long");
  expect_fault("", "", "may not be empty");
  expect_failure(run(daemon_command({"--tls-cert", files.cert("daemon")})), "--tls-key");
  expect_failure(run(daemon_command({"--tls-client-ca", files.cert("authority")})), "--tls-cert");
}

TEST_F(Tls, FilesAsWindowsSavesThemAreRead) {
  const auto resaved = [](const std::string& path) {
    std::string text = "\xef\xbb\xbf";
    for (const std::string& line : split_lines(read_file(path))) text += line + "\r\n";
    return text;
  };
  const TemporaryFile cert(resaved(files.cert("daemon")));
  const TemporaryFile key(resaved(files.key("daemon")));
  const TemporaryFile authority(resaved(files.cert("authority")));
  const Daemon daemon({"--tls-cert", cert.path(), "--tls-key", key.path()});
  EXPECT_EQ(check(daemon.address(), {"--tls-ca", authority.path()}).out, "true\n");
}

// The port is taken, so that nothing listens beyond loopback.
TEST_F(Tls, ListeningBeyondLoopbackNeedsItOrInsecure) {
  const Daemon holder;
  const std::string everywhere = "0.0.0.0:" + std::to_string(port_of(holder.address()));
  const Arguments listen = daemon_command({"--listen", everywhere});
  expect_failure(run(listen), "add --insecure");
  expect_failure(run(listen + Arguments{"--insecure"}), "Address already in use");
  expect_failure(run(listen + files.daemon_flags(false)), "Address already in use");

  const Arguments metrics = daemon_command({"--listen", "127.0.0.1:0", "--metrics", everywhere});
  expect_failure(run(metrics + files.daemon_flags(false)), "add --insecure");
  expect_failure(run(metrics + Arguments{"--insecure"}), "Address already in use");
}

}  // namespace
}  // namespace pairlane::test
