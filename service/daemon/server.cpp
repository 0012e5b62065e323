// Puts the daemon together, and takes it apart.
#include "service/daemon/daemon.hpp"

#include <fmt/core.h>
#include <google/protobuf/stubs/logging.h>
#include <grpc/grpc.h>
#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <future>
#include <optional>
#include <stdexcept>

#include "pairlane/info.hpp"
#include "service/daemon/rpc/dispatcher.hpp"
#include "service/daemon/rpc/listener.hpp"
#include "service/daemon/rpc/methods.hpp"
#include "service/net/pem.hpp"
#include "service/net/tuning.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

using std::chrono::milliseconds;

// A small call costs the network a tenth or more of what it costs to compute.
constexpr unsigned kWorkersPerNetworkThread = 4;
constexpr unsigned kMaxNetworkThreads = 16;
constexpr int kMaxReflectionThreads = 8;
// How long the last responses get to leave. Without a limit, gRPC waits for idle clients to acknowledge.
constexpr milliseconds kShutdownGrace{500};

// Clients can make both libraries complain at will, by a failed handshake or a malformed message.
void capture_library_logs() {
  google::protobuf::SetLogHandler(nullptr);
  gpr_set_log_function([](gpr_log_func_args* entry) {
    static Throttle throttle;
    if (entry->severity != GPR_LOG_SEVERITY_ERROR || throttle.is_due())
      log(entry->severity == GPR_LOG_SEVERITY_ERROR ? Level::warning : Level::info, "gRPC reports",
          {{"text", entry->message}});
  });
}

std::shared_ptr<grpc::ServerCredentials> credentials(const Settings& settings) {
  if (settings.tls_cert.empty()) return grpc::InsecureServerCredentials();
  const Identity identity = read_identity(settings.tls_cert, settings.tls_key);
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({identity.key, identity.certificates});
  if (!settings.tls_client_ca.empty()) {
    options.pem_root_certs = read_certificates(settings.tls_client_ca);
    options.client_certificate_request = GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY;
  }
  return grpc::SslServerCredentials(options);
}

void set_limits(grpc::ServerBuilder& builder, const Settings& settings) {
  builder.SetMaxReceiveMessageSize(static_cast<int>(kMaxMessageBytes));
  builder.SetMaxSendMessageSize(static_cast<int>(kMaxMessageBytes));
  // Points do not compress, and a compressed request could swell past every limit.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  // This bounds what admission cannot see: requests that are still arriving.
  builder.SetResourceQuota(grpc::ResourceQuota()
                               .Resize(std::max(settings.max_held_mb * kMiB, 2 * kMaxMessageBytes))
                               .SetMaxThreads(kMaxReflectionThreads));
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 1);
  builder.SetSyncServerOption(grpc::ServerBuilder::CQ_TIMEOUT_MSEC, 3'600'000);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);

  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, 20'000);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, 600'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, kKeepaliveMs / 2);
}

Listener listen(const std::string& text, bool is_protected, std::string_view remedy) {
  const std::string objection = "is neither encrypted nor authenticated; " + std::string(remedy);
  return {Address::parse(text), is_protected ? "" : objection};
}

// Each connection takes a file descriptor, and a shell's usual limit is 1024.
void allow_all_descriptors() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Tells the clients to go elsewhere, and waits for them to leave. Returns false if some will not.
bool dismiss_clients(grpc::Server& server, RpcDispatcher& dispatcher) {
  std::packaged_task<void()> shut_down([&server] { server.Shutdown(); });
  const std::future<void> all_gone = shut_down.get_future();
  std::thread(std::move(shut_down)).detach();
  dispatcher.await_calls();
  if (all_gone.wait_for(kShutdownGrace) == std::future_status::timeout)
    grpc_server_cancel_all_calls(server.c_server());
  return all_gone.wait_for(kShutdownGrace) == std::future_status::ready;
}

}  // namespace

void serve(Settings settings, const std::function<void()>& wait) {
  detail::use_all_places();
  capture_library_logs();
  allow_all_descriptors();
  make_grpc_locks_cheap();
  settings.threads = Engine({.threads = settings.threads, .backend = settings.backend}).threads();
  const detail::SliceEngine engine(settings.cache_mb * kMiB,
                                   [](std::string_view warning) { log(Level::warning, warning); });
  std::atomic<bool> is_serving = true;
  const std::vector services = {pairing_methods(settings, engine), health_methods(is_serving)};
  const auto security = credentials(settings);
  Listener listener = listen(settings.listen, settings.insecure || !settings.tls_cert.empty(),
                             "give --tls-cert and --tls-key, or add --insecure");

  Metrics metrics(settings);
  std::string metrics_address;
  if (!settings.metrics.empty()) {
    if (Address::parse(settings.metrics).is_unix()) throw std::invalid_argument("--metrics takes HOST:PORT");
    // Binding it ourselves first gives the cause of a failure.
    const Address free =
        listen(settings.metrics, settings.insecure, "add --insecure to serve metrics there").address();
    metrics_address =
        metrics.expose({.host = free.host, .port = Address::parse(settings.metrics).port}).text();
  }
  Admission admission(settings, metrics);
  Scheduler scheduler(engine, settings.threads, std::chrono::microseconds(settings.max_queue_delay_us),
                      metrics);
  std::optional<Background> background(std::in_place);
  const Dependencies dependencies{admission,   scheduler, metrics,
                                  *background, listener,  !settings.tls_client_ca.empty()};

  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  const auto acceptor = builder.experimental().AddExternalConnectionAcceptor(
      grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD, security);
  set_limits(builder, settings);
  RpcDispatcher dispatcher(builder, services,
                           std::clamp(settings.threads / kWorkersPerNetworkThread, 1U, kMaxNetworkThreads),
                           dependencies, milliseconds(settings.idle_timeout_ms));
  const auto server = builder.BuildAndStart();
  if (!server) throw std::runtime_error("gRPC cannot serve with these settings");
  dispatcher.open();
  listener.open([&](int connection) {
    grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters parameters;
    parameters.fd = connection;
    acceptor->HandleNewConnection(&parameters);
  });

  const char* const tls = settings.tls_cert.empty()         ? "off"
                          : dependencies.identifies_clients ? "mutual"
                                                            : "on";
  log(Level::info, "started",
      {{"version", version()}, {"threads", settings.threads}, {"backend", settings.backend}, {"tls", tls}});
  if (!metrics_address.empty())
    log(Level::info, fmt::format("metrics at http://{}/metrics", metrics_address));
  log(Level::info, "listening on " + listener.address().text());
  wait();

  is_serving = false;
  dispatcher.report_health();
  std::this_thread::sleep_for(milliseconds(settings.drain_ms));
  listener.close();
  dispatcher.stop();
  const bool all_clients_left = dismiss_clients(*server, dispatcher);
  log(Level::info, "stopped");
  if (!all_clients_left) std::_Exit(0);  // gRPC is stuck on a client that does not read, and all work is done
  background.reset();
  scheduler.stop();
  dispatcher.close();
}

}  // namespace pairlane::service
