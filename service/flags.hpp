// Flags that the command and the daemon read alike.
#pragma once

#include <CLI/CLI.hpp>
#include <concepts>
#include <functional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "batch/runtime/options.hpp"
#include "batch/support/number.hpp"
#include "batch/support/text.hpp"

namespace pairlane::service {

/// The exit status of both programs after any error.
inline constexpr int kExitError = 2;

/// CLI11's own conversion would take -1 for the greatest value, and 010 for 8.
template <std::unsigned_integral T>
T parse_number(const std::string& flag, std::string_view text, T least, T most) {
  const auto number = parse_decimal<T>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw std::invalid_argument(flag + " takes a whole number from " + std::to_string(least) + " to " +
                              std::to_string(most) + ", not " + quote(text));
}

template <std::unsigned_integral T>
CLI::Option* add_number(CLI::App& app, const std::string& flag, T& value, std::type_identity_t<T> least,
                        std::type_identity_t<T> most, const std::string& help) {
  const auto store = [=, &value](const std::string& text) { value = parse_number(flag, text, least, most); };
  return app.add_option_function<std::string>(flag, store, help)->type_name("N");
}

template <class T>
CLI::Option* add_choice(CLI::App& app, const std::string& flag,
                        const std::vector<std::pair<std::string, T>>& choices,
                        const std::function<void(T)>& choose, const std::string& help) {
  const std::string names = join(choices, [](const auto& choice) { return choice.first; });
  const auto store = [=](const std::string& text) {
    for (const auto& [name, value] : choices) {
      if (name == text) return choose(value);
    }
    throw std::invalid_argument(flag + " takes one of " + names + ", not " + quote(text));
  };
  return app.add_option_function<std::string>(flag, store, "One of " + names + ". " + help)
      ->type_name("NAME");
}

/// For text that means "none" when it is empty. A variable that is not set must not turn TLS off.
inline CLI::Option* add_text(CLI::App& app, const std::string& flag, const std::string& type,
                             std::string& value, const std::string& help) {
  const auto store = [&value, flag, type](const std::string& text) {
    if (text.empty()) throw std::invalid_argument(flag + " takes " + type + ", which may not be empty");
    value = text;
  };
  return app.add_option_function<std::string>(flag, store, help)->type_name(type);
}

/// Returns the option for the certificate.
inline CLI::Option* add_identity(CLI::App& app, std::string& certificate, std::string& key) {
  CLI::Option* const first =
      add_text(app, "--tls-cert", "FILE", certificate, "Use TLS, with this certificate (PEM)");
  CLI::Option* const second = add_text(app, "--tls-key", "FILE", key, "Its private key (PEM)");
  second->needs(first);
  return first->needs(second);
}

inline void add_threads(CLI::App& app, unsigned& threads) {
  add_number(app, "--threads", threads, 0, kMaxThreads, "Threads that compute (default 0: one for each CPU)");
}

}  // namespace pairlane::service
