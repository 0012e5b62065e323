// TLS and mutual TLS, between a real daemon and the command or the client.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "pairlane/client.hpp"
#include "service/daemon/rpc/listener.hpp"
#include "tests/service/certificates.hpp"
#include "tests/service/peer.hpp"
#include "tests/service/socket.hpp"

namespace pairlane::test {
namespace {

using testing::HasSubstr;

class Tls : public testing::Test {
 protected:
  [[nodiscard]] Arguments trusting(const std::string& name) const { return {"--tls-ca", files.cert(name)}; }

  static Finished check(const std::string& servers, const Arguments& flags) {
    return run(command({"check", "--curve", "bn254", "--server", servers}) + flags, "0x\n");
  }

  static void expect_fault(const std::string& cert, const std::string& key, const std::string& cause) {
    const Arguments flags = {"--tls-cert", cert, "--tls-key", key};
    expect_failure(run(daemon_command({"--listen", "127.0.0.1:0"}) + flags), cause);
    expect_failure(check(LoopbackSocket().address(), flags), cause);
  }

  // Gives the daemon's line about it.
  static std::string reload(Daemon& daemon) {
    daemon.process().signal(SIGHUP);
    std::string line;
    while (line.find("TLS files") == std::string::npos) line = daemon.process().read_error_line();
    return line;
  }

  const Certificates files;
};

TEST_F(Tls, CarriesTheSameAnswers) {
  const Daemon daemon(files.daemon_flags(false));
  const std::string by_name = "localhost:" + std::to_string(port_of(daemon.address()));
  for (const std::string& server : {daemon.address(), by_name, "dns:///" + by_name})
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

TEST_F(Tls, ANameMayHaveAPortOrBeOfIpv6) {
  const Daemon daemon(files.daemon_flags(false));
  for (const char* name : {"localhost:443", "::1", "[::1]", "[::1]:443"})
    EXPECT_EQ(check(daemon.address(), trusting("authority") + Arguments{"--tls-name", name}).out, "true\n")
        << name;
}

TEST_F(Tls, TheServerNameIsSentWithoutAPort) {
  for (const Arguments& flags : {Arguments{}, Arguments{"--tls-name", "localhost:443"}}) {
    std::promise<std::string> hello;
    std::once_flag first;
    service::Listener listener(service::Address::parse("127.0.0.1:0"), "");
    listener.open([&](int accepted) {
      const LoopbackSocket socket(LoopbackSocket::Accepted{accepted});
      std::call_once(first, [&] { hello.set_value(socket.receive()); });
    });
    Process process(command({"check", "--curve", "bn254", "--server",
                             "localhost:" + std::to_string(listener.address().port)}) +
                    trusting("authority") + flags);
    process.write("0x\n");
    EXPECT_THAT(hello.get_future().get(),
                HasSubstr(std::string{0, 9} + "localhost"));  // its length, and the name
  }
}

TEST_F(Tls, TheLogSaysWhyAHandshakeFailed) {
  Daemon daemon(files.daemon_flags(false));
  const LoopbackSocket socket(port_of(daemon.address()));
  socket.send("GET / HTTP/1.0\r\n\r\n");
  EXPECT_THAT(daemon.process().read_error_line(), HasSubstr("http request"));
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

TEST_F(Tls, AnIdentityThatNoPeerWouldTakeIsRefused) {
  const auto expect_refused = [&](const std::string& name, const std::string& cause) {
    expect_fault(files.cert(name), files.key(name), name + ".crt'" + cause);
  };
  files.make_for_loopback("short", {}, {"-newkey", "rsa:1024"});
  expect_refused("short", ": ee key too small");
  files.make_for_loopback("sha1", {"-sha1"});
  expect_refused("sha1", ": its signature is too weak");
  files.make_for_loopback("koblitz", {}, Certificates::on_curve("secp256k1"));
  expect_fault(files.cert("koblitz"), files.key("koblitz"), "cannot sign with the kind of key");
  files.make_dated("old", "20200101000000Z", "20200131000000Z");
  expect_refused("old", " expired at 2020-01-31T00:00:00Z");
  files.make_dated("early", "22000101000000Z", "22000131000000Z");
  expect_refused("early", " is not valid before 2200-01-01T00:00:00Z");
  const TemporaryFile chain(read_file(files.cert("daemon")) + read_file(files.cert("short")));
  expect_fault(chain.path(), files.key("daemon"), "refuses certificate 2 in");
  const TemporaryFile lapsed(read_file(files.cert("daemon")) + read_file(files.cert("old")));
  expect_fault(lapsed.path(), files.key("daemon"), "certificate 2 in '" + lapsed.path() + "' expired");
  expect_failure(check("127.0.0.1:1", trusting("old")), " expired at 2020-01-31");
}

TEST_F(Tls, EachUsualKindOfKeyServes) {
  for (const Arguments& kind :
       {Arguments{"-newkey", "rsa:2048"}, Arguments{"-newkey", "ed25519"}, Certificates::on_curve("P-384")}) {
    files.make_for_loopback("daemon", {}, kind);
    const TemporaryFile chain(read_file(files.cert("daemon")) + read_file(files.cert("authority")));
    const Daemon daemon({"--tls-cert", chain.path(), "--tls-key", files.key("daemon")});
    EXPECT_EQ(check(daemon.address(), trusting("authority")).out, "true\n") << kind.back();
  }
}

TEST_F(Tls, ADamagedCertificateIsFoundAnywhereInAFile) {
  const std::string good = read_file(files.cert("daemon"));
  for (const std::string& bad : {good.substr(0, 200), std::string(good).replace(28, 4, "AAAA")}) {
    const TemporaryFile list(good + bad);
    const std::string cause = "certificate 2 in '" + list.path() + "' is damaged";
    expect_fault(list.path(), files.key("daemon"), cause);
    expect_failure(run(daemon_command({"--listen", "127.0.0.1:0", "--tls-client-ca", list.path()}) +
                       files.daemon_flags(false)),
                   cause);
    expect_failure(check(LoopbackSocket().address(), {"--tls-ca", list.path()}), cause);
  }
}

TEST_F(Tls, SighupRenewsEveryFileAndDropsNoCall) {
  Daemon daemon(metered(files.daemon_flags(true)));
  const double expiry = daemon.metric({"certificate_expiry"});
  Peer peer(daemon, files.credentials("alpha"));
  grpc::ClientContext context;
  const auto stream = peer.stub.Stream(&context);
  const auto is_answered = [&] {
    v1::StreamRequest request;
    *request.mutable_check() = empty_jobs(1);
    v1::StreamResponse response;
    return stream->Write(request) && stream->Read(&response);
  };
  ASSERT_TRUE(is_answered());

  files.make("authority", {});
  files.make_for_loopback("daemon", {"-days", "40"});
  files.make_for_loopback("beta");
  const Arguments renewed = trusting("authority") + files.identity_flags("beta");
  EXPECT_THAT(reload(daemon), HasSubstr("info reloaded"));
  EXPECT_EQ(check(daemon.address(), renewed).out, "true\n");
  EXPECT_FALSE(Peer(daemon, files.credentials("alpha")).check(empty_jobs(1)).status.ok());
  EXPECT_NEAR(daemon.metric({"certificate_expiry"}) - expiry, 10 * 86400, 600);
  EXPECT_TRUE(is_answered());
}

TEST_F(Tls, SighupKeepsTheOldFilesIfANewOneIsBad) {
  Daemon daemon(metered(files.daemon_flags(false)));
  const double expiry = daemon.metric({"certificate_expiry"});
  files.make_dated("daemon", "20200101000000Z", "20200131000000Z");
  EXPECT_THAT(reload(daemon), testing::ContainsRegex("error keeping the old .*daemon.crt' expired"));
  std::filesystem::remove(files.key("daemon"));
  EXPECT_THAT(reload(daemon), HasSubstr("daemon.key': No such file"));
  EXPECT_EQ(check(daemon.address(), trusting("authority")).out, "true\n");
  EXPECT_EQ(daemon.metric({"certificate_expiry"}), expiry);
}

TEST_F(Tls, SighupWithoutItOnlyLogs) {
  Daemon daemon;
  EXPECT_THAT(reload(daemon), HasSubstr("info no TLS files"));
  EXPECT_EQ(check(daemon.address(), {}).out, "true\n");
  EXPECT_EQ(daemon.stop(SIGTERM).status, 0);
}

TEST_F(Tls, ACertificateMayNeverExpire) {
  files.make_dated("daemon", "20200101000000Z", "99991231235959Z");
  EXPECT_GT(Daemon(metered(files.daemon_flags(false))).metric({"certificate_expiry"}), 9e9);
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
