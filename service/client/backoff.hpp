// How long a request waits between rounds of attempts.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>

namespace pairlane::service {

/// Why an attempt failed, from the least hopeful to the most. A round counts as its most hopeful attempt.
enum class RetryReason : std::uint8_t {
  no_daemon,
  cut_off,  ///< the connection closed under the request: gRPC is short of memory, or the daemon has gone
  full,
};

class Backoff {
 public:
  using Pause = std::chrono::nanoseconds;

  explicit Backoff(std::size_t request_bytes)
      : spread_(kSendingPerByte * static_cast<Pause::rep>(request_bytes)) {}

  /// Gives nothing when it is time to give up.
  [[nodiscard]] std::optional<Pause> after(RetryReason reason) {
    if (reason == RetryReason::no_daemon) {
      if (++rounds_with_no_daemon_ >= kMaxRoundsWithNoDaemon) return std::nullopt;
      return kShortest * (1U << (rounds_with_no_daemon_ - 1));
    }
    rounds_with_no_daemon_ = 0;
    rounds_cut_off_ = reason == RetryReason::cut_off ? rounds_cut_off_ + 1 : 0;
    if (rounds_cut_off_ >= kMaxRoundsCutOff) return std::nullopt;
    return kShortest + draw_from_spread();
  }

 private:
  static constexpr std::chrono::milliseconds kShortest{100};
  static constexpr Pause kSendingPerByte{8};  // a gigabit a second
  static constexpr unsigned kMaxDoublings = 5;
  // The pauses between these rounds total 1.5 s: enough for a balancer to notice a loss, or for a restart.
  static constexpr unsigned kMaxRoundsWithNoDaemon = 5;
  // In a flood a third of the failures are cut_off, but all are if a proxy cannot pass the request.
  static constexpr unsigned kMaxRoundsCutOff = 16;

  // Large requests that arrive together make gRPC reset them all half-way, and would again if they came
  // back together. So the pause is random, within a spread that starts at the time to send the request and
  // doubles (Metcalfe and Boggs, 1976). A small request comes back about when the daemon asks it to.
  Pause draw_from_spread() {
    std::random_device entropy;
    const Pause drawn{std::uniform_int_distribution<Pause::rep>(0, spread_.count())(entropy)};
    if (doublings_ < kMaxDoublings) {
      ++doublings_;
      spread_ *= 2;
    }
    return drawn;
  }

  Pause spread_;
  unsigned doublings_ = 0;
  unsigned rounds_with_no_daemon_ = 0;
  unsigned rounds_cut_off_ = 0;
};

}  // namespace pairlane::service
