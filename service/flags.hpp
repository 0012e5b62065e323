// Flags that the command and the daemon read alike. CLI11 takes seconds to compile in each file that includes
// it, so only flags.cpp does.
#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "batch/support/text.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace pairlane::service {

/// The exit status of both programs after any error.
inline constexpr int kExitError = 2;

class Flag {
 public:
  Flag(CLI::Option* option) : option_(option) {}

  // Each returns this flag.
  Flag required() const;
  Flag needs(Flag other) const;
  Flag excludes(Flag other) const;

 private:
  CLI::Option* option_;
};

/// A subcommand that only holds others, of which one must be given.
CLI::App& add_group(CLI::App& parent, const std::string& name, const std::string& summary,
                    const std::string& footer = {});
/// `action` runs once the subcommand's flags have been read.
CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& summary,
                      const std::string& footer, std::function<void()> action);

/// `type` is what the help shows for the value, such as FILE.
Flag add_option(CLI::App& app, const std::string& flag, const std::string& type,
                const std::function<void(const std::string&)>& store, const std::string& help);
Flag add_option(CLI::App& app, const std::string& flag, const std::string& type, std::string& value,
                const std::string& help);
Flag add_switch(CLI::App& app, const std::string& flag, bool& value, const std::string& help);
/// Rejects an empty value, which would read as "not given": an unset shell variable must not turn TLS off.
Flag add_text(CLI::App& app, const std::string& flag, const std::string& type, std::string& value,
              const std::string& help);

/// CLI11's own conversion would take -1 for the greatest value, and 010 for 8.
std::uint64_t parse_number(const std::string& flag, std::string_view text, std::uint64_t least,
                           std::uint64_t most);

template <std::unsigned_integral T>
Flag add_number(CLI::App& app, const std::string& flag, T& value, std::type_identity_t<T> least,
                std::type_identity_t<T> most, const std::string& help) {
  const auto store = [=, &value](const std::string& text) {
    value = static_cast<T>(parse_number(flag, text, least, most));
  };
  return add_option(app, flag, "N", store, help);
}

template <class T>
Flag add_choice(CLI::App& app, const std::string& flag, const std::vector<std::pair<std::string, T>>& choices,
                const std::function<void(T)>& choose, const std::string& help) {
  const std::string names = join(choices, [](const auto& choice) { return choice.first; });
  const auto store = [=](const std::string& text) {
    for (const auto& [name, value] : choices) {
      if (name == text) return choose(value);
    }
    throw std::invalid_argument(flag + " takes one of " + names + ", not " + quote(text));
  };
  return add_option(app, flag, "NAME", store, "One of " + names + ". " + help);
}

/// Returns the option for the certificate.
Flag add_identity(CLI::App& app, std::string& certificate, std::string& key);
void add_threads(CLI::App& app, unsigned& threads);

struct Program {
  const char* name;
  const char* summary;
  const char* footer;
  std::function<void(CLI::App&)> declare;  ///< adds its flags and subcommands
};

struct Help {
  std::string text;
  bool was_asked_for;  ///< as the version can be too; otherwise a subcommand is missing
};

/// Parses the arguments and runs the chosen subcommand, if any. Throws std::invalid_argument on misuse.
[[nodiscard]] std::optional<Help> parse_arguments(const Program& program, int argc, char** argv);

}  // namespace pairlane::service
