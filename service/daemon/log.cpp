#include "service/daemon/log.hpp"

#include <fmt/core.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <nlohmann/json.hpp>

#include "batch/support/text.hpp"

namespace pairlane::service {
namespace {

using Json = nlohmann::ordered_json;

LogFormat chosen_format = LogFormat::text;

void set_pattern(spdlog::logger& logger) {
  logger.set_pattern(chosen_format == LogFormat::text ? "%Y-%m-%dT%H:%M:%S.%eZ %l %v"
                                                      : R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)",
                     spdlog::pattern_time_type::utc);
}

// Never destroyed: gRPC's threads may log while the process exits.
spdlog::logger& logger() {
  static spdlog::logger* const kept = [] {
    auto* made = new spdlog::logger("pairlaned", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    set_pattern(*made);
    return made;
  }();
  return *kept;
}

Json to_json(std::string_view text) { return printable(text); }
Json to_json(std::uint64_t number) { return number; }

}  // namespace

void set_log_format(LogFormat format) {
  chosen_format = format;
  set_pattern(logger());
}

void log(Level level, std::string_view message, std::initializer_list<LogField> fields) {
  std::string text = printable(message);
  Json object = {{"message", text}};
  for (const LogField& field : fields) {
    const Json value = std::visit([](auto held) { return to_json(held); }, field.value);
    text += fmt::format(" {}={}", field.name, value.dump());
    object[std::string(field.name)] = value;
  }
  constexpr std::array kLevels = {spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  // The JSON pattern has already written the opening brace.
  logger().log(kLevels.at(static_cast<std::size_t>(level)), "{}",
               chosen_format == LogFormat::text ? text : object.dump().substr(1));
}

bool Throttle::is_due() {
  const auto now = std::chrono::steady_clock::now();
  auto next = next_.load();
  return now >= next && next_.compare_exchange_strong(next, now + std::chrono::seconds(10));
}

}  // namespace pairlane::service
