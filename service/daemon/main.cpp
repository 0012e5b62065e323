#include <csignal>
#include <exception>
#include <iostream>

#include "service/daemon/daemon.hpp"
#include "service/daemon/log.hpp"
#include "service/flags.hpp"

namespace pairlane::service {
namespace {

constexpr const char* kExample = R"(Example:
  pairlaned --listen 127.0.0.1:50051 &
  pairlane check --curve bn254 --server 127.0.0.1:50051 jobs.txt

SIGTERM or SIGINT stops it once the admitted work is answered. SIGHUP has it read its TLS files again.)";

constexpr unsigned kHourMs = 3'600'000;
constexpr std::size_t kTebibyteMb = 1U << 20;

void declare_listeners(CLI::App& app, Settings& settings) {
  add_option(app, "--listen", "ADDRESS", settings.listen,
             "HOST:PORT or unix:PATH (default " + settings.listen + ")");
  add_text(app, "--metrics", "HOST:PORT", settings.metrics, "Serve Prometheus metrics there, over HTTP");
  add_switch(app, "--insecure", settings.insecure, "Allow plain text beyond loopback");
  const Flag certificate = add_identity(app, settings.tls_cert, settings.tls_key);
  add_text(app, "--tls-client-ca", "FILE", settings.tls_client_ca, "Serve only clients that these certified")
      .needs(certificate);
}

void declare_computing(CLI::App& app, Settings& settings) {
  add_threads(app, settings.threads);
  add_option(app, "--backend", "NAME", settings.backend, "For requests that name none (default auto)");
  add_number(
      app, "--cache-mb", settings.cache_mb, 0, kTebibyteMb,
      "MiB for validated keys and setups, and the lines of G2 points that recur (default 64; 0: none)");
  add_number(app, "--min-security-bits", settings.min_security_bits, 0, 1024,
             "Refuse weaker curves (default 0)");
  add_number(app, "--max-queue-delay-us", settings.max_queue_delay_us, 0, 60'000'000,
             "How long jobs may wait to fill the lanes (default 0)");
}

void declare_limits(CLI::App& app, Settings& settings) {
  add_number(app, "--max-queued-ms", settings.max_queued_ms, 1, kHourMs,
             "Work to admit, as time on every thread (default 2000)");
  add_number(app, "--max-held-mb", settings.max_held_mb, 16, kTebibyteMb,
             "MiB for admitted requests and their responses (default 512)");
  add_number(app, "--idle-timeout-ms", settings.idle_timeout_ms, 10, 24 * kHourMs,
             "How long a call may wait for its client (default 60000)");
  add_number(app, "--max-connection-age-ms", settings.max_connection_age_ms, 0, 24 * kHourMs,
             "When a client is asked to connect anew (default 60000; 0: never)");
  add_number(app, "--drain-ms", settings.drain_ms, 0, kHourMs,
             "How long to serve on after SIGTERM, as NOT_SERVING (default 0)");
}

void declare_flags(CLI::App& app, Settings& settings) {
  // This flag comes first, so that errors in the other flags are logged in the chosen format.
  add_choice<LogFormat>(app, "--log-format", {{"text", LogFormat::text}, {"json", LogFormat::json}},
                        set_log_format, "Of standard error (default text)");
  declare_listeners(app, settings);
  declare_computing(app, settings);
  declare_limits(app, settings);
}

// Threads inherit the mask, so this comes before any is started.
sigset_t block_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

void run(const Settings& settings) {
  const sigset_t signals = block_signals();
  serve(settings, [&] {
    int received = 0;
    sigwait(&signals, &received);
    if (received == SIGHUP) return Order::reload;
    log(Level::info, "stopping", {{"signal", received == SIGTERM ? "SIGTERM" : "SIGINT"}});
    return Order::stop;
  });
}

}  // namespace
}  // namespace pairlane::service

int main(int argc, char** argv) try {
  using namespace pairlane::service;
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));  // losing the log's reader must not stop the service

  Settings settings;
  const Program program{"pairlaned", "Computes batches of cryptographic pairings for gRPC clients.", kExample,
                        [&](CLI::App& app) { declare_flags(app, settings); }};
  if (const auto help = parse_arguments(program, argc, argv)) {
    std::cout << help->text;
  } else {
    run(settings);
  }
  return 0;
} catch (const std::exception& error) {
  log(pairlane::service::Level::error, error.what());
  return pairlane::service::kExitError;
}
