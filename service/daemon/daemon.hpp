// The daemon's settings, which its flags decide, and its entry. This header needs no gRPC.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace pairlane::service {

struct Settings {
  std::string listen = "127.0.0.1:50051";
  std::string metrics;
  bool insecure = false;
  std::string tls_cert, tls_key, tls_client_ca;

  unsigned threads = 0;
  std::string backend = "auto";
  std::size_t cache_mb = 64;
  unsigned min_security_bits = 0;

  unsigned max_queue_delay_us = 0;
  unsigned max_queued_ms = 2000;
  std::size_t max_held_mb = 512;
  unsigned idle_timeout_ms = 60000;
  unsigned max_connection_age_ms = 60000;
  unsigned drain_ms = 0;
};

enum class Order : std::uint8_t { reload, stop };

/// Serves until it is told to stop, which may end the process. Throws if it cannot start.
void serve(Settings settings, const std::function<Order()>& await_order);

}  // namespace pairlane::service
