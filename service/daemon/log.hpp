// The daemon's log: one event a line on standard error, with named fields. No part of a request goes in.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <variant>

namespace pairlane::service {

enum class LogFormat : std::uint8_t { text, json };
enum class Level : std::uint8_t { info, warning, error };

struct LogField {
  std::string_view name;
  std::variant<std::string_view, std::uint64_t> value;
};

/// Call it before there is a second thread.
void set_log_format(LogFormat format);
void log(Level level, std::string_view message, std::initializer_list<LogField> fields = {});

/// Limits the logging of events that clients can cause at will.
class Throttle {
 public:
  /// True at most once in ten seconds.
  [[nodiscard]] bool is_due();

 private:
  std::atomic<std::chrono::steady_clock::time_point> next_ = std::chrono::steady_clock::time_point::min();
};

}  // namespace pairlane::service
