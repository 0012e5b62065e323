#include "service/flags.hpp"

#include <CLI/CLI.hpp>
#include <sstream>

#include "batch/embed.hpp"
#include "batch/support/number.hpp"
#include "pairlane/info.hpp"

namespace pairlane::service {

Flag Flag::required() const { return option_->required(); }
Flag Flag::needs(Flag other) const { return option_->needs(other.option_); }
Flag Flag::excludes(Flag other) const { return option_->excludes(other.option_); }

CLI::App& add_group(CLI::App& parent, const std::string& name, const std::string& summary,
                    const std::string& footer) {
  return *add_command(parent, name, summary, footer, {}).require_subcommand(1);
}

CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& summary,
                      const std::string& footer, std::function<void()> action) {
  CLI::App& command = *parent.add_subcommand(name, summary);
  if (!footer.empty()) command.footer(footer);  // or else it has its parent's
  return *command.callback(std::move(action));
}

Flag add_option(CLI::App& app, const std::string& flag, const std::string& type,
                const std::function<void(const std::string&)>& store, const std::string& help) {
  return app.add_option_function<std::string>(flag, store, help)->type_name(type);
}

Flag add_option(CLI::App& app, const std::string& flag, const std::string& type, std::string& value,
                const std::string& help) {
  return add_option(
      app, flag, type, [&value](const std::string& text) { value = text; }, help);
}

Flag add_switch(CLI::App& app, const std::string& flag, bool& value, const std::string& help) {
  return app.add_flag_callback(
      flag, [&value] { value = true; }, help);
}

Flag add_text(CLI::App& app, const std::string& flag, const std::string& type, std::string& value,
              const std::string& help) {
  const auto store = [&value, flag, type](const std::string& text) {
    if (text.empty()) throw std::invalid_argument(flag + " takes " + type + ", which may not be empty");
    value = text;
  };
  return add_option(app, flag, type, store, help);
}

std::uint64_t parse_number(const std::string& flag, std::string_view text, std::uint64_t least,
                           std::uint64_t most) {
  const auto number = parse_decimal<std::uint64_t>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw std::invalid_argument(flag + " takes a whole number from " + std::to_string(least) + " to " +
                              std::to_string(most) + ", not " + quote(text));
}

Flag add_identity(CLI::App& app, std::string& certificate, std::string& key) {
  const Flag first = add_text(app, "--tls-cert", "FILE", certificate, "Use TLS, with this certificate (PEM)");
  const Flag second = add_text(app, "--tls-key", "FILE", key, "Its private key (PEM)");
  second.needs(first);
  return first.needs(second);
}

void add_threads(CLI::App& app, unsigned& threads) {
  add_number(app, "--threads", threads, 0, kMaxThreads, "Threads that compute (default 0: one for each CPU)");
}

std::optional<Help> parse_arguments(const Program& program, int argc, char** argv) {
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", program.name + (' ' + std::string(version())));
  program.declare(app);
  app.footer(program.footer);  // last, or the subcommands would inherit it
  const bool has_subcommands = !app.get_subcommands({}).empty();
  if (has_subcommands) app.require_subcommand(0, 1);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    std::ostringstream text;
    app.exit(help_or_version, text);
    return Help{text.str(), true};
  } catch (const CLI::ParseError& error) {
    std::string command = program.name;
    for (auto chosen = app.get_subcommands(); !chosen.empty(); chosen = chosen[0]->get_subcommands())
      command.append(" ").append(chosen[0]->get_name());
    throw std::invalid_argument(std::string(error.what()) + "; see '" + command + " --help'");
  }
  return has_subcommands && app.get_subcommands().empty() ? std::optional(Help{app.help(), false})
                                                          : std::nullopt;
}

}  // namespace pairlane::service
