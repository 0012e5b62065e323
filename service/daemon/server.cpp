// Puts the daemon together, and takes it apart.
#include "service/daemon/daemon.hpp"

#include <fmt/core.h>
#include <grpc/grpc.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/server.h>
#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <future>
#include <optional>
#include <stdexcept>

#include "pairlane/info.hpp"
#include "service/daemon/linger.hpp"
#include "service/daemon/rpc/dispatcher.hpp"
#include "service/daemon/rpc/listener.hpp"
#include "service/daemon/rpc/methods.hpp"
#include "service/daemon/rpc/transport.hpp"
#include "service/daemon/tls.hpp"
#include "service/net/grpc_versions.hpp"
#include "service/net/tuning.hpp"
#include "service/wire/limits.hpp"

namespace pairlane::service {
namespace {

// Each thread has a heap of its own, and glibc would let each keep up to 64 MiB that a large job has freed.
void bound_free_memory() {
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
}

using std::chrono::milliseconds;

// A small call costs the network a tenth or more of what it costs to compute.
constexpr unsigned kWorkersPerNetworkThread = 4;
constexpr unsigned kMaxNetworkThreads = 16;
// How long the last responses get to leave. Without a limit, gRPC waits for idle clients to acknowledge.
constexpr milliseconds kShutdownGrace{500};

// Clients can make gRPC complain at will, and it may quote their headers. So only the place is logged, except
// for a failed handshake: that text is from OpenSSL's fixed list of reasons.
void report(const GrpcLogEntry& entry) {
  static Throttle throttle;
  const bool is_handshake =
      entry.file == "ssl_transport_security.cc" && entry.text.starts_with("Handshake failed");
  if (!(is_handshake || entry.is_error) || !throttle.is_due()) return;
  const std::string place = fmt::format("{}:{}", entry.file, entry.line);
  if (is_handshake) return log(Level::warning, "gRPC reports", {{"place", place}, {"text", entry.text}});
  log(Level::warning, "gRPC reports", {{"place", place}});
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

void serve(Settings settings, const std::function<Order()>& await_order) {
  detail::use_all_places();
  divert_grpc_log(report);
  allow_all_descriptors();
  make_grpc_locks_cheap();
  settings.threads = Engine({.threads = settings.threads, .backend = settings.backend}).threads();
  const detail::SliceEngine engine(settings.cache_mb * kMiB,
                                   [](std::string_view warning) { log(Level::warning, warning); });
  std::atomic<bool> is_serving = true;
  const std::vector services = {pairing_methods(settings, engine), health_methods(is_serving)};
  Metrics metrics(settings);
  Tls tls(settings, metrics);
  Listener listener = listen(settings.listen, settings.insecure || !settings.tls_cert.empty(),
                             "give --tls-cert and --tls-key, or add --insecure");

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
  bound_free_memory();
  Scheduler scheduler(engine, settings.threads, std::chrono::microseconds(settings.max_queue_delay_us),
                      &metrics);
  std::optional<Background> background(std::in_place);
  const Dependencies dependencies{admission,   scheduler, metrics,
                                  *background, listener,  !settings.tls_client_ca.empty()};

  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  const auto acceptor = builder.experimental().AddExternalConnectionAcceptor(
      grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD, tls.credentials());
  set_transport_limits(builder, settings);
  RpcDispatcher dispatcher(builder, services,
                           std::clamp(settings.threads / kWorkersPerNetworkThread, 1U, kMaxNetworkThreads),
                           dependencies, milliseconds(settings.idle_timeout_ms));
  const auto server = builder.BuildAndStart();
  if (!server) throw std::runtime_error("gRPC cannot serve with these settings");
  dispatcher.open();
  listener.open([&](int connection) {
    grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters parameters;
    parameters.listener_fd = listener.descriptor();
    parameters.fd = connection;
    acceptor->HandleNewConnection(&parameters);
  });

  const char* const mode = settings.tls_cert.empty()         ? "off"
                           : dependencies.identifies_clients ? "mutual"
                                                             : "on";
  log(Level::info, "started",
      {{"version", version()}, {"threads", settings.threads}, {"backend", settings.backend}, {"tls", mode}});
  if (!metrics_address.empty())
    log(Level::info, fmt::format("metrics at http://{}/metrics", metrics_address));
  log(Level::info, "listening on " + listener.address().text());
  while (await_order() == Order::reload) tls.reload();

  is_serving = false;
  dispatcher.report_health();
  std::this_thread::sleep_for(milliseconds(settings.drain_ms));
  listener.close();
  dispatcher.stop();
  const bool all_clients_left = dismiss_clients(*server, dispatcher);
  await_delivery(std::chrono::seconds(5));
  log(Level::info, "stopped");
  if (!all_clients_left) std::_Exit(0);  // gRPC is stuck on a client that does not read, and all work is done
  background.reset();
  scheduler.stop();
  dispatcher.close();
}

}  // namespace pairlane::service
