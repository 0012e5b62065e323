// What the daemon counts, for Prometheus. Every label's values are from a fixed list, never from a client.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "batch/embed.hpp"
#include "service/daemon/daemon.hpp"
#include "service/net/address.hpp"

namespace pairlane::service {

/// Why a request was not taken.
enum class Refused : std::uint8_t { work, memory, too_large, invalid, weak_curve, stopping };
/// Why a call ended before its client had ended it in good order.
enum class Dropped : std::uint8_t { cancelled, expired, stalled, idle };

[[nodiscard]] std::string_view label(Refused reason);

/// Any thread may call it.
class Metrics final : public detail::Observer {
 public:
  explicit Metrics(const Settings& settings);
  ~Metrics() override;

  /// Serves /metrics over HTTP. Returns the address with the port that was chosen. Throws std::runtime_error.
  Address expose(const Address& numeric);

  void count_answers(const Parameters& parameters, std::span<const Answer> answers);
  void count(Refused reason);
  void count(Dropped reason);
  void observe_wait(bool is_low_priority, std::chrono::duration<double> time) override;
  void observe_slice(Curve curve, const detail::Counts& counts, std::chrono::duration<double> time) override;
  void observe_request(const Protocol& protocol, std::chrono::duration<double> time);
  void set_certificate_expiry(std::chrono::system_clock::time_point time);
  void set_queued_work(std::size_t nanoseconds);
  void set_held_bytes(std::size_t bytes);
  void set_open_calls(std::size_t calls);

 private:
  struct Series;
  std::unique_ptr<Series> series_;
};

}  // namespace pairlane::service
