// The flags and the help that several commands have.
#include "service/cli/commands/commands.hpp"

#include <algorithm>

namespace pairlane::service {

Flag add_job_flags(CLI::App& command, JobFlags& flags, const std::string& encoding_help) {
  const Flag file = add_option(command, "FILE", "", flags.file, "The jobs (default -: standard input)");
  add_option(command, "--encoding", "NAME", flags.encoding, encoding_help);
  add_option(command, "--backend", "NAME", flags.runner.backend, "Default auto; see 'pairlane backends'");
  add_threads(command, flags.runner.threads);
  add_switch(command, "--json", flags.as_json, "Print each answer as a JSON object");
  add_server(command, flags.runner.server, "Have these daemons do the work", "none");
  return file;
}

Flag add_weights(CLI::App& command, const std::function<void(Weights)>& choose, const std::string& usual) {
  return add_choice<Weights>(command, "--weights",
                             {{"64", Weights::bits64}, {"128", Weights::bits128}, {"none", Weights::none}},
                             choose, "Bits of the random weights (default " + usual + ')');
}

Flag add_weights(CLI::App& command, Weights& weights) {
  return add_weights(
      command, [&weights](Weights chosen) { weights = chosen; }, "64");
}

Flag add_server(CLI::App& command, ServerFlags& flags, const std::string& help,
                const std::string& default_timeout) {
  const Flag servers = add_option(
      command, "--server", "ADDRESS,...", [&flags](const std::string& list) { flags.servers = list; },
      help + ", each HOST:PORT or unix:PATH");
  TlsOptions& tls = flags.tls_options;
  for (const Flag option : {
           add_switch(command, "--tls", flags.tls, "Use TLS, and trust the system's authorities"),
           add_text(command, "--tls-ca", "FILE", tls.ca_file, "Use TLS, and trust only these (PEM)"),
           add_identity(command, tls.cert_file, tls.key_file),
           add_text(command, "--tls-name", "NAME", tls.server_name,
                    "Use TLS, and expect this name, not the host's"),
           add_number(command, "--timeout-ms", flags.timeout_ms, 1, kDayMs,
                      "The deadline of a request (default " + default_timeout + ')'),
           add_choice<Priority>(
               command, "--priority", {{"normal", Priority::normal}, {"low", Priority::low}},
               [&flags](Priority priority) { flags.priority = priority; }, "Default normal"),
       }) {
    option.needs(servers);
  }
  return servers;
}

void add_curve(CLI::App& command, std::string& curve) {
  add_option(command, "--curve", "ID", curve, "One of " + list_curves()).required();
}

std::string job_footer(std::string_view input, std::string_view examples) {
  constexpr const char* kOutput = R"(
Output: one line a job, in order. A bad job gets "error:CODE: line N...", and
changes no other answer.

Exit status: 0 if every job was answered and none is false; 1 if some are false;
2 after any error.

Examples:
)";

  return std::string(input).append(kOutput).append(examples);
}

void require_one_reader(std::initializer_list<std::string_view> paths) {
  if (std::ranges::count(paths, "-") > 1)
    throw std::invalid_argument(
        "only one file can be standard input, which is where the jobs are by default");
}

// gnark and arkworks write bls12-381's points as ZCash does.
void require_compressed_form(const std::string& encoding) {
  if (parse_encoding(Curve::bls12_381, encoding) == Encoding::eip2537)
    throw std::invalid_argument("these points are compressed, and the eip2537 encoding has no such form");
}

}  // namespace pairlane::service
