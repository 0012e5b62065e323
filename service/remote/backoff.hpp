// How long a request waits between rounds of attempts.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <random>

namespace pairlane::service {

class Backoff {
 public:
  using Pause = std::chrono::nanoseconds;

  explicit Backoff(std::size_t request_bytes)
      : spread_(kSendingPerByte * static_cast<Pause::rep>(request_bytes)) {}

  /// Large requests that arrive together make gRPC reset them all half-way, and would again if they came
  /// back together. So the pause is random, within a spread that starts at the time to send the request and
  /// doubles (Metcalfe and Boggs, 1976). A small request comes back about when the daemon asks it to.
  [[nodiscard]] Pause after_full_daemon() {
    rounds_with_no_daemon_ = 0;
    std::random_device entropy;
    const Pause extra{std::uniform_int_distribution<Pause::rep>(0, spread_.count())(entropy)};
    if (doublings_ < kMaxDoublings) {
      ++doublings_;
      spread_ *= 2;
    }
    return kShortest + extra;
  }

  /// Gives nothing when it is time to give up.
  [[nodiscard]] std::optional<Pause> after_no_daemon() {
    if (++rounds_with_no_daemon_ >= kMaxRoundsWithNoDaemon) return std::nullopt;
    return kShortest * (1U << (rounds_with_no_daemon_ - 1));
  }

 private:
  static constexpr std::chrono::milliseconds kShortest{100};
  static constexpr Pause kSendingPerByte{8};  // a gigabit a second
  static constexpr unsigned kMaxDoublings = 5;
  // Their pauses come to 1.5 s: enough for a balancer to notice a loss, or for a restart.
  static constexpr unsigned kMaxRoundsWithNoDaemon = 5;

  Pause spread_;
  unsigned doublings_ = 0;
  unsigned rounds_with_no_daemon_ = 0;
};

}  // namespace pairlane::service
